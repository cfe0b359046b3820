#include "render/render.h"

#include "render/text_mask.h"

#include <math.h>
#include <string.h>

enum {
    RUN = 128 /* glyphs handed to Cairo at once */
};

static void set_color(cairo_t *cairo, ldv_color color)
{
    cairo_set_source_rgb(cairo, (color >> 16) / 255.0, (color >> 8 & 255) / 255.0,
                         (color & 255) / 255.0);
}

/* All that an item may mark. */
static ldv_box reach_of(const ldv_item *item)
{
    const double margin = 8; /* for a line's width, and accents that overshoot */
    const ldv_box *box = &item->box;
    return (ldv_box){box->x - margin, box->y - margin, box->width + 2 * margin,
                     box->height + 2 * margin};
}

static bool is_in_view(cairo_t *cairo, const ldv_item *item)
{
    double left, top, right, bottom;
    cairo_clip_extents(cairo, &left, &top, &right, &bottom);
    ldv_box reach = reach_of(item);
    return reach.y < bottom && reach.y + reach.height > top;
}

static void add_path(cairo_t *cairo, const ldv_item *item)
{
    const ldv_box *box = &item->box;
    if (item->kind == LDV_ITEM_DOT) {
        cairo_arc(cairo, box->x + box->width / 2, box->y + box->height / 2, box->width / 2, 0,
                  2 * M_PI);
        return;
    }
    for (size_t i = 0; i < item->point_count; i++) {
        bool starts = i == 0 || (item->kind == LDV_ITEM_SEGMENTS && i % 2 == 0);
        (starts ? cairo_move_to : cairo_line_to)(cairo, item->points[i].x, item->points[i].y);
    }
    if (item->kind == LDV_ITEM_AREA)
        cairo_close_path(cairo);
}

/* Lines of slope dy / dx across a box. They lie on one lattice, so they meet between shapes. */
static void add_hatch_lines(cairo_t *cairo, const ldv_box *box, double dx, double dy)
{
    double top = floor(box->y), bottom = ceil(box->y + box->height);
    double left = floor(box->x), right = ceil(box->x + box->width);
    if (dy == 0) {
        for (long i = lround(top / LDV_HATCH_GAP); i <= lround(bottom / LDV_HATCH_GAP); i++) {
            cairo_move_to(cairo, left, (double)i * LDV_HATCH_GAP + 0.5);
            cairo_line_to(cairo, right, (double)i * LDV_HATCH_GAP + 0.5);
        }
        return;
    }
    double from = left - fmax(dx * top, dx * bottom), to = right - fmin(dx * top, dx * bottom);
    for (long i = lround(from / LDV_HATCH_GAP); i <= lround(to / LDV_HATCH_GAP); i++) {
        double x = (double)i * LDV_HATCH_GAP + 0.5;
        cairo_move_to(cairo, x + dx * top, top);
        cairo_line_to(cairo, x + dx * bottom, bottom);
    }
}

/* Lines under a clip stay vectors in every format, and small; a pattern surface would not. */
static void paint_hatch(cairo_t *cairo, const ldv_item *item)
{
    static const double directions[][2] = {{-1, 1}, {1, 1}, {1, 0}, {0, 1}};
    cairo_save(cairo);
    add_path(cairo, item);
    cairo_clip(cairo);
    set_color(cairo, item->paint.ink);
    cairo_set_line_width(cairo, LDV_HATCH_WIDTH);
    for (size_t i = 0; i < LDV_COUNT(directions); i++) {
        if (item->paint.hatch & 1U << i) {
            add_hatch_lines(cairo, &item->box, directions[i][0], directions[i][1]);
            cairo_stroke(cairo);
        }
    }
    cairo_restore(cairo);
}

static void paint_area(cairo_t *cairo, const ldv_item *item)
{
    const ldv_paint *paint = &item->paint;
    add_path(cairo, item);
    if (paint->outlined) {
        cairo_fill_preserve(cairo);
        set_color(cairo, paint->hatch ? 0 : paint->ink);
        cairo_stroke(cairo);
    } else {
        cairo_fill(cairo);
    }
    if (paint->hatch)
        paint_hatch(cairo, item);
}

