/* The data that a panel draws: a few layers at a bounded number of times. */
#ifndef LDV_PRESENT_POINTS_H
#define LDV_PRESENT_POINTS_H

#include "analysis/analysis.h"
#include "chart/scene.h"

#include <ldvplot/chart.h>

/* More layers than this cannot be told apart in any picture; the rest are drawn as one. */
#define LDV_MAX_LAYERS ((size_t)1000)

typedef enum {
    LDV_PLOT_STACK,
    LDV_PLOT_SHARE,
    LDV_PLOT_STREAM,
    LDV_PLOT_LINES,
    LDV_PLOT_OVERLAY, /* areas that all start from 0, each in front of the last */
} ldv_plot_mode;

typedef struct {
    const ldv_column *column; /* NULL for a pair whose split is lost */
    ldv_state pair;
    ldv_paint paint;
    bool is_line; /* drawn over the stack, and no part of it */
} ldv_layer;

static inline const char *ldv_layer_label(const ldv_layer *layer)
{
    return layer->column             ? layer->column->label
           : layer->pair == LDV_VOID ? "LAG + VOID"
                                     : "USE + DRAG";
}

typedef struct {
    ldv_plot_mode mode;
    ldv_layer *layers; /* top first */
    size_t layer_count;
    size_t count;   /* of points */
    double *times;  /* two points at one time make a step */
    size_t *eras;   /* 0 for a point of a step, which is no census */
    double *values; /* [point * layer_count + layer] */
    bool is_bar;    /* no time passes: the one point is the peak census */
    bool is_thinned;
} ldv_plot;

/* Keeps about two points for each of `buckets` stretches of time, with every peak among them.
 * `paints` has one for each column. False if there is no memory. */
bool ldv_plot_build(ldv_plot *plot, const ldv_analysis *analysis, const ldv_paint *paints,
                    ldv_theme theme, size_t buckets, ldv_arena *arena);

/* Where the time axis starts: at 0 or the window's start, unless the data comes much later. */
double ldv_plot_start(const ldv_analysis *analysis);

/* The sum of the layers that are stacked. */
double ldv_plot_total(const ldv_plot *plot, size_t point);

#endif
