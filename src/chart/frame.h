/* The mapping from times and values to a panel's pixels. */
#ifndef LDV_CHART_FRAME_H
#define LDV_CHART_FRAME_H

#include "chart/scene.h"

#include <math.h>

typedef struct {
    ldv_box box;
    double start, end;                      /* times at the left and the right */
    double low, high;                       /* values at the bottom and the top */
    double time_intervals, value_intervals; /* how many ticks there is room for */
} ldv_frame;

static inline double ldv_frame_x(const ldv_frame *frame, double time)
{
    return frame->box.x + (time - frame->start) / (frame->end - frame->start) * frame->box.width;
}

static inline double ldv_frame_y(const ldv_frame *frame, double value)
{
    return frame->box.y + (frame->high - value) / (frame->high - frame->low) * frame->box.height;
}

/* The middle of the pixel, where a line one pixel wide is sharp. */
static inline double ldv_crisp(double coordinate)
{
    return floor(coordinate) + 0.5;
}

#endif
