#include "chart/typeset.h"

#include "base/text.h"

#include <string.h>

#define ELLIPSIS "…"

enum {
    LONGEST = 1000 /* bytes; keeps the cost of measuring a huge label small */
};

/* The most bytes, from the start or from the end, that fit. */
static size_t fitting_bytes(const ldv_scene *scene, const char *text, bool from_end, ldv_font font,
                            double width)
{
    size_t length = strlen(text), best = 0;
    for (size_t low = 0, high = length; low < high;) {
        size_t middle = (low + high + 1) / 2;
        size_t cut = ldv_text_boundary(text, from_end ? length - middle : middle);
        size_t bytes = from_end ? length - cut : cut;
        if (ldv_scene_span_width(scene, from_end ? text + cut : text, bytes, font) <= width) {
            low = middle;
            best = bytes;
        } else {
            high = middle - 1;
        }
    }
    return best;
}

const char *ldv_fit(ldv_scene *scene, const char *text, ldv_font font, double width)
{
    text = ldv_text_shorten(&scene->arena, text, LONGEST);
    if (ldv_scene_text_width(scene, text, font) <= width)
        return text;
    width -= ldv_scene_text_width(scene, ELLIPSIS, font);
    if (width < 0)
        return "";
    size_t head = fitting_bytes(scene, text, false, font, width * 0.55);
    width -= ldv_scene_span_width(scene, text, head, font);
    size_t tail = fitting_bytes(scene, text + head, true, font, width);
    return ldv_arena_printf(&scene->arena, "%.*s" ELLIPSIS "%s", (int)head, text,
                            text + strlen(text) - tail);
}

const char *ldv_fit_start(ldv_scene *scene, const char *text, ldv_font font, double width)
{
    text = ldv_text_shorten(&scene->arena, text, LONGEST);
    if (ldv_scene_text_width(scene, text, font) <= width)
        return text;
    size_t head = fitting_bytes(scene, text, false, font,
                                width - ldv_scene_text_width(scene, ELLIPSIS, font));
    while (head > 0 && strchr(" .", text[head - 1]))
        head--;
    return head > 0 ? ldv_arena_printf(&scene->arena, "%.*s" ELLIPSIS, (int)head, text) : "";
}

static size_t best_break(const char *text, size_t fits)
{
    static const char *const separators[] = {" /", ":,", ".-_"};
    for (size_t i = 0; i < LDV_COUNT(separators); i++)
        for (size_t at = fits; at > (i == 0 ? fits / 4 : fits / 2); at--)
            if (text[at] == ' ' || strchr(separators[i], text[at - 1]))
                return at;
    return fits;
}

ldv_paragraph ldv_wrap(ldv_scene *scene, const char *text, ldv_font font, double width,
                       size_t most_lines)
{
    ldv_paragraph paragraph = {0};
    text = ldv_text_shorten(&scene->arena, text, LONGEST);
    while (paragraph.count + 1 < most_lines && ldv_scene_text_width(scene, text, font) > width) {
        size_t length = best_break(text, fitting_bytes(scene, text, false, font, width));
        paragraph.lines[paragraph.count++] = ldv_arena_copy(&scene->arena, text, length);
        bool at_blank = text[length] == ' ' && (length == 0 || text[length - 1] != ' ');
        paragraph.breaks[paragraph.count] = at_blank ? LDV_BREAK_AT_BLANK : LDV_BREAK_IN_WORD;
        text += length + strspn(text + length, " ");
    }
    const char *last = ldv_fit(scene, text, font, width);
    paragraph.lines[paragraph.count++] = last;
    paragraph.is_cut = strcmp(last, text) != 0;
    return paragraph;
}

bool ldv_wraps_whole(const ldv_scene *scene, const char *text, ldv_font font, double width,
                     size_t most_lines)
{
    /* No glyph of a name is narrower than this, so a long one need not be measured. */
    if ((double)strlen(text) * font.size / 16 > width * (double)most_lines)
        return false;
    for (size_t line = 1; ldv_scene_text_width(scene, text, font) > width; line++) {
        size_t length = line < most_lines
                            ? best_break(text, fitting_bytes(scene, text, false, font, width))
                            : 0;
        if (length == 0 || (text[length] != ' ' && !strchr(" /:,.", text[length - 1])))
            return false;
        text += length + strspn(text + length, " ");
    }
    return true;
}
