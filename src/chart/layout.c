#include "chart/layout.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "chart/flame.h"
#include "chart/legend.h"
#include "chart/panels.h"
#include "chart/theme.h"
#include "chart/typeset.h"

#include <math.h>

static const ldv_font title_font = {18, true};
static const ldv_font subtitle_font = {12, false};
static const ldv_font headline_font = {14.5, false};
static const ldv_font notice_font = {12, false};

#define MARGIN 24.0
#define LEGEND_GAP 30.0
#define DEFAULT_HEIGHT 560.0
#define TALLEST_DEFAULT 1600.0

/* A chart with less room than this is laid out larger, and scaled down. */
#define LEAST_WIDTH 440.0
#define LEAST_PLOT_HEIGHT 200.0
#define LEAST_LEGEND_HEIGHT 130.0

/* In a narrower chart, the legend goes below the plot. */
#define WIDTH_FOR_SIDE_LEGEND 640.0

static double leading_of(ldv_font font)
{
    return round(font.size * 1.3);
}

/* Returns the y below the last line. */
static double draw_paragraph(ldv_scene *scene, const ldv_paragraph *paragraph, double x, double y,
                             ldv_font font, ldv_color color)
{
    ldv_scene_paragraph(scene, x, y + font.size, leading_of(font), paragraph, font, color);
    return y + leading_of(font) * (double)paragraph->count;
}

static double draw_notice(ldv_scene *scene, const ldv_notice *notice, double y,
                          const ldv_colors *colors)
{
    double width = scene->width - 2 * MARGIN;
    ldv_paragraph text = ldv_wrap(scene, notice->text, notice_font, width - 22, LDV_MAX_LINES);
    ldv_box box = {MARGIN, y, width, leading_of(notice_font) * (double)text.count + 10};
    ldv_scene_box(scene, LDV_ITEM_AREA, box,
                  ldv_plain(notice->is_alarm ? colors->alarm_background : colors->note_background));
    box.width = 3;
    ldv_scene_box(scene, LDV_ITEM_AREA, box,
                  ldv_plain(notice->is_alarm ? colors->alarm : colors->axis));
    draw_paragraph(scene, &text, MARGIN + 12, y + 5, notice_font,
                   notice->is_alarm ? colors->alarm : colors->text);
    return y + box.height;
}

/* Returns the y at which the rest of the chart starts. */
static double draw_header(ldv_scene *scene, const ldv_content *content)
{
    const ldv_colors *colors = ldv_theme_colors(content->style.theme);
    double width = scene->width - 2 * MARGIN, y = MARGIN - 6;
    if (content->style.bare)
        return y;
    ldv_paragraph text = ldv_wrap(scene, content->title, title_font, width, 2);
    if (*content->title)
        y = draw_paragraph(scene, &text, MARGIN, y, title_font, colors->text) + 2;
    text = ldv_wrap(scene, content->subtitle, subtitle_font, width, 2);
    y = draw_paragraph(scene, &text, MARGIN, y, subtitle_font, colors->quiet) + 7;
    text = ldv_wrap(scene, content->headline, headline_font, width, 2);
    y = draw_paragraph(scene, &text, MARGIN, y, headline_font, colors->text) + 2;
    for (size_t i = 0; i < content->notice_count; i++)
        y = draw_notice(scene, &content->notices[i], y + 7, colors);
    return y + 16;
}

static double width_for(const ldv_content *content, double one_panel)
{
    return one_panel * (content->panel_count > 1 ? 1.4 : 1);
}

static bool legend_is_below(const ldv_scene *scene, const ldv_content *content)
{
    return content->table_count > 0 &&
           scene->width < width_for(content, WIDTH_FOR_SIDE_LEGEND) - 0.5;
}

/* This does not depend on the names, so they never squeeze the plot, and like charts line up. */
static double legend_width(const ldv_scene *scene, const ldv_content *content)
{
    if (content->table_count == 0)
        return 0;
    if (legend_is_below(scene, content))
        return floor(scene->width - 2 * MARGIN);
    double figures = content->panel_count > 1 ? 70 : content->is_cumulative ? 14 : 0;
    return floor(figures +
                 (content->has_own_names ? 256 : fmin(fmax(scene->width * 0.29, 240), 520)));
}

