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
#define TABLE_GAP 14.0
#define NOTE_HEIGHT 14.0
#define LEAST_PADDING 3.0 /* that a row is left with, to give a name more lines */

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
    MOST_ROWS = 400 /* that are ever measured */
};

typedef struct {
    ldv_scene *scene;
    const ldv_content *content;
    const density *density;
    ldv_box box;
    double y;
    double cell_widths[LDV_MAX_CELLS], name_width;
    double padding; /* below each row */
    double spare;   /* height that is left for names which their usual lines would cut */
    bool draws;     /* otherwise it only advances y */
} legend_layout;

static ldv_font name_font(const legend_layout *s)
{
    return (ldv_font){s->density->size, false};
}

static size_t rows_of(const ldv_legend_table *table)
{
    return LDV_MIN(table->count, (size_t)MOST_ROWS);
}

/* True if over a quarter of the names would not fit on a line of this width. */
static bool cuts_names(const legend_layout *s, double width)
{
    const ldv_legend_table *table = s->content->tables;
    size_t cut = 0;
    for (const ldv_legend_row *row = table->rows; row < table->rows + rows_of(table); row++)
        cut += !ldv_wraps_whole(
            s->scene, row->forms.count > 0 ? row->forms.list[row->forms.count - 1] : row->label,
            name_font(s), width - INDENT, 1);
    return 4 * cut > rows_of(table);
}

static legend_layout start(ldv_scene *scene, const ldv_content *content, const density *d,
                           ldv_box box)
{
    legend_layout s = {.scene = scene, .content = content, .density = d, .box = box, .y = box.y};
    ldv_font font = name_font(&s);
    s.name_width = box.width;
    s.padding = d->padding;
    for (size_t cell = 0; cell < LDV_MAX_CELLS && content->tables[0].headings[cell]; cell++) {
        double widest = 0;
        for (const ldv_legend_table *table = content->tables;
             table < content->tables + content->table_count; table++) {
            widest = fmax(widest, ldv_scene_text_width(scene, table->headings[cell], small));
            for (size_t i = 0; i < rows_of(table); i++)
                if (table->rows[i].cells[cell])
                    widest =
                        fmax(widest, ldv_scene_text_width(scene, table->rows[i].cells[cell], font));
        }
        /* The second of two figures is worth less than names that can be read. */
        double left = s.name_width - widest - CELL_GAP;
        bool is_spare = cell == 1 && !content->tables[0].headings[2] && left < 1.6 * NARROWEST_NAME;
        if (left < NARROWEST_NAME || (is_spare && cuts_names(&s, left)))
            break;
        s.cell_widths[cell] = widest + CELL_GAP;
        s.name_width -= s.cell_widths[cell];
    }
    return s;
}

static void put_cells(const legend_layout *s, const char *const *cells, double y, ldv_font font,
                      ldv_color color)
{
    double right = s->box.x + s->name_width;
    for (size_t cell = 0; cell < LDV_MAX_CELLS; cell++) {
        right += s->cell_widths[cell];
        if (cells[cell] && s->cell_widths[cell] > 0)
            ldv_scene_text(s->scene, right, y, 1, cells[cell], font, color);
    }
}

static void put_heading(legend_layout *s, const ldv_legend_table *table)
{
    const ldv_colors *colors = ldv_theme_colors(s->content->style.theme);
    if (table != s->content->tables)
        s->y += TABLE_GAP;
    if (s->draws) {
        ldv_scene_text(s->scene, s->box.x, s->y + 9, 0,
                       ldv_fit(s->scene, table->title, small, s->name_width), small, colors->quiet);
        put_cells(s, table->headings, s->y + 9, small, colors->quiet);
        double rule = ldv_crisp(s->y + 15);
        ldv_scene_line(s->scene, s->box.x, rule, s->box.x + s->box.width, rule,
                       ldv_plain(colors->grid), 1);
    }
    s->y += HEADING_HEIGHT;
}

