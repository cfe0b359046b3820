/* What the legend lists. */
#ifndef LDV_PRESENT_LEGEND_ROWS_H
#define LDV_PRESENT_LEGEND_ROWS_H

#include "analysis/diff.h"
#include "chart/content.h"
#include "present/points.h"

/* What a panel was made from. */
typedef struct {
    const ldv_analysis *analysis;
    const ldv_plot *plot;
    const ldv_layer_origin *layers;
} ldv_panel_origin;

/* These set content->arena.failed if there is no memory. */
void ldv_legend_rows_of_run(ldv_content *content, const ldv_panel_origin *panel);
void ldv_legend_rows_of_diff(ldv_content *content, const ldv_diff *diff,
                             const ldv_panel_origin panels[LDV_SIDES]);

#endif
