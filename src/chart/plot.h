/* The data that a panel draws: a few layers at a bounded number of times. */
#ifndef LDV_CHART_PLOT_H
#define LDV_CHART_PLOT_H

#include "chart/scene.h"

typedef struct {
    const char *label;
    bool is_sum; /* it stands for several bands */
    ldv_paint paint;
    bool is_line; /* drawn over the stack, and no part of it */
} ldv_layer;

typedef struct {
    const ldv_drawing *drawing;
    ldv_layer *layers; /* top first */
    size_t layer_count;
    size_t count;   /* of points */
    double *times;  /* two points at one time make a step */
    double *values; /* [point * layer_count + layer] */
    bool is_bar;    /* no time passes: the one point is the peak census */
    bool is_thinned;
} ldv_plot;

/* The sum of the layers that are stacked. */
static inline double ldv_plot_total(const ldv_plot *plot, size_t point)
{
    double total = 0;
    for (size_t layer = 0; layer < plot->layer_count; layer++)
        total += plot->layers[layer].is_line ? 0 : plot->values[point * plot->layer_count + layer];
    return total;
}

#endif
