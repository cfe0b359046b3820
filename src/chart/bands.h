/* The shapes of a plot's layers. */
#ifndef LDV_CHART_BANDS_H
#define LDV_CHART_BANDS_H

#include "chart/axes.h"
#include "chart/plot.h"

void ldv_draw_bands(ldv_scene *scene, const ldv_plot *plot, const ldv_axes *axes);

/* The paint for drawing a layer as a line. */
ldv_paint ldv_line_paint(const ldv_layer *layer);

#endif
