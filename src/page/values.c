/* The small values in a page's data. */
#include "page/data.h"

#include "base/text.h"

enum {
    RANKED_PAINTS = 60,
    BRANCH_COLORS = 12,
    WARMTH_COLORS = 21
};

json_t *ldv_page_text(const char *raw)
{
    if (!raw)
        return json_null();
    ldv_arena arena = {0};
    const char *text = ldv_text_printable(&arena, raw);
    json_t *string = arena.failed ? NULL : json_string_nocheck(text);
    ldv_arena_free(&arena);
    return string;
}

json_t *ldv_page_object(const ldv_member *members, size_t count)
{
    json_t *object = json_object();
    for (size_t i = 0; i < count; i++)
        ldv_json_set(&object, members[i].key, members[i].value);
    return object;
}

void ldv_page_put_numbers(ldv_sink *sink, const char *key, const uint32_t *numbers, size_t count)
{
    ldv_sink_printf(sink, ",\"%s\":[", key);
    for (size_t i = 0; i < count; i++) {
        ldv_sink_puts(sink, i > 0 ? "," : "");
        ldv_sink_integer(sink, numbers[i]);
    }
    ldv_sink_puts(sink, "]");
}

static json_t *color_json(ldv_color color)
{
    return json_string(ldv_short_printf("#%06x", (unsigned)color).s);
}

json_t *ldv_page_paint(const ldv_page *page, const ldv_paint *paints)
{
    json_t *list = json_array();
    for (const ldv_paint *paint = paints; paint < paints + page->themes.count; paint++) {
        json_t *object = json_pack("{so}", "color", color_json(paint->color));
        if (paint->hatch || paint->outlined)
            ldv_json_set(&object, "ink", color_json(paint->ink));
        if (paint->hatch)
            ldv_json_set(&object, "hatch", json_integer(paint->hatch));
        if (paint->outlined)
            ldv_json_set(&object, "outlined", json_true());
        if (paint->dash > 0)
            ldv_json_set(&object, "dash", json_pack("[ff]", paint->dash, paint->gap));
        ldv_json_append(&list, object);
    }
    return list;
}

static ldv_paint other_paint(ldv_theme theme, size_t number)
{
    (void)number;
    return ldv_theme_paint_other(theme);
}

/* The first is for a trunk. */
static ldv_paint branch_paint(ldv_theme theme, size_t number)
{
    return (ldv_paint){.color = ldv_theme_branch_color(theme, number - 1, "")};
}

static ldv_paint warmth_paint(ldv_theme theme, size_t number)
{
    return (ldv_paint){.color =
                           ldv_theme_warmth_color(theme, (double)number / (WARMTH_COLORS - 1))};
}

static json_t *paints_json(const ldv_page *page, ldv_paint (*paint)(ldv_theme, size_t),
                           size_t count)
{
    json_t *list = json_array();
    for (size_t number = 0; number < count; number++) {
        ldv_paint paints[LDV_MAX_PAGE_THEMES];
        for (size_t i = 0; i < page->themes.count; i++)
            paints[i] = paint(page->themes.list[i], number);
        ldv_json_append(&list, ldv_page_paint(page, paints));
    }
    return list;
}

json_t *ldv_page_palette(const ldv_page *page)
{
    return json_pack("{so so so so}", "bands",
                     paints_json(page, ldv_theme_paint_ranked, RANKED_PAINTS), "other",
                     paints_json(page, other_paint, 1), "branches",
                     paints_json(page, branch_paint, 1 + BRANCH_COLORS), "warmth",
                     paints_json(page, warmth_paint, WARMTH_COLORS));
}
