/* Gives everything in a figure its place. */
#ifndef LDV_CHART_LAYOUT_H
#define LDV_CHART_LAYOUT_H

#include "chart/figure.h"
#include "chart/frame.h"

/* The scene has its `measure` set, and is otherwise zero. It borrows nothing afterwards. */
bool ldv_lay_out(ldv_scene *scene, const ldv_figure *figure, ldv_frame frames[LDV_SIDES],
                 ldv_error *error);

#endif
