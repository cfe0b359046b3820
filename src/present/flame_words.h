/* What a flame graph says. `runs` is one analysis, or the two sides of a diff. */
#ifndef LDV_PRESENT_FLAME_WORDS_H
#define LDV_PRESENT_FLAME_WORDS_H

#include "analysis/tree.h"

/* A frame with more of the whole than this is a trunk: it has no colour of its own, and the
 * headline looks past it. */
#define LDV_TRUNK 0.7

/* Of the tree's values. */
ldv_unit ldv_flame_unit(const ldv_analysis *run);

/* What the root stands for: "live heap at its peak, at 47 ms". */
const char *ldv_flame_subject(const ldv_analysis *runs, size_t count, ldv_arena *arena);

/* "+9 KiB", from the first run to the second. */
const char *ldv_flame_change(const ldv_node *node, const ldv_unit *unit, ldv_arena *arena);

const char *ldv_flame_headline(const ldv_tree *tree, const ldv_analysis *runs, size_t count,
                               ldv_arena *arena);

#endif
