#include "chart/flame.h"

#include "chart/theme.h"
#include "chart/typeset.h"

#include <math.h>

#define USUAL_ROW 24.0
#define LOWEST_ROW 16.0 /* that has room for a label */
#define TALLEST_ROW 44.0
#define KEY_HEIGHT 26.0
#define HEADER_ROOM 110.0
#define NARROWEST_LABEL 30.0 /* that is worth cutting a name for */
#define PADDING 5.0

enum {
    USUAL_ROWS = 20,
    FEWEST_ROWS = 6
};

static const ldv_font label_font = {11.5, false};
static const ldv_font key_font = {11, false};

double ldv_flame_height(const ldv_flame *flame)
{
    return fmax((double)flame->rows * USUAL_ROW, fmin((double)flame->rows * TALLEST_ROW, 260)) +
           KEY_HEIGHT;
}

size_t ldv_flame_rows(double height, bool bare)
{
    double room = height - KEY_HEIGHT - 40 - (bare ? 0 : HEADER_ROOM);
    return height == 0 ? USUAL_ROWS : (size_t)fmin(fmax(room / (LOWEST_ROW + 2), FEWEST_ROWS), 200);
}

static ldv_color ink_on(ldv_color color)
{
    double light = 0.3 * (color >> 16) + 0.59 * (color >> 8 & 255) + 0.11 * (color & 255);
    return light < 125 ? 0xffffff : 0x14181e;
}

static void draw_label(ldv_scene *scene, const ldv_flame_box *frame, ldv_box box)
{
    double room = box.width - 2 * PADDING,
           y = round(box.y + box.height / 2 + label_font.size * 0.33);
    if (box.height < LOWEST_ROW - 1 || room <= 0)
        return;
    double name = ldv_scene_text_width(scene, frame->label, label_font);
    if (room < fmin(name, NARROWEST_LABEL))
        return;
    ldv_color ink = ink_on(frame->color);
    double note = ldv_scene_text_width(scene, frame->note, key_font);
    if (name + note + 10 <= room)
        ldv_scene_text(scene, box.x + PADDING + name + 8, y, 0, frame->note, key_font, ink);
    ldv_scene_text(scene, box.x + PADDING, y, 0,
                   ldv_fit_start(scene, frame->label, label_font, room), label_font, ink);
}

static void draw_key(ldv_scene *scene, const ldv_content *content, ldv_box box)
{
    const ldv_flame *flame = &content->flame;
    const ldv_colors *colors = ldv_theme_colors(content->style.theme);
    double y = box.y + box.height - 6, right = box.x + box.width;
    for (size_t i = flame->key_count; i-- > 0;) {
        ldv_scene_text(scene, right, y, 1, flame->key[i].label, key_font, colors->quiet);
        right -= ceil(ldv_scene_text_width(scene, flame->key[i].label, key_font)) + 16;
        ldv_scene_box(scene, LDV_ITEM_AREA, (ldv_box){right, y - 10, 11, 11},
                      ldv_theme_paint(content->style.theme, (ldv_fill){flame->key[i].color, 0}, 0));
        right -= 12;
    }
    ldv_scene_text(scene, box.x, y, 0,
                   ldv_fit_start(scene, flame->caption, key_font, right - box.x), key_font,
                   colors->quiet);
}

void ldv_draw_frames(ldv_scene *scene, const ldv_content *content, ldv_box box)
{
    const ldv_flame *flame = &content->flame;
    double base = box.y + box.height - KEY_HEIGHT;
    double row = fmin((base - box.y) / (double)flame->rows, TALLEST_ROW);
    for (const ldv_flame_box *frame = flame->boxes; frame < flame->boxes + flame->count; frame++) {
        double left = round(box.x + frame->start * box.width),
               right = round(box.x + frame->end * box.width);
        double top = round(base - (double)(frame->depth + 1) * row),
               bottom = round(base - (double)frame->depth * row);
        /* A gap on two sides sets a frame off from its neighbours. */
        ldv_box own = {left, top, fmax(right - left - 1, 1), fmax(bottom - top - 1, 1)};
        ldv_scene_box(scene, LDV_ITEM_AREA, own, ldv_plain(frame->color));
        draw_label(scene, frame, own);
    }
    draw_key(scene, content, box);
}
