/* Which paint each column of an analysis gets. */
#ifndef LDV_PRESENT_PAINTS_H
#define LDV_PRESENT_PAINTS_H

#include "analysis/analysis.h"
#include "chart/theme.h"

/* A paint for each column, in `arena`; NULL if there is no memory. `other` may be NULL. If not, it
 * has the same columns, except that either may lack OTHER, and the paints suit both. */
const ldv_paint *ldv_paint_columns(ldv_theme theme, const ldv_analysis *analysis,
                                   const ldv_analysis *other, ldv_arena *arena);

/* For a pair of states where its split is lost. */
ldv_paint ldv_paint_broken_pair(ldv_theme theme, const ldv_state_pair *pair);

#endif
