#include "chart/legend.h"

#include "base/abridge.h"
#include "chart/bands.h"
#include "chart/theme.h"
#include "chart/typeset.h"

#define SWATCH 12.0
#define INDENT 20.0
#define CELL_GAP 12.0
#define HEADING_HEIGHT 24.0
#define NARROWEST_NAME 80.0 /* columns of figures give way before a name is squeezed further */
#define KEY_GAP 14.0

static const ldv_font small = {11, false};

typedef struct {
    double size, padding;
    size_t lines;
    bool notes;
} density;

static const density densities[] = {
    {12.5, 10, 2, true}, {12, 6, 2, true},  {12, 3, 2, false},
    {12, 6, 1, false},   {11, 3, 1, false}, {10.5, 1, 1, false},
};

enum {
    TIGHT = 4,
    MOST_ENTRIES = 400 /* that are ever measured */
};

typedef struct {
    ldv_scene *scene;
    const ldv_figure *figure;
    const density *density;
    ldv_box box;
    double y;
    double cell_widths[LDV_MAX_CELLS], name_width;
    bool draws; /* otherwise it only advances y */
} setter;

static size_t entries_of(const ldv_key *key)
{
    return LDV_MIN(key->count, (size_t)MOST_ENTRIES);
}

static setter start(ldv_scene *scene, const ldv_figure *figure, const density *d, ldv_box box)
{
    setter s = {.scene = scene, .figure = figure, .density = d, .box = box, .y = box.y};
    ldv_font font = {d->size, false};
    s.name_width = box.width;
    for (size_t cell = 0; cell < LDV_MAX_CELLS && figure->keys[0].headings[cell]; cell++) {
        double widest = 0;
        for (const ldv_key *key = figure->keys; key < figure->keys + figure->key_count; key++) {
            widest = fmax(widest, ldv_scene_text_width(scene, key->headings[cell], small));
            for (size_t i = 0; i < entries_of(key); i++)
                if (key->entries[i].cells[cell])
                    widest = fmax(widest,
                                  ldv_scene_text_width(scene, key->entries[i].cells[cell], font));
        }
        if (s.name_width - widest - CELL_GAP < NARROWEST_NAME)
            break;
        s.cell_widths[cell] = widest + CELL_GAP;
        s.name_width -= s.cell_widths[cell];
    }
    return s;
}

static void put_cells(const setter *s, const char *const *cells, double y, ldv_font font,
                      ldv_color color)
{
    double right = s->box.x + s->name_width;
    for (size_t cell = 0; cell < LDV_MAX_CELLS; cell++) {
        right += s->cell_widths[cell];
        if (cells[cell] && s->cell_widths[cell] > 0)
            ldv_scene_text(s->scene, right, y, 1, cells[cell], font, color);
    }
}

static void put_heading(setter *s, const ldv_key *key)
{
    const ldv_colors *colors = ldv_theme_colors(s->figure->style.theme);
    if (key != s->figure->keys)
        s->y += KEY_GAP;
    if (s->draws) {
        ldv_scene_text(s->scene, s->box.x, s->y + 9, 0,
                       ldv_fit(s->scene, key->title, small, s->name_width), small, colors->quiet);
        put_cells(s, key->headings, s->y + 9, small, colors->quiet);
        double rule = ldv_crisp(s->y + 15);
        ldv_scene_line(s->scene, s->box.x, rule, s->box.x + s->box.width, rule,
                       ldv_plain(colors->grid), 1);
    }
    s->y += HEADING_HEIGHT;
}

static void put_swatch(const setter *s, const ldv_layer *layer)
{
    double size = fmin(SWATCH, s->density->size), middle = round(s->y + s->density->size * 0.5);
    if (layer->is_line || s->figure->panels[0].plot.mode == LDV_PLOT_LINES)
        ldv_scene_line(s->scene, s->box.x, middle, s->box.x + INDENT - 4, middle,
                       ldv_line_paint(layer), 2);
    else
        ldv_scene_box(s->scene, LDV_ITEM_AREA,
                      (ldv_box){s->box.x, middle - round(size / 2), round(size), round(size)},
                      layer->paint);
}

static double line_height(const density *d)
{
    return round(d->size * 1.2);
}

