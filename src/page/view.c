#include "page/page.h"

#include "base/error.h"
#include "chart/bands.h"
#include "chart/layout.h"
#include "chart/panels.h"

/* Each range that gets ticks of its own is this part of the one before. */
#define RUNG 0.8

enum {
    TIME_RUNGS = 56,
    VALUE_RUNGS = 200
};

static json_t *color_json(ldv_color color)
{
    return json_string(ldv_short_printf("#%06x", (unsigned)color).s);
}

static json_t *paint_json(ldv_paint paint)
{
    json_t *object = json_pack("{so}", "color", color_json(paint.color));
    if (paint.hatch || paint.outlined)
        ldv_json_set(&object, "ink", color_json(paint.ink));
    if (paint.hatch)
        ldv_json_set(&object, "hatch", json_integer(paint.hatch));
    if (paint.outlined)
        ldv_json_set(&object, "outlined", json_true());
    if (paint.dash > 0)
        ldv_json_set(&object, "dash", json_pack("[ff]", paint.dash, paint.gap));
    return object;
}

static double tidy(double pixels)
{
    return round(pixels * 100) / 100;
}

static json_t *item_json(const ldv_item *item)
{
    static const char *const kinds[] = {"area", "line", "segments", "dot", "text", "target"};
    json_t *object = paint_json(item->paint), *points = json_array();
    ldv_json_set(&object, "kind", json_string(kinds[item->kind]));
    bool is_text = item->kind == LDV_ITEM_TEXT;
    for (size_t i = 0; i < (is_text ? 1 : item->point_count); i++) {
        ldv_point point = is_text ? item->origin : item->points[i];
        ldv_json_append(&points, json_pack("[ff]", tidy(point.x), tidy(point.y)));
    }
    ldv_json_set(&object, "points", points);
    ldv_json_set(&object, "size", json_real(is_text ? item->font.size : item->line_width));
    if (is_text)
        ldv_json_set(&object, "text", ldv_json_text(item->text));
    if (item->font.bold)
        ldv_json_set(&object, "bold", json_true());
    if (item->upward)
        ldv_json_set(&object, "upward", json_true());
    if (item->tag.layer)
        ldv_json_set(&object, "layer", json_integer((json_int_t)item->tag.layer - 1));
    if (item->tag.role == LDV_ROLE_MARKER)
        ldv_json_set(&object, "anchor", json_real(item->tag.anchor));
    if (item->tag.role == LDV_ROLE_PEAK)
        ldv_json_set(&object, "peak", json_true());
    return object;
}

/* Adds the ticks for a range, unless they are those of the next wider one. */
static void add_rung(json_t **ladder, double span, ldv_ticks ticks, double *last_step)
{
    if (ticks.step != *last_step)
        ldv_json_append(ladder,
                        json_pack("{sf sf sf so si}", "span", span, "step", ticks.step, "size",
                                  ticks.multiple.size, "unit", ldv_json_text(ticks.multiple.name),
                                  "decimals", ticks.decimals));
    *last_step = ticks.step;
}

static json_t *time_ladder(const ldv_panel *panel, ldv_axes axes)
{
    json_t *ladder = json_array();
    double step = 0, span = axes.end - axes.start;
    for (int i = 0; i < TIME_RUNGS; i++) {
        axes.start = axes.end - span;
        add_rung(&ladder, span, ldv_time_ticks(panel, &axes), &step);
        span *= RUNG;
    }
    return ladder;
}

static json_t *value_ladder(const ldv_content *content, ldv_axes axes)
{
    json_t *ladder = json_array();
    double step = 0;
    for (int i = 0; i < VALUE_RUNGS && (i == 0 || axes.high > 0.1); i++) {
        add_rung(&ladder, axes.high - axes.low, ldv_value_ticks(content, &axes), &step);
        axes.low *= RUNG;
        axes.high *= RUNG;
    }
    return ladder;
}

json_t *ldv_page_multiples(const ldv_unit *unit)
{
    json_t *list = json_array();
    double size = 0;
    for (int power = -20; power < 63; power++) {
        ldv_multiple multiple = ldv_unit_multiple(unit, ldexp(1, power));
        if (multiple.size != size)
            ldv_json_append(&list, json_pack("{sf sf so}", "from", ldexp(1, power), "size",
                                             multiple.size, "unit", ldv_json_text(multiple.name)));
        size = multiple.size;
    }
    return list;
}

static json_t *layers_json(const ldv_plot *plot)
{
    json_t *list = json_array();
    for (const ldv_layer *layer = plot->layers; layer < plot->layers + plot->layer_count; layer++) {
        bool is_line = layer->is_line || !plot->drawing->fills;
        json_t *object = paint_json(is_line ? ldv_line_paint(layer) : layer->paint);
        ldv_json_set(&object, "label", ldv_json_text(layer->label));
        ldv_json_set(&object, "line", json_boolean(is_line));
        if (layer->band)
            ldv_json_set(&object, "band", ldv_json_text(layer->band));
        ldv_json_append(&list, object);
    }
    return list;
}

static json_t *view_json(const ldv_content *content, ldv_scene *scene, const ldv_axes *axes)
{
    const ldv_panel *panel = &content->panels[0];
    const ldv_box *box = &axes->box;
    json_t *items = json_array();
    for (const ldv_item *item = scene->items.items; item < scene->items.items + scene->items.count;
         item++)
        if (item->tag.role != LDV_ROLE_BANDS && item->tag.role != LDV_ROLE_TICKS)
            ldv_json_append(&items, item_json(item));
    return json_pack(
        "{sf sf ss sb ss s{sf sf sf sf sf sf sf sf sf} so so so so so so}", "width", scene->width,
        "height", scene->height, "mode", panel->plot.drawing->name, "bar", panel->plot.is_bar,
        "description", scene->description, "frame", "x", box->x, "y", box->y, "width", box->width,
        "height", box->height, "start", axes->start, "end", axes->end, "low", axes->low, "high",
        axes->high, "highest", content->highest, "items", items, "layers",
        layers_json(&panel->plot), "timeTicks", time_ladder(panel, *axes), "valueTicks",
        value_ladder(content, *axes), "timeUnits", ldv_page_multiples(&panel->time_unit),
        "valueUnits", ldv_page_multiples(&content->value_unit));
}

json_t *ldv_page_view(const ldv_content *content, ldv_fonts *fonts, ldv_error *error)
{
    ldv_scene scene = {.measure = ldv_fonts_measure, .measure_context = fonts};
    ldv_axes axes[LDV_MAX_PANELS];
    json_t *view = NULL;
    if (ldv_lay_out(&scene, content, axes, error) && !(view = view_json(content, &scene, axes)))
        ldv_fail_memory(error);
    ldv_scene_free(&scene);
    return view;
}

void ldv_page_put_points(ldv_sink *sink, const ldv_content *content)
{
    const ldv_plot *plot = &content->panels[0].plot;
    ldv_sink_printf(sink, "{\"thinned\":%s,\"rows\":[", plot->is_thinned ? "true" : "false");
    for (size_t point = 0; point < plot->count; point++) {
        ldv_sink_printf(sink, "%s[%s,%zu", point > 0 ? "," : "",
                        ldv_trimmed(plot->times[point], 9).s, plot->eras[point]);
        for (size_t layer = 0; layer < plot->layer_count; layer++) {
            ldv_sink_puts(sink, ",");
            ldv_sink_puts(sink, ldv_trimmed(plot->values[point * plot->layer_count + layer], 3).s);
        }
        ldv_sink_puts(sink, "]");
    }
    ldv_sink_puts(sink, "]}");
}
