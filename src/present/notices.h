/* The banners over a chart, which say how far it can be trusted and what it leaves out. */
#ifndef LDV_PRESENT_NOTICES_H
#define LDV_PRESENT_NOTICES_H

#include "present/legend_rows.h"

/* The faults of the profile. A flame graph's origin has no plot. `prefix` names a diff's side. */
void ldv_notices_of_run(ldv_content *content, const ldv_panel_origin *panel, const char *prefix);

/* The bands that the query leaves out. `effect` is a sentence on what the figures then cover. */
void ldv_notices_of_filter(ldv_content *content, const ldv_analysis *analysis, const char *effect);

/* That, and what else a plot whose values reach `highest` does not show. Its axis must be set. */
void ldv_notices_of_view(ldv_content *content, const ldv_analysis *analysis, double highest);

void ldv_notices_of_diff(ldv_content *content, const ldv_diff *diff);

#endif
