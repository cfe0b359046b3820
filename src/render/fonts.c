#include "render/fonts.h"

#include "base/error.h"
#include "base/shortage.h"
#include "base/text.h"

#include <cairo-ft.h>
#include <fontconfig/fontconfig.h>
#include FT_ADVANCES_H
#include <stdlib.h>

enum {
    REGULAR,
    BOLD,
    SYMBOLS,
    ASCII = 128,
    KEPT_PAIRS = 1021,
    REPLACEMENT = 0xfffd,
    FONTCONFIG_ROOM = 16 << 20
};

typedef struct {
    uint16_t key;
    int16_t shift; /* in font units */
} kerned_pair;

struct ldv_fonts {
    ldv_face own[SYMBOLS + 1];
    ldv_glyph ascii[2][ASCII];
    kerned_pair pairs[KEPT_PAIRS]; /* each is kept until another needs its place */
    bool starved;                  /* a glyph may have been chosen for lack of memory */

    /* Fontconfig takes milliseconds to start, so it waits for a glyph that our own fonts lack. */
    bool searched;
    FcConfig *config;
    FcFontSet *system;
    ldv_face *system_faces;
};

/* Cairo caches fonts, and may let go of one later and on another thread. So each face has a
 * FreeType library of its own, and both live for as long as Cairo holds the face. */
static void release_library(void *library)
{
    FT_Done_FreeType(library);
}

/* Ends a watch. False once memory has run short. */
static bool is_fed(ldv_fonts *fonts, ldv_watch watch)
{
    fonts->starved |= ldv_ran_short(watch);
    return !fonts->starved;
}

static bool open_face(ldv_fonts *fonts, ldv_face *out, const FT_Open_Args *source, long index)
{
    static const cairo_user_data_key_t key;
    FT_Library library;
    FT_Face face;
    ldv_watch watch = ldv_watch_memory();
    if (FT_Init_FreeType(&library) != 0) {
        fonts->starved = true;
        return false;
    }
    /* FreeType does without a module or a table that it has no room for. */
    bool opened = errno != ENOMEM && FT_Open_Face(library, source, index, &face) == 0;
    cairo_font_face_t *cairo = NULL;
    if (is_fed(fonts, watch) && opened && FT_IS_SCALABLE(face) && !FT_HAS_COLOR(face))
        cairo = cairo_ft_font_face_create_for_ft_face(face, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP);
    if (cairo && cairo_font_face_set_user_data(cairo, &key, library, release_library) == 0) {
        *out = (ldv_face){face, cairo};
        return true;
    }
    fonts->starved |= cairo != NULL;
    cairo_font_face_destroy(cairo);
    FT_Done_FreeType(library);
    return false;
}

static const ldv_face *own_face(ldv_fonts *fonts, int which)
{
    const unsigned char *data[] = {ldv_font_regular, ldv_font_bold, ldv_font_symbols};
    size_t sizes[] = {ldv_font_regular_size, ldv_font_bold_size, ldv_font_symbols_size};
    FT_Open_Args source = {
        .flags = FT_OPEN_MEMORY, .memory_base = data[which], .memory_size = (FT_Long)sizes[which]};
    ldv_face *face = &fonts->own[which];
    return face->face || open_face(fonts, face, &source, 0) ? face : NULL;
}

static bool load_configuration(ldv_fonts *fonts)
{
    ldv_watch watch = ldv_watch_memory();
    fonts->config = FcConfigCreate();
    /* The usual way to load the configuration prints an error on a system that has none. */
    bool loaded = fonts->config && FcConfigParseAndLoad(fonts->config, NULL, FcFalse);
    return is_fed(fonts, watch) && loaded;
}

static bool scan_folders(ldv_fonts *fonts)
{
    ldv_watch watch = ldv_watch_memory();
    bool scanned = FcConfigBuildFonts(fonts->config);
    return is_fed(fonts, watch) && scanned;
}

static void list_system_fonts(ldv_fonts *fonts)
{
    fonts->searched = true;
    /* Short of memory, fontconfig can crash, or store an empty list in the cache that all programs
     * share. */
    fonts->starved |= !ldv_has_room(FONTCONFIG_ROOM);
    if (fonts->starved || !load_configuration(fonts) || !scan_folders(fonts))
        return;
    ldv_watch watch = ldv_watch_memory();
    /* The language is fixed, or the user's locale would choose the font. */
    FcPattern *pattern =
        FcNameParse((const FcChar8 *)"sans-serif:regular:roman:lang=en:scalable=true");
    FcResult result;
    if (pattern && FcConfigSubstitute(fonts->config, pattern, FcMatchPattern)) {
        FcPatternDel(pattern, FC_LANG);
        if (FcPatternAddString(pattern, FC_LANG, (const FcChar8 *)"en"))
            fonts->system = FcFontSort(fonts->config, pattern, FcTrue, NULL, &result);
    }
    if (is_fed(fonts, watch) && fonts->system) {
        fonts->system_faces = calloc((size_t)fonts->system->nfont + 1, sizeof(ldv_face));
        fonts->starved = !fonts->system_faces;
    }
    if (pattern)
        FcPatternDestroy(pattern);
}

