/* The mapping from times and values to a panel's pixels. */
#ifndef LDV_CHART_AXES_H
#define LDV_CHART_AXES_H

#include "chart/scene.h"

#include <math.h>

typedef struct {
    ldv_box box;
    double start, end;                      /* times at the left and the right */
    double low, high;                       /* values at the bottom and the top */
    double time_intervals, value_intervals; /* how many ticks there is room for */
} ldv_axes;

static inline double ldv_axes_x(const ldv_axes *axes, double time)
{
    return axes->box.x + (time - axes->start) / (axes->end - axes->start) * axes->box.width;
}

static inline double ldv_axes_y(const ldv_axes *axes, double value)
{
    return axes->box.y + (axes->high - value) / (axes->high - axes->low) * axes->box.height;
}

/* The middle of the pixel, where a line one pixel wide is sharp. */
static inline double ldv_crisp(double coordinate)
{
    return floor(coordinate) + 0.5;
}

#endif
