/* Choosing the points of a plot from an analysis's rows. */
#ifndef LDV_PRESENT_POINTS_H
#define LDV_PRESENT_POINTS_H

#include "analysis/analysis.h"
#include "chart/plot.h"

#include <ldvplot/chart.h>

/* More layers than this cannot be told apart in any picture; the rest are drawn as one. */
#define LDV_MAX_LAYERS ((size_t)1000)

/* What a layer stands for: one of the two. */
typedef struct {
    const ldv_column *column;
    const ldv_state_pair *pair; /* whose split is lost */
} ldv_layer_origin;

/* Keeps about two points for each of `buckets` stretches of time, with every peak among them.
 * `paints` has one for each column. Returns the origin of each layer, or NULL if there is no
 * memory. */
const ldv_layer_origin *ldv_plot_build(ldv_plot *plot, const ldv_analysis *analysis,
                                       const ldv_paint *paints, ldv_theme theme, size_t buckets,
                                       ldv_arena *arena);

/* Where the time axis starts: at 0 or the window's start, unless the data comes much later. */
double ldv_plot_start(const ldv_analysis *analysis);

#endif