void ldv_paint_shapes(const ldv_scene *scene, cairo_t *cairo)
{
    cairo_new_path(cairo);
    cairo_set_fill_rule(cairo, CAIRO_FILL_RULE_WINDING);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_BUTT);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_BEVEL);
    set_color(cairo, scene->background);
    cairo_rectangle(cairo, 0, 0, scene->width, scene->height);
    cairo_fill(cairo);
    for (const ldv_item *item = scene->items.items; item < scene->items.items + scene->items.count;
         item++) {
        if (item->kind == LDV_ITEM_TEXT || !is_in_view(cairo, item))
            continue;
        bool is_line = item->kind == LDV_ITEM_LINE || item->kind == LDV_ITEM_SEGMENTS;
        double dashes[] = {item->paint.dash, item->paint.gap};
        set_color(cairo, item->paint.color);
        cairo_set_line_width(cairo, item->line_width);
        cairo_set_dash(cairo, dashes, is_line && dashes[0] > 0 ? 2 : 0, 0);
        if (is_line) {
            add_path(cairo, item);
            cairo_stroke(cairo);
        } else {
            paint_area(cairo, item);
        }
    }
}

/* Glyphs of one face, with the characters that they stand for, so that text can be copied. */
typedef struct {
    const ldv_face *face;
    const char *text, *end;
    cairo_glyph_t glyphs[RUN];
    cairo_text_cluster_t clusters[RUN];
    int count;
} glyph_run;

static void show_run(cairo_t *cairo, glyph_run *run)
{
    if (!run->face)
        return;
    cairo_set_font_face(cairo, run->face->cairo);
    cairo_show_text_glyphs(cairo, run->text, (int)(run->end - run->text), run->glyphs, run->count,
                           run->clusters, run->count, 0);
    run->count = 0;
    run->text = run->end;
}

static void show_text(cairo_t *cairo, ldv_shaper shaper, const cairo_matrix_t *ems)
{
    cairo_set_font_matrix(cairo, &(cairo_matrix_t){ems->xx, ems->yx, ems->xy, ems->yy, 0, 0});
    glyph_run run = {.text = shaper.at};
    while (ldv_next_glyph(&shaper)) {
        if (run.count == RUN || shaper.glyph.face != run.face)
            show_run(cairo, &run);
        run.face = shaper.glyph.face;
        run.end = shaper.at;
        run.clusters[run.count] = (cairo_text_cluster_t){(int)(shaper.at - shaper.character), 1};
        run.glyphs[run.count++] = (cairo_glyph_t){shaper.glyph.index, ems->x0 + shaper.x * ems->xx,
                                                  ems->y0 + shaper.x * ems->yx};
    }
    show_run(cairo, &run);
}

static void paint_label(cairo_t *cairo, ldv_fonts *fonts, const ldv_item *item)
{
    double size = item->font.size, dx = item->upward ? 0 : size, dy = item->upward ? -size : 0;
    cairo_matrix_t ems = {dx, dy, -dy, dx, item->origin.x, item->origin.y};
    ldv_shaper shaper = ldv_shape(fonts, item->text, strlen(item->text), item->font.bold);
    set_color(cairo, item->paint.color);
    if (cairo_surface_get_type(cairo_get_target(cairo)) == CAIRO_SURFACE_TYPE_IMAGE)
        ldv_mask_text(cairo, shaper, &ems, reach_of(item));
    else
        show_text(cairo, shaper, &ems);
}

void ldv_paint_text(const ldv_scene *scene, ldv_fonts *fonts, cairo_t *cairo)
{
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_set_font_options(cairo, options);
    cairo_font_options_destroy(options);
    for (size_t i = 0; i < scene->items.count; i++)
        if (scene->items.items[i].kind == LDV_ITEM_TEXT &&
            is_in_view(cairo, &scene->items.items[i]))
            paint_label(cairo, fonts, &scene->items.items[i]);
}
