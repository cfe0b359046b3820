/* What the legend lists. */
#ifndef LDV_PRESENT_LEGEND_ROWS_H
#define LDV_PRESENT_LEGEND_ROWS_H

#include "present/content.h"

/* These need the content's panels. They set content->arena.failed if there is no memory. */
void ldv_legend_rows_of_run(ldv_content *content, const ldv_analysis *analysis);
void ldv_legend_rows_of_diff(ldv_content *content, const ldv_diff *diff);

#endif