static const ldv_face *system_face(ldv_fonts *fonts, uint32_t code)
{
    if (!fonts->searched)
        list_system_fonts(fonts);
    for (int i = 0; !fonts->starved && fonts->system_faces && i < fonts->system->nfont; i++) {
        const FcPattern *font = fonts->system->fonts[i];
        FcCharSet *characters;
        FcChar8 *file;
        FcBool color = FcFalse;
        int index = 0;
        FcPatternGetBool(font, FC_COLOR, 0, &color);
        if (color || FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) != FcResultMatch ||
            !FcCharSetHasChar(characters, code) ||
            FcPatternGetString(font, FC_FILE, 0, &file) != FcResultMatch)
            continue;
        FcPatternGetInteger(font, FC_INDEX, 0, &index);
        FT_Open_Args source = {.flags = FT_OPEN_PATHNAME, .pathname = (char *)file};
        ldv_face *face = &fonts->system_faces[i];
        if (face->face || open_face(fonts, face, &source, index))
            return face;
    }
    return NULL;
}

static bool find_in(ldv_fonts *fonts, const ldv_face *face, uint32_t code, ldv_glyph *glyph)
{
    unsigned index = face ? FT_Get_Char_Index(face->face, code) : 0;
    FT_Fixed advance;
    if (index == 0)
        return false;
    FT_Error failure = FT_Get_Advance(face->face, index, FT_LOAD_NO_SCALE, &advance);
    fonts->starved |= failure == FT_Err_Out_Of_Memory;
    if (failure)
        return false;
    *glyph = (ldv_glyph){face, index, (double)advance / face->face->units_per_EM};
    return true;
}

static ldv_glyph find_glyph(ldv_fonts *fonts, uint32_t code, bool bold)
{
    ldv_glyph glyph = {&fonts->own[bold], 0, 0.6};
    if (!find_in(fonts, &fonts->own[bold], code, &glyph) &&
        !find_in(fonts, own_face(fonts, SYMBOLS), code, &glyph) &&
        !find_in(fonts, system_face(fonts, code), code, &glyph))
        find_in(fonts, own_face(fonts, SYMBOLS), REPLACEMENT, &glyph);
    return glyph;
}

static double kerning(ldv_fonts *fonts, bool bold, uint32_t left, uint32_t right)
{
    FT_Face face = fonts->own[bold].face;
    uint16_t key = (uint16_t)((bold * ASCII + left) * ASCII + right);
    kerned_pair *pair = &fonts->pairs[key % KEPT_PAIRS];
    if (pair->key != key) {
        FT_Vector shift = {0};
        FT_Get_Kerning(face, fonts->ascii[bold][left].index, fonts->ascii[bold][right].index,
                       FT_KERNING_UNSCALED, &shift);
        *pair = (kerned_pair){key, (int16_t)shift.x};
    }
    return (double)pair->shift / face->units_per_EM;
}

FT_Outline *ldv_glyph_outline(ldv_fonts *fonts, const ldv_glyph *glyph)
{
    FT_Face face = glyph->face->face;
    FT_Error failure =
        FT_Load_Glyph(face, glyph->index, FT_LOAD_NO_SCALE | FT_LOAD_IGNORE_TRANSFORM);
    fonts->starved |= failure == FT_Err_Out_Of_Memory;
    return failure ? NULL : &face->glyph->outline;
}

ldv_shaper ldv_shape(ldv_fonts *fonts, const char *text, size_t length, bool bold)
{
    return (ldv_shaper){.fonts = fonts, .bold = bold, .at = text, .end = text + length};
}

bool ldv_next_glyph(ldv_shaper *shaper)
{
    shaper->x += shaper->glyph.advance;
    if (shaper->at >= shaper->end)
        return false;
    uint32_t before = shaper->code;
    shaper->character = shaper->at;
    shaper->code = ldv_text_next(&shaper->at);
    if (shaper->code >= ASCII) {
        shaper->glyph = find_glyph(shaper->fonts, shaper->code, shaper->bold);
        return true;
    }
    ldv_glyph *known = &shaper->fonts->ascii[shaper->bold][shaper->code];
    if (!known->face)
        *known = find_glyph(shaper->fonts, shaper->code, shaper->bold);
    shaper->glyph = *known;
    if (before > ' ' && before < ASCII)
        shaper->x += kerning(shaper->fonts, shaper->bold, before, shaper->code);
    return true;
}

double ldv_fonts_measure(void *fonts, const char *text, size_t length, bool bold)
{
    ldv_shaper shaper = ldv_shape(fonts, text, length, bold);
    while (ldv_next_glyph(&shaper))
        continue;
    return shaper.x;
}

ldv_fonts *ldv_fonts_new(ldv_error *error)
{
    ldv_fonts *fonts = calloc(1, sizeof *fonts);
    if (fonts && own_face(fonts, REGULAR) && own_face(fonts, BOLD))
        return fonts;
    ldv_fonts_free(fonts);
    ldv_fail_memory(error);
    return NULL;
}

bool ldv_fonts_check(const ldv_fonts *fonts, ldv_error *error)
{
    return !fonts->starved || ldv_fail_memory(error);
}

void ldv_fonts_free(ldv_fonts *fonts)
{
    if (!fonts)
        return;
    for (size_t i = 0; i < LDV_COUNT(fonts->own); i++)
        cairo_font_face_destroy(fonts->own[i].cairo);
    for (int i = 0; fonts->system_faces && i < fonts->system->nfont; i++)
        cairo_font_face_destroy(fonts->system_faces[i].cairo);
    free(fonts->system_faces);
    if (fonts->system)
        FcFontSetDestroy(fonts->system);
    if (fonts->config)
        FcConfigDestroy(fonts->config);
    free(fonts);
}