/* Sets the scene's size and scale. `header` is the header's height at the present width. */
static bool settle_size(ldv_scene *scene, const ldv_content *content, double header)
{
    const ldv_style *style = &content->style;
    bool below = legend_is_below(scene, content);
    double height = style->height * scene->width / style->width;
    double least_beside = header + LEAST_PLOT_HEIGHT + MARGIN;
    double least = least_beside + (below ? LEAST_LEGEND_HEIGHT : 0);
    if (style->height == 0 && content->flame.boxes) {
        height = least = header + ldv_flame_height(&content->flame) + MARGIN;
    } else if (style->height == 0) {
        double legend =
            content->table_count == 0
                ? 0
                : ldv_legend_height(scene, content, legend_width(scene, content), !below);
        double wanted =
            header + legend + MARGIN + (below ? fmax(1.4 * LEAST_PLOT_HEIGHT, 1.25 * legend) : 0);
        height = fmax(fmin(fmax(wanted, DEFAULT_HEIGHT), TALLEST_DEFAULT), least);
    }
    double zoom_beside =
        fmax(least_beside / height, width_for(content, WIDTH_FOR_SIDE_LEGEND) / scene->width);
    double zoom = fmax(fmin(least / height, zoom_beside), 1);
    scene->width *= zoom;
    scene->height = height * zoom;
    scene->scale = style->scale * style->width / scene->width;
    return zoom > 1;
}

static void draw_body(ldv_scene *scene, const ldv_content *content, double top)
{
    ldv_box plots = {MARGIN, top, floor(scene->width - 2 * MARGIN),
                     floor(scene->height - top - MARGIN + 8)};
    if (content->flame.boxes) {
        ldv_draw_frames(scene, content, plots);
        return;
    }
    ldv_box legend = plots;
    legend.width = legend_width(scene, content);
    if (legend_is_below(scene, content)) {
        legend.height = floor(fmin(ldv_legend_height(scene, content, legend.width, false),
                                   plots.height - fmax(LEAST_PLOT_HEIGHT, plots.height * 0.55)));
        plots.height -= legend.height;
        legend.y += plots.height + 8;
        legend.height -= 8;
    } else if (content->table_count > 0) {
        plots.width -= legend.width + LEGEND_GAP;
        legend.x += plots.width + LEGEND_GAP;
    }
    ldv_draw_panels(scene, content, plots, MARGIN - 6);
    if (content->table_count > 0)
        ldv_draw_legend(scene, content, legend);
}

static bool check_size(double width, double height, ldv_error *error)
{
    if (width >= LDV_MAX_PIXELS + 0.5 || height >= LDV_MAX_PIXELS + 0.5)
        return ldv_fail(error, LDV_ERROR_LIMIT, "Use a smaller size or scale.",
                        "the chart is over the limit of 16,384 pixels a side");
    return (width >= 0.5 && height >= 0.5) ||
           ldv_fail(error, LDV_ERROR_ARGUMENT, NULL, "the chart is under one pixel a side");
}

bool ldv_lay_out(ldv_scene *scene, const ldv_content *content, ldv_error *error)
{
    const ldv_style *style = &content->style;
    scene->background = ldv_theme_colors(style->theme)->background;
    scene->width = fmax(style->width, width_for(content, LEAST_WIDTH));
    double top = draw_header(scene, content);
    if (settle_size(scene, content, top)) {
        scene->items.count = 0;
        top = draw_header(scene, content);
    }
    if (!check_size(scene->width * scene->scale, scene->height * scene->scale, error))
        return false;
    draw_body(scene, content, top);

    ldv_arena *arena = &scene->arena;
    scene->title = ldv_arena_string(arena, ldv_text_shorten(arena, content->title, 1000));
    scene->description = ldv_arena_printf(arena, "%s. %s.", content->headline,
                                          ldv_text_shorten(arena, content->subtitle, 1000));
    return !arena->failed || ldv_fail_memory(error);
}
