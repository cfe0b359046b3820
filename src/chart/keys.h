/* What the legend lists. */
#ifndef LDV_CHART_KEYS_H
#define LDV_CHART_KEYS_H

#include "chart/figure.h"

/* These need the figure's panels. They set figure->arena.failed if there is no memory. */
void ldv_keys_of_run(ldv_figure *figure, const ldv_analysis *analysis);
void ldv_keys_of_diff(ldv_figure *figure, const ldv_diff *diff);

#endif
