/* The compiled-in fonts, and the choice of a glyph for each character. */
#ifndef LDV_RENDER_FONTS_H
#define LDV_RENDER_FONTS_H

#include "base/memory.h"

#include <cairo.h>
#include <ft2build.h>
#include FT_FREETYPE_H

extern const unsigned char ldv_font_regular[], ldv_font_bold[], ldv_font_symbols[];
extern const size_t ldv_font_regular_size, ldv_font_bold_size, ldv_font_symbols_size;

typedef struct {
    FT_Face face;
    cairo_font_face_t *cairo; /* owns `face` */
} ldv_face;

typedef struct {
    const ldv_face *face;
    unsigned index;
    double advance; /* in ems */
} ldv_glyph;

typedef struct ldv_fonts ldv_fonts;

ldv_fonts *ldv_fonts_new(ldv_error *error);
void ldv_fonts_free(ldv_fonts *fonts);

/* False if memory ran short while a glyph was chosen or loaded, so that it may be the wrong one. */
bool ldv_fonts_check(const ldv_fonts *fonts, ldv_error *error);

/* In font units, and the caller's to change until the next call. NULL for a glyph that is damaged
 * in a system font, or if there is no memory, which ldv_fonts_check() then reports. */
FT_Outline *ldv_glyph_outline(ldv_fonts *fonts, const ldv_glyph *glyph);

/* Walks the glyphs of printable text. */
typedef struct {
    ldv_fonts *fonts;
    bool bold;
    const char *at, *end;
    const char *character; /* the glyph stands for [character, at) */
    ldv_glyph glyph;
    double x; /* of the glyph, in ems; at the end, the width of the text */
    uint32_t code;
} ldv_shaper;

ldv_shaper ldv_shape(ldv_fonts *fonts, const char *text, size_t length, bool bold);
bool ldv_next_glyph(ldv_shaper *shaper);

/* An ldv_measure_text, with an ldv_fonts as its context. */
double ldv_fonts_measure(void *fonts, const char *text, size_t length, bool bold);

#endif
