/* What the page and the gallery share: the head, with the style and the theme's colours. */
#ifndef LDV_PAGE_HTML_H
#define LDV_PAGE_HTML_H

#include "base/sink.h"

#include <ldvplot/chart.h>

/* Writes up to and including <body>. `title` is raw text. With `fonts`, the charts' are embedded.
 */
void ldv_html_begin(ldv_sink *sink, const char *title, ldv_theme theme, bool fonts);
void ldv_html_end(ldv_sink *sink);

/* <tag class="...">raw text</tag> */
void ldv_html_element(ldv_sink *sink, const char *tag, const char *classes, const char *raw);

#endif
