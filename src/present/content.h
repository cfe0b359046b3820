/* What the chart of a run, or of two, says. */
#ifndef LDV_PRESENT_CONTENT_H
#define LDV_PRESENT_CONTENT_H

#include "analysis/diff.h"
#include "chart/content.h"

/* Fails if the style is wrong, or if there is nothing to draw. `diff` and `style` may be NULL, and
 * for a diff `run` is its first side. */
bool ldv_can_draw(const ldv_analysis *run, const ldv_diff *diff, const ldv_style *style,
                  ldv_error *error);

/* The content must be freed even if these fail. */
bool ldv_content_of_run(ldv_content *content, const ldv_analysis *analysis, const ldv_style *style,
                        ldv_error *error);
bool ldv_content_of_diff(ldv_content *content, const ldv_diff *diff, const ldv_style *style,
                         ldv_error *error);
void ldv_content_free(ldv_content *content);

#endif
