#include "chart/scene.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* How far text reaches above and below its baseline, in ems. */
#define ASCENT 0.8
#define DESCENT 0.22

static void add(ldv_scene *scene, ldv_item item)
{
    if (!LDV_PUSH(scene->items, item))
        scene->arena.failed = true;
}

double ldv_scene_span_width(const ldv_scene *scene, const char *text, size_t length, ldv_font font)
{
    return scene->measure(scene->measure_context, text, length, font.bold) * font.size;
}

double ldv_scene_text_width(const ldv_scene *scene, const char *text, ldv_font font)
{
    return ldv_scene_span_width(scene, text, strlen(text), font);
}

static void add_text(ldv_scene *scene, ldv_item item, const char *text, ldv_font font,
                     ldv_color color)
{
    item.kind = LDV_ITEM_TEXT;
    item.text = ldv_arena_string(&scene->arena, text);
    item.font = font;
    item.paint = ldv_plain(color);
    if (*text)
        add(scene, item);
}

void ldv_scene_text(ldv_scene *scene, double x, double y, double align, const char *text,
                    ldv_font font, ldv_color color)
{
    double width = ldv_scene_text_width(scene, text, font);
    x = round((x - width * align) * 4) / 4;
    y = round(y); /* a baseline between pixels blurs */
    ldv_box box = {x, y - ASCENT * font.size, width, (ASCENT + DESCENT) * font.size};
    add_text(scene, (ldv_item){.box = box, .origin = ldv_point_at(x, y)}, text, font, color);
}

void ldv_scene_paragraph(ldv_scene *scene, double x, double y, double leading,
                         const ldv_paragraph *paragraph, ldv_font font, ldv_color color)
{
    size_t first = scene->items.count;
    for (size_t i = 0; i < paragraph->count; i++) {
        size_t next = scene->items.count;
        ldv_scene_text(scene, x, y + leading * (double)i, 0, paragraph->lines[i], font, color);
        if (next > first && scene->items.count > next)
            scene->items.items[next].line_break = paragraph->breaks[i];
    }
}

void ldv_scene_upward_text(ldv_scene *scene, double x, double y, const char *text, ldv_font font,
                           ldv_color color)
{
    double width = ldv_scene_text_width(scene, text, font);
    x = round(x);
    y = round(y + width / 2);
    ldv_box box = {x - ASCENT * font.size, y - width, (ASCENT + DESCENT) * font.size, width};
    add_text(scene, (ldv_item){.box = box, .origin = ldv_point_at(x, y), .upward = true}, text,
             font, color);
}

void ldv_scene_path(ldv_scene *scene, ldv_item_kind kind, const ldv_point *points, size_t count,
                    ldv_paint paint, double line_width)
{
    ldv_point *copy = count > 1 ? ldv_arena_array(&scene->arena, count, sizeof *copy) : NULL;
    if (!copy)
        return;
    ldv_point low = points[0], high = points[0];
    for (size_t i = 0; i < count; i++) {
        copy[i] = points[i];
        low = (ldv_point){LDV_MIN(low.x, copy[i].x), LDV_MIN(low.y, copy[i].y)};
        high = (ldv_point){LDV_MAX(high.x, copy[i].x), LDV_MAX(high.y, copy[i].y)};
    }
    add(scene, (ldv_item){.kind = kind,
                          .paint = paint,
                          .box = {low.x, low.y, high.x - low.x, high.y - low.y},
                          .points = copy,
                          .point_count = count,
                          .line_width = line_width});
}

void ldv_scene_line(ldv_scene *scene, double x0, double y0, double x1, double y1, ldv_paint paint,
                    double line_width)
{
    ldv_point ends[] = {ldv_point_at(x0, y0), ldv_point_at(x1, y1)};
    ldv_scene_path(scene, LDV_ITEM_LINE, ends, 2, paint, line_width);
}

void ldv_scene_box(ldv_scene *scene, ldv_item_kind kind, ldv_box box, ldv_paint paint)
{
    double right = box.x + box.width, bottom = box.y + box.height;
    ldv_point corners[] = {ldv_point_at(box.x, box.y), ldv_point_at(right, box.y),
                           ldv_point_at(right, bottom), ldv_point_at(box.x, bottom)};
    ldv_scene_path(scene, kind, corners, 4, paint, kind == LDV_ITEM_DOT ? 1.5 : 0.7);
}

void ldv_scene_free(ldv_scene *scene)
{
    free(scene->items.items);
    ldv_arena_free(&scene->arena);
}
