/* The heap as a tree. Stacks give its paths; other bands lie under their package and their module.
 */
#ifndef LDV_ANALYSIS_TREE_H
#define LDV_ANALYSIS_TREE_H

#include "analysis/diff.h"

#define LDV_LOST_CALLERS "(callers cut off: run with a larger +RTS -L)"
#define LDV_NO_NODE UINT32_MAX

typedef struct {
    const char *name, *module;               /* raw; only the frame of a stack has a module */
    uint32_t parent, first_child, next;      /* the children come widest first */
    bool is_prefix;                          /* it only gathers modules, such as "Data.*" */
    double own[LDV_SIDES], total[LDV_SIDES]; /* by run; without and with its descendants */
    double width; /* its total; of two runs, the sum of the larger of each descendant's own */
    double waste; /* the part of a trace's total that is void or drag */
} ldv_node;

/* The root is node 0, and a node comes after its parent. */
typedef struct {
    LDV_ARRAY(ldv_node) nodes;
    bool has_waste;
    ldv_name_table keys; /* by node - 1: its name and module, each with a NUL, and its parent */
    bool failed;
} ldv_tree;

/* From one analysis, or from the two sides of a diff. The tree must be freed in any case. False if
 * there is no memory. */
bool ldv_tree_build(ldv_tree *tree, const ldv_analysis *runs, size_t count);

/* The same with no values and no links to children. `nodes` takes the node of each band. */
bool ldv_tree_place(ldv_tree *tree, const ldv_series *series, ldv_kind kind, uint32_t *nodes);

void ldv_tree_free(ldv_tree *tree);

/* True if the values are areas, and not sizes. */
static inline bool ldv_tree_has_areas(const ldv_analysis *analysis)
{
    return analysis->moment == LDV_ALL_ROWS && analysis->shown.figures.area > 0;
}

#endif
