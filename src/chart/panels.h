/* Laying out the plots: axes, bands, markers and the peak. */
#ifndef LDV_CHART_PANELS_H
#define LDV_CHART_PANELS_H

#include "chart/axes.h"
#include "chart/content.h"
#include "chart/ticks.h"

/* Labels may reach `overhang` past the right of the box. Fills in the axes for each panel. */
void ldv_draw_panels(ldv_scene *scene, const ldv_content *content, ldv_box box, double overhang,
                     ldv_axes axes[LDV_MAX_PANELS]);

/* The ticks of the axes, which a viewer may have zoomed. */
ldv_ticks ldv_value_ticks(const ldv_content *content, const ldv_axes *axes);
ldv_ticks ldv_time_ticks(const ldv_panel *panel, const ldv_axes *axes);

#endif
