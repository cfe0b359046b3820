/* Fitting text into a width. */
#ifndef LDV_CHART_TYPESET_H
#define LDV_CHART_TYPESET_H

#include "chart/scene.h"

/* The text, with as much of its middle left out as it takes. */
const char *ldv_fit(ldv_scene *scene, const char *text, ldv_font font, double width);

/* The same, with its end left out. */
const char *ldv_fit_start(ldv_scene *scene, const char *text, ldv_font font, double width);

/* Breaks at blanks, or after the separators of a name, into at most LDV_MAX_LINES lines. The last
 * line is fitted. */
ldv_paragraph ldv_wrap(ldv_scene *scene, const char *text, ldv_font font, double width,
                       size_t most_lines);

/* True if ldv_wrap() would lose nothing, and break no word. */
bool ldv_wraps_whole(const ldv_scene *scene, const char *text, ldv_font font, double width,
                     size_t most_lines);

#endif