static ldv_paragraph wrap_name(const setter *s, const char *name, double indent)
{
    ldv_font font = {s->density->size, false};
    return ldv_wrap(s->scene, name, font, s->name_width - indent, s->density->lines);
}

static const char *as_wrapped(void *context, const char *name)
{
    const setter *s = context;
    ldv_paragraph wrapped = wrap_name(s, name, INDENT);
    const char *seen = wrapped.lines[0];
    for (size_t i = 1; i < wrapped.count; i++)
        seen = ldv_arena_printf(&s->scene->arena, "%s\n%s", seen, wrapped.lines[i]);
    return seen;
}

/* False, having put nothing, if the entry would reach below `bottom`. */
static bool put_entry(setter *s, const ldv_entry *entry, const char *label, double bottom)
{
    const density *d = s->density;
    ldv_font font = {d->size, false};
    double indent = entry->layer ? INDENT : 0, x = s->box.x + indent;
    ldv_paragraph name = wrap_name(s, label, indent);
    bool noted = d->notes && *entry->note;
    double height = line_height(d) * (double)name.count + (noted ? 14 : 0);
    if (s->y + height > bottom)
        return false;
    if (s->draws) {
        const ldv_colors *colors = ldv_theme_colors(s->figure->style.theme);
        double baseline = round(s->y + d->size * 0.86);
        s->scene->tag.layer = entry->number;
        if (entry->layer) {
            ldv_box target = {s->box.x, s->y - d->padding / 2, s->box.width, height + d->padding};
            ldv_scene_box(s->scene, LDV_ITEM_TARGET, target, entry->layer->paint);
            put_swatch(s, entry->layer);
        }
        for (size_t i = 0; i < name.count; i++)
            ldv_scene_text(s->scene, x, baseline + line_height(d) * (double)i, 0, name.lines[i],
                           font, colors->text);
        put_cells(s, entry->cells, baseline, font, colors->text);
        if (noted)
            ldv_scene_text(s->scene, x, baseline + height - line_height(d), 0,
                           ldv_fit(s->scene, entry->note, small, s->box.width - indent), small,
                           colors->quiet);
        s->scene->tag.layer = 0;
    }
    s->y += height + d->padding;
    return true;
}

/* Returns how many entries fit. */
static size_t put_entries(setter *s, const ldv_key *key, double bottom)
{
    const char *labels[MOST_ENTRIES];
    size_t count = entries_of(key), put = 0;
    for (size_t i = 0; i < count; i++)
        labels[i] = key->entries[i].label;
    /* This changes only names that already take every line, so what was measured still fits. */
    if (s->draws)
        ldv_abridge_apart(&s->scene->arena, labels, count, as_wrapped, s);
    while (put < count && put_entry(s, &key->entries[put], labels[put], bottom))
        put++;
    return put;
}

/* Returns how many entries do not fit. */
static size_t put_keys(setter *s, double bottom)
{
    size_t left_out = 0;
    for (const ldv_key *key = s->figure->keys; key < s->figure->keys + s->figure->key_count;
         key++) {
        size_t put = 0;
        if (left_out == 0 && s->y + KEY_GAP + HEADING_HEIGHT + 12 <= bottom) {
            put_heading(s, key);
            put = put_entries(s, key, bottom);
        }
        left_out += key->count - put;
    }
    return left_out;
}

double ldv_legend_height(ldv_scene *scene, const ldv_figure *figure, double width, bool tight)
{
    setter s = start(scene, figure, &densities[tight ? TIGHT : 1], (ldv_box){.width = width});
    put_keys(&s, INFINITY);
    return ceil(s.y) + KEY_GAP;
}

void ldv_draw_legend(ldv_scene *scene, const ldv_figure *figure, ldv_box box)
{
    double bottom = box.y + box.height;
    setter s;
    bool fits = false;
    for (size_t i = 0; i < LDV_COUNT(densities) && !fits; i++) {
        s = start(scene, figure, &densities[i], box);
        fits = put_keys(&s, bottom) == 0;
    }
    s.y = box.y;
    s.draws = true;
    size_t left_out = put_keys(&s, fits ? bottom : bottom - 17);
    if (left_out > 0)
        ldv_scene_text(scene, box.x + INDENT, s.y + 11, 0,
                       ldv_short_printf("and %s more", ldv_grouped((int64_t)left_out).s).s, small,
                       ldv_theme_colors(figure->style.theme)->quiet);
}
