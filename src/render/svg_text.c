#include "render/svg_text.h"

#include "base/name_table.h"
#include "base/number.h"

#include FT_OUTLINE_H
#include <math.h>
#include <string.h>

/* Outlines are written in whole units of this many to the em. */
#define EM 1000.0

typedef struct {
    ldv_sink *sink;
    double scale;
    int64_t x, y; /* the current point */
} pen;

static int put_command(pen *p, char command, const FT_Vector *const *points, size_t count)
{
    char text[160], *at = text;
    int64_t x = 0, y = 0;
    *at++ = command;
    for (size_t i = 0; i < count; i++) {
        x = llrint((double)points[i]->x * p->scale);
        y = -llrint((double)points[i]->y * p->scale);
        if (i > 0 && x >= p->x)
            *at++ = ' ';
        at = ldv_put_integer(at, x - p->x);
        if (y >= p->y)
            *at++ = ' ';
        at = ldv_put_integer(at, y - p->y);
    }
    p->x = x;
    p->y = y;
    ldv_sink_write(p->sink, text, (size_t)(at - text));
    return 0;
}

static int move_to(const FT_Vector *to, void *p)
{
    return put_command(p, 'm', &to, 1);
}

static int line_to(const FT_Vector *to, void *p)
{
    return put_command(p, 'l', &to, 1);
}

static int conic_to(const FT_Vector *control, const FT_Vector *to, void *p)
{
    return put_command(p, 'q', (const FT_Vector *[]){control, to}, 2);
}

static int cubic_to(const FT_Vector *first, const FT_Vector *second, const FT_Vector *to, void *p)
{
    return put_command(p, 'c', (const FT_Vector *[]){first, second, to}, 3);
}

typedef struct {
    ldv_fonts *fonts;
    const char *id;
    ldv_name_table glyphs;
    ldv_sink *outlines, uses, texts;
} writer;

static void put_glyph_id(const writer *w, ldv_sink *sink, uint32_t number)
{
    ldv_sink_puts(sink, w->id);
    ldv_sink_integer(sink, number);
}

/* Writes the glyph's outline the first time that it is asked for. LDV_NO_NAME if there is no
 * memory. A glyph that is damaged in a system font stays blank. */
static uint32_t glyph_number(writer *w, const ldv_glyph *glyph)
{
    static const FT_Outline_Funcs steps = {move_to, line_to, conic_to, cubic_to, 0, 0};
    uintptr_t key[] = {(uintptr_t)glyph->face, glyph->index};
    size_t known = w->glyphs.list.count;
    uint32_t number = ldv_names_intern(&w->glyphs, key, sizeof key);
    if (number != known)
        return number;
    FT_Face face = glyph->face->face;
    ldv_sink_puts(w->outlines, "<path id=\"");
    put_glyph_id(w, w->outlines, number);
    ldv_sink_puts(w->outlines, "\" d=\"");
    FT_Error failure =
        FT_Load_Glyph(face, glyph->index, FT_LOAD_NO_SCALE | FT_LOAD_IGNORE_TRANSFORM);
    if (failure == FT_Err_Out_Of_Memory)
        return LDV_NO_NAME;
    if (!failure)
        FT_Outline_Decompose(&face->glyph->outline, &steps,
                             &(pen){w->outlines, EM / face->units_per_EM, 0, 0});
    ldv_sink_puts(w->outlines, "\"/>\n");
    return number;
}

static bool put_label(writer *w, const ldv_item *item)
{
    ldv_short x = ldv_trimmed(item->origin.x, 2), y = ldv_trimmed(item->origin.y, 2);
    ldv_short place =
        ldv_short_printf("translate(%s %s)%s", x.s, y.s, item->upward ? " rotate(-90)" : "");
    ldv_sink_printf(&w->uses, "<g fill=\"#%06x\" transform=\"%s scale(%s)\">",
                    (unsigned)item->paint.color, place.s, ldv_trimmed(item->font.size / EM, 6).s);
    ldv_shaper shaper = {.fonts = w->fonts,
                         .bold = item->font.bold,
                         .at = item->text,
                         .end = item->text + strlen(item->text)};
    while (ldv_next_glyph(&shaper)) {
        if (shaper.code == ' ')
            continue;
        uint32_t number = glyph_number(w, &shaper.glyph);
        if (number == LDV_NO_NAME)
            return false;
        ldv_sink_puts(&w->uses, "<use xlink:href=\"#");
        put_glyph_id(w, &w->uses, number);
        ldv_sink_puts(&w->uses, "\" x=\"");
        ldv_sink_integer(&w->uses, llrint(shaper.x * EM));
        ldv_sink_puts(&w->uses, "\"/>");
    }
    ldv_sink_puts(&w->uses, "</g>\n");
    ldv_sink_printf(&w->texts, "<text transform=\"%s\" font-size=\"%s\" textLength=\"%s\">",
                    place.s, ldv_trimmed(item->font.size, 2).s,
                    ldv_trimmed(shaper.x * item->font.size, 1).s);
    ldv_sink_markup(&w->texts, item->text);
    ldv_sink_puts(&w->texts, "</text>\n");
    return true;
}

bool ldv_svg_write_text(struct ldv_chart *chart, const char *id, ldv_sink *sink)
{
    writer w = {.fonts = chart->fonts, .id = id, .outlines = sink};
    bool ok = true;
    ldv_sink_puts(sink, "<defs>\n");
    for (size_t i = 0; ok && i < chart->scene.items.count; i++)
        if (chart->scene.items.items[i].kind == LDV_ITEM_TEXT)
            ok = put_label(&w, &chart->scene.items.items[i]);
    ldv_sink_puts(sink, "</defs>\n<g aria-hidden=\"true\">\n");
    ldv_sink_puts(sink, ldv_sink_data(&w.uses, NULL));
    ldv_sink_puts(sink, "</g>\n<g fill-opacity=\"0\" font-family=\"Inter, sans-serif\">\n");
    ldv_sink_puts(sink, ldv_sink_data(&w.texts, NULL));
    ldv_sink_puts(sink, "</g>\n");
    ok = ok && !w.uses.failure && !w.texts.failure;
    ldv_names_free(&w.glyphs);
    ldv_sink_release(&w.uses);
    ldv_sink_release(&w.texts);
    return ok;
}