static void put_swatch(const legend_layout *s, const ldv_layer *layer)
{
    double size = fmin(SWATCH, s->density->size), middle = round(s->y + s->density->size * 0.5);
    if (layer->is_line || !s->content->panels[0].plot.drawing->fills)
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

static double indent_of(const ldv_legend_row *row)
{
    return row->layer ? INDENT : 0;
}

static ldv_paragraph wrap_name(const legend_layout *s, const char *name, double indent,
                               size_t lines)
{
    return ldv_wrap(s->scene, name, name_font(s), s->name_width - indent, lines);
}

static bool fits(const legend_layout *s, const char *name, double indent, size_t lines)
{
    return ldv_wraps_whole(s->scene, name, name_font(s), s->name_width - indent, lines);
}

/* The longest form that the lines hold. If `tidy`, it has at least lost what is harmless. */
static const char *choose_form(const legend_layout *s, const ldv_legend_row *row, bool tidy)
{
    const ldv_name_forms *forms = &row->forms;
    const char *name = row->label;
    size_t next = 0;
    while (tidy && next < forms->harmless)
        name = forms->list[next++];
    while (next < forms->count && !fits(s, name, indent_of(row), s->density->lines))
        name = forms->list[next++];
    return name;
}

static const char *as_wrapped(void *context, const char *name)
{
    const legend_layout *s = context;
    ldv_paragraph wrapped = wrap_name(s, name, INDENT, s->density->lines);
    const char *seen = wrapped.lines[0];
    for (size_t i = 1; i < wrapped.count; i++)
        seen = ldv_arena_printf(&s->scene->arena, "%s\n%s", seen, wrapped.lines[i]);
    return seen;
}

/* Sets the name on more lines if that keeps it whole and there is room, and otherwise sets its
 * abridged form on the usual ones. */
static ldv_paragraph set_name(legend_layout *s, const char *name, const char *abridged,
                              double indent)
{
    const density *d = s->density;
    if (s->spare >= line_height(d)) {
        ldv_paragraph whole = wrap_name(s, name, indent, LDV_MAX_LINES);
        double more = ((double)whole.count - (double)d->lines) * line_height(d);
        if (!whole.is_cut && more > 0 && more <= s->spare) {
            s->spare -= more;
            return whole;
        }
    }
    return wrap_name(s, abridged, indent, d->lines);
}

/* False, having put nothing, if the row would reach below `bottom`. */
static bool put_row(legend_layout *s, const ldv_legend_row *row, const ldv_paragraph *name,
                    double bottom)
{
    const density *d = s->density;
    ldv_font font = name_font(s);
    double indent = indent_of(row), x = s->box.x + indent;
    bool noted = d->notes && *row->note;
    double height = line_height(d) * (double)name->count + (noted ? NOTE_HEIGHT : 0);
    if (s->y + height > bottom)
        return false;
    if (s->draws) {
        const ldv_colors *colors = ldv_theme_colors(s->content->style.theme);
        double baseline = round(s->y + d->size * 0.86);
        if (row->layer)
            put_swatch(s, row->layer);
        ldv_scene_paragraph(s->scene, x, baseline, line_height(d), name, font, colors->text);
        put_cells(s, row->cells, baseline, font, colors->text);
        if (noted)
            ldv_scene_text(s->scene, x, baseline + height - line_height(d), 0,
                           ldv_fit(s->scene, row->note, small, s->box.width - indent), small,
                           colors->quiet);
    }
    s->y += height + s->padding;
    return true;
}

/* Returns how many rows fit. */
static size_t put_rows(legend_layout *s, const ldv_legend_table *table, double bottom)
{
    const char *labels[MOST_ROWS], *abridged[MOST_ROWS];
    size_t count = rows_of(table), put = 0;
    bool tidy = false;
    for (size_t i = 0; i < count && !tidy; i++)
        tidy = table->rows[i].forms.harmless > 0 && !fits(s, table->rows[i].label, INDENT, 1);
    for (size_t i = 0; i < count; i++)
        labels[i] = abridged[i] = choose_form(s, &table->rows[i], tidy);
    /* This changes only names that already take every line, so what was measured still fits. */
    if (s->draws)
        ldv_abridge_apart(&s->scene->arena, abridged, count, as_wrapped, s);
    for (; put < count; put++) {
        const ldv_legend_row *row = &table->rows[put];
        ldv_paragraph name = set_name(s, labels[put], abridged[put], indent_of(row));
        if (!put_row(s, row, &name, bottom))
            break;
    }
    return put;
}

/* Returns how many rows do not fit. */
static size_t put_tables(legend_layout *s, double bottom)
{
    size_t left_out = 0;
    for (const ldv_legend_table *table = s->content->tables;
         table < s->content->tables + s->content->table_count; table++) {
        size_t put = 0;
        if (left_out == 0 && s->y + TABLE_GAP + HEADING_HEIGHT + 12 <= bottom) {
            put_heading(s, table);
            put = put_rows(s, table, bottom);
        }
        left_out += table->count - put;
    }
    return left_out;
}

double ldv_legend_height(ldv_scene *scene, const ldv_content *content, double width, bool tight)
{
    legend_layout s =
        start(scene, content, &densities[tight ? TIGHT : 1], (ldv_box){.width = width});
    put_tables(&s, INFINITY);
    return ceil(s.y) + TABLE_GAP;
}

/* `s` has just measured every row. The height that they leave goes first to names that would be
 * cut, from the top down, and then to the gaps between rows. */
static void share_out(legend_layout *s, double bottom)
{
    double rows = 0, least = fmin(s->padding, LEAST_PADDING);
    for (size_t i = 0; i < s->content->table_count; i++)
        rows += (double)s->content->tables[i].count;
    s->spare = bottom - s->y + s->padding + (s->padding - least) * (rows - 1);
    legend_layout trial = *s;
    put_tables(&trial, INFINITY);
    s->padding =
        fmin(least + floor(fmax(trial.spare, 0) / fmax(rows - 1, 1)), densities[0].padding);
}

void ldv_draw_legend(ldv_scene *scene, const ldv_content *content, ldv_box box)
{
    double bottom = box.y + box.height;
    legend_layout s;
    bool holds = false;
    for (size_t i = 0; i < LDV_COUNT(densities) && !holds; i++) {
        s = start(scene, content, &densities[i], box);
        holds = put_tables(&s, bottom) == 0;
    }
    if (holds)
        share_out(&s, bottom);
    s.y = box.y;
    s.draws = true;
    size_t left_out = put_tables(&s, holds ? bottom : bottom - 17);
    if (left_out > 0)
        ldv_scene_text(scene, box.x + INDENT, s.y + 11, 0,
                       ldv_short_printf("and %s more", ldv_grouped((int64_t)left_out).s).s, small,
                       ldv_theme_colors(content->style.theme)->quiet);
}
