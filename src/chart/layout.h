/* Gives everything that a chart says its place. */
#ifndef LDV_CHART_LAYOUT_H
#define LDV_CHART_LAYOUT_H

#include "chart/content.h"

/* The scene has its `measure` set, and is otherwise zero. It borrows nothing afterwards. */
bool ldv_lay_out(ldv_scene *scene, const ldv_content *content, ldv_error *error);

#endif
