/* Laying out the plots: axes, bands, markers and the peak. */
#ifndef LDV_CHART_PANELS_H
#define LDV_CHART_PANELS_H

#include "chart/content.h"

/* Labels may reach `overhang` past the right of the box. */
void ldv_draw_panels(ldv_scene *scene, const ldv_content *content, ldv_box box, double overhang);

#endif
