/* Themes: the colours of the frame, and a paint for every band. */
#ifndef LDV_CHART_THEME_H
#define LDV_CHART_THEME_H

#include "analysis/analysis.h"
#include "chart/scene.h"

#include <ldvplot/chart.h>

typedef struct {
    ldv_color background, text, quiet, grid, axis;
    ldv_color note_background, alarm_background, alarm;
} ldv_colors;

const ldv_colors *ldv_theme_colors(ldv_theme theme);

/* Fills in a paint for each column. With `other`, which has the same columns, the paints suit both
 * and `paints` has room for the longer of the two. */
void ldv_theme_paint_columns(ldv_theme theme, const ldv_analysis *analysis,
                             const ldv_analysis *other, ldv_paint *paints);

/* For the pair of states that `waste` belongs to, where its split is lost. */
ldv_paint ldv_theme_broken_pair(ldv_theme theme, ldv_state waste);

#endif
