/* Text on an image, as a mask that FreeType fills and Cairo paints through.
 *
 * Cairo 1.16 would move each glyph to a whole pixel, which spaces letters unevenly, and filling the
 * glyphs as paths takes several times as long. */
#ifndef LDV_RENDER_TEXT_MASK_H
#define LDV_RENDER_TEXT_MASK_H

#include "render/render.h"

/* Paints what a text has within `reach`, with the current source. `ems` maps the text's own space,
 * in ems from its origin, to the user's. */
void ldv_mask_text(cairo_t *cairo, ldv_shaper shaper, const cairo_matrix_t *ems, ldv_box reach);

#endif
