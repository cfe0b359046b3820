/* What the page and the gallery share: the head, with the style and the themes' colours. */
#ifndef LDV_PAGE_HTML_H
#define LDV_PAGE_HTML_H

#include "base/sink.h"

#include <ldvplot/chart.h>

enum {
    LDV_MAX_PAGE_THEMES = 2
};

/* The second, if there is one, is for a reader who prefers dark pages. */
typedef struct {
    ldv_theme list[LDV_MAX_PAGE_THEMES];
    size_t count;
} ldv_themes;

ldv_themes ldv_html_themes(ldv_theme asked, bool is_kept);

/* Writes up to and including <body>. `title` is raw text, and `style` is added to the common one.
 */
void ldv_html_begin(ldv_sink *sink, const char *title, ldv_themes themes, const char *style);
void ldv_html_end(ldv_sink *sink, const char *script);

/* <tag class="...">raw text</tag>. `classes` may be NULL. */
void ldv_html_element(ldv_sink *sink, const char *tag, const char *classes, const char *raw);

/* Writes a blank and an attribute, whose value leads to a file by its relative path. */
void ldv_html_url(ldv_sink *sink, const char *attribute, const char *path);

void ldv_html_base64(ldv_sink *sink, const uint8_t *data, size_t size);

#endif
