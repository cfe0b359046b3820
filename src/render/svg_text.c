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
    ldv_sink *sink;
} writer;

/* Glyphs are numbered as they first appear. LDV_NO_NAME if there is no memory. */
static uint32_t glyph_number(writer *w, const ldv_glyph *glyph)
{
    uintptr_t key[] = {(uintptr_t)glyph->face, glyph->index};
    return ldv_names_intern(&w->glyphs, key, sizeof key);
}

static void put_glyph_id(const writer *w, const char *before, uint32_t number)
{
    ldv_sink_puts(w->sink, before);
    ldv_sink_puts(w->sink, w->id);
    ldv_sink_integer(w->sink, number);
}

static void put_outline(const writer *w, const ldv_glyph *glyph, uint32_t number)
{
    static const FT_Outline_Funcs steps = {move_to, line_to, conic_to, cubic_to, 0, 0};
    put_glyph_id(w, "<path id=\"", number);
    ldv_sink_puts(w->sink, "\" d=\"");
    FT_Outline *outline = ldv_glyph_outline(w->fonts, glyph);
    if (outline)
        FT_Outline_Decompose(outline, &steps,
                             &(pen){w->sink, EM / glyph->face->face->units_per_EM, 0, 0});
    ldv_sink_puts(w->sink, "\"/>\n");
}

static ldv_shaper shape(const writer *w, const ldv_item *item)
{
    return ldv_shape(w->fonts, item->text, strlen(item->text), item->font.bold);
}

static ldv_short place_of(const ldv_item *item)
{
    return ldv_short_printf("translate(%s %s)%s", ldv_trimmed(item->origin.x, 2).s,
                            ldv_trimmed(item->origin.y, 2).s, item->upward ? " rotate(-90)" : "");
}

/* Writes the outline of each glyph that has none yet. False if there is no memory. */
static bool put_outlines(writer *w, const ldv_item *item)
{
    for (ldv_shaper shaper = shape(w, item); ldv_next_glyph(&shaper);) {
        if (shaper.code == ' ')
            continue;
        size_t known = w->glyphs.list.count;
        uint32_t number = glyph_number(w, &shaper.glyph);
        if (number == LDV_NO_NAME)
            return false;
        if (number == known)
            put_outline(w, &shaper.glyph, number);
    }
    return true;
}

static void put_uses(writer *w, const ldv_item *item)
{
    ldv_sink_printf(w->sink, "<g fill=\"#%06x\" transform=\"%s scale(%s)\">",
                    (unsigned)item->paint.color, place_of(item).s,
                    ldv_trimmed(item->font.size / EM, 6).s);
    for (ldv_shaper shaper = shape(w, item); ldv_next_glyph(&shaper);) {
        if (shaper.code == ' ')
            continue;
        put_glyph_id(w, "<use xlink:href=\"#", glyph_number(w, &shaper.glyph));
        ldv_sink_puts(w->sink, "\" x=\"");
        ldv_sink_integer(w->sink, llrint(shaper.x * EM));
        ldv_sink_puts(w->sink, "\"/>");
    }
    ldv_sink_puts(w->sink, "</g>\n");
}

/* Lists the x, or the y, of every character of the lines from `first` to `last`. */
static void put_positions(const writer *w, const ldv_item *first, const ldv_item *last, bool of_y)
{
    const char *before = of_y ? " y=\"" : " x=\"";
    for (const ldv_item *line = first; line <= last; line++) {
        bool blank_follows = line < last && line[1].line_break == LDV_BREAK_AT_BLANK;
        ldv_shaper shaper = shape(w, line);
        for (bool more = true; more; before = " ") {
            more = ldv_next_glyph(&shaper);
            if (!more && !blank_follows)
                break;
            ldv_sink_puts(w->sink, before);
            ldv_sink_integer(w->sink, llrint(of_y ? line->origin.y - first->origin.y
                                                  : shaper.x * line->font.size));
        }
    }
    ldv_sink_puts(w->sink, "\"");
}

/* The lines of a wrapped text are one string, so that a search finds it and a copy has it whole. */
static void put_text(const writer *w, const ldv_item *first, const ldv_item *last)
{
    ldv_sink_printf(w->sink, "<text transform=\"%s\" font-size=\"%s\"", place_of(first).s,
                    ldv_trimmed(first->font.size, 2).s);
    if (first == last) {
        ldv_sink_printf(w->sink, " textLength=\"%s\"", ldv_trimmed(first->box.width, 1).s);
    } else {
        ldv_sink_puts(w->sink, " xml:space=\"preserve\""); /* so that every blank counts */
        put_positions(w, first, last, false);
        put_positions(w, first, last, true);
    }
    ldv_sink_puts(w->sink, ">");
    for (const ldv_item *line = first; line <= last; line++) {
        ldv_sink_puts(w->sink, line->line_break == LDV_BREAK_AT_BLANK ? " " : "");
        ldv_sink_markup(w->sink, line->text);
    }
    ldv_sink_puts(w->sink, "</text>\n");
}

bool ldv_svg_write_text(ldv_chart *chart, const char *id, ldv_sink *sink)
{
    const ldv_item *items = chart->scene.items.items, *end = items + chart->scene.items.count;
    writer w = {.fonts = chart->fonts, .id = id, .sink = sink};
    bool ok = true;
    ldv_sink_puts(sink, "<defs>\n");
    for (const ldv_item *item = items; ok && item < end; item++)
        ok = item->kind != LDV_ITEM_TEXT || put_outlines(&w, item);
    ldv_sink_puts(sink, "</defs>\n<g fill-opacity=\"0\" font-family=\"Inter, sans-serif\">\n");
    for (const ldv_item *first = items, *last; first < end; first = last + 1) {
        for (last = first; last + 1 < end && last[1].line_break != LDV_BREAK_NONE;)
            last++;
        if (first->kind == LDV_ITEM_TEXT)
            put_text(&w, first, last);
    }
    /* The outlines come last, so that a selection lies behind them. */
    ldv_sink_puts(sink, "</g>\n<g aria-hidden=\"true\" pointer-events=\"none\">\n");
    for (const ldv_item *item = items; ok && item < end; item++)
        if (item->kind == LDV_ITEM_TEXT)
            put_uses(&w, item);
    ldv_sink_puts(sink, "</g>\n");
    ldv_names_free(&w.glyphs);
    return ok;
}
