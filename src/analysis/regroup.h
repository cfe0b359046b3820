/* Applying a question's grouping to the heap. */
#ifndef LDV_ANALYSIS_REGROUP_H
#define LDV_ANALYSIS_REGROUP_H

#include "analysis/analysis.h"

/* Sets `grouping` and `states`. A depth or a group alone, or a tree, implies a part to group by. */
void ldv_settle_grouping(ldv_analysis *analysis);

/* Fails if the profile cannot be grouped so. */
bool ldv_check_grouping(const ldv_analysis *analysis, ldv_error *error);

/* With `census` measured, sets `heap`, `kind`, a trace's attributions and the roll-ups. */
bool ldv_regroup(ldv_analysis *analysis, ldv_error *error);

#endif
