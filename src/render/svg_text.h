/* The text of an SVG: outlines to look at, and invisible text under them to search and copy.
 *
 * Cairo would write only the outlines, once for every size, and at several times the bytes. */
#ifndef LDV_RENDER_SVG_TEXT_H
#define LDV_RENDER_SVG_TEXT_H

#include "render/render.h"

/* `id` starts every id that is written. False if there is no memory. */
bool ldv_svg_write_text(ldv_chart *chart, const char *id, ldv_sink *sink);

#endif
