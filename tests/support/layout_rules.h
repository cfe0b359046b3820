/* What must hold of every laid-out chart. */
#ifndef LDV_TESTS_SUPPORT_LAYOUT_RULES_H
#define LDV_TESTS_SUPPORT_LAYOUT_RULES_H

#include "chart/scene.h"

/* False, with the reason in `complaint`, if text overlaps, anything lies outside the chart, or two
 * neighbouring ticks have one label. */
bool layout_is_clean(const ldv_scene *scene, char *complaint, size_t size);

#endif
