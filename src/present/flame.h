/* What a flame graph shows of a tree. */
#ifndef LDV_PRESENT_FLAME_H
#define LDV_PRESENT_FLAME_H

#include "analysis/tree.h"
#include "chart/content.h"

/* Sets the flame and the headline, for one analysis or for the two sides of a diff. False if there
 * is no memory. */
bool ldv_content_add_flame(ldv_content *content, const ldv_analysis *runs, size_t count);

#endif
