/* Laying out the plots: axes, bands, markers and the peak. */
#ifndef LDV_CHART_PANELS_H
#define LDV_CHART_PANELS_H

#include "chart/figure.h"
#include "chart/frame.h"
#include "chart/ticks.h"

/* Labels may reach `overhang` past the right of the box. Fills in a frame for each panel. */
void ldv_draw_panels(ldv_scene *scene, const ldv_figure *figure, ldv_box box, double overhang,
                     ldv_frame frames[LDV_SIDES]);

/* The ticks of a frame, or of one that a viewer has zoomed. */
ldv_ticks ldv_value_ticks(const ldv_figure *figure, const ldv_frame *frame);
ldv_ticks ldv_time_ticks(const ldv_panel *panel, const ldv_frame *frame);

#endif
