/* Laying out a flame graph. */
#ifndef LDV_CHART_FLAME_H
#define LDV_CHART_FLAME_H

#include "chart/content.h"

/* The height that suits it, with its key. */
double ldv_flame_height(const ldv_flame *flame);

/* How many rows a chart of this height can label. A height of 0 grows to fit. */
size_t ldv_flame_rows(double height, bool bare);

void ldv_draw_frames(ldv_scene *scene, const ldv_content *content, ldv_box box);

#endif
