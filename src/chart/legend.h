/* Laying out the legend. */
#ifndef LDV_CHART_LEGEND_H
#define LDV_CHART_LEGEND_H

#include "chart/content.h"

/* The height that lists every row at this width: set generously, or as tightly as still reads. */
double ldv_legend_height(ldv_scene *scene, const ldv_content *content, double width, bool tight);

/* Sets the legend as generously as the box allows, and says how many rows do not fit. */
void ldv_draw_legend(ldv_scene *scene, const ldv_content *content, ldv_box box);

#endif
