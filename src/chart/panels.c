#include "chart/panels.h"

#include "chart/bands.h"
#include "chart/markers.h"
#include "chart/ticks.h"
#include "chart/typeset.h"

#include <string.h>

static const ldv_font tick_font = {11.5, false};
static const ldv_font title_font = {12, false};
static const ldv_font peak_font = {11.5, true};
static const ldv_font heading_font = {13, true};

#define BELOW_PLOT 42.0 /* for the time axis */
#define HEADING_HEIGHT 24.0
#define PANEL_GAP 30.0
#define PEAK_ROOM 28.0
#define MOST_INTERVALS 24.0

/* A unit from a header may be long, so it stands once in the axis's title and not at each tick. */
static bool is_wordy(const ldv_unit *unit)
{
    return strlen(unit->suffix) > strlen("·era");
}

static ldv_unit tick_unit(const ldv_unit *unit)
{
    return is_wordy(unit)
               ? (ldv_unit){.kind = unit->kind == LDV_UNIT_PLAIN ? LDV_UNIT_COUNT : unit->kind}
               : *unit;
}

static const char *axis_title(ldv_scene *scene, const char *title, const ldv_unit *unit,
                              double room)
{
    if (is_wordy(unit))
        title = ldv_arena_printf(&scene->arena, "%s (%s)", title,
                                 unit->suffix + (unit->suffix[0] == ' '));
    return ldv_fit(scene, title, title_font, room);
}

static ldv_ticks value_ticks(const ldv_content *content, const ldv_axes *axes)
{
    bool whole = content->value_unit.kind != LDV_UNIT_PERCENT && !content->is_cumulative;
    ldv_unit unit = tick_unit(&content->value_unit);
    return ldv_ticks_choose(&unit, axes->low, axes->high, axes->value_intervals, whole);
}

static ldv_ticks time_ticks(const ldv_panel *panel, const ldv_axes *axes)
{
    ldv_unit unit = tick_unit(&panel->time_unit);
    return ldv_ticks_choose(&unit, axes->start, axes->end, axes->time_intervals,
                            panel->counts_eras);
}

static double widest_label(const ldv_scene *scene, const ldv_ticks *ticks, double low, double high)
{
    double widest = 0;
    for (int64_t i = ldv_ticks_first(ticks, low); i <= ldv_ticks_last(ticks, high); i++)
        widest = fmax(widest, ldv_scene_text_width(scene, ldv_ticks_label(ticks, i).s, tick_font));
    return widest;
}

/* `height` is the least that the plot will have. */
static void set_value_range(const ldv_content *content, ldv_axes *axes, double height)
{
    const ldv_drawing *drawing = content->panels[0].plot.drawing;
    double span = content->highest > 0 ? content->highest : 1;
    double room = (content->panels[0].marks_peak ? PEAK_ROOM : 8) * (drawing->is_centred ? 2 : 1);
    if (!content->is_cut && !drawing->is_share)
        span *= height / fmax(height - room, height / 3);
    axes->low = drawing->is_centred ? -span / 2 : 0;
    axes->high = axes->low + span;
    axes->value_intervals = fmin(fmax(height / 44, 3), MOST_INTERVALS);
}

static void set_time_range(const ldv_scene *scene, const ldv_panel *panel, ldv_axes *axes)
{
    axes->start = panel->start;
    axes->end = panel->plot.is_bar ? panel->start + 1 : panel->end;
    axes->time_intervals = fmin(fmax(axes->box.width / 64, 3), MOST_INTERVALS);
    for (; axes->time_intervals > 1; axes->time_intervals--) {
        ldv_ticks ticks = time_ticks(panel, axes);
        double spacing = ticks.step / (axes->end - axes->start) * axes->box.width;
        if (spacing >= widest_label(scene, &ticks, axes->start, axes->end) * 1.5 + 6)
            break;
    }
}

static void draw_value_axis(ldv_scene *scene, const ldv_content *content, const ldv_axes *axes,
                            bool labelled)
{
    const ldv_colors *colors = ldv_theme_colors(content->style.theme);
    ldv_ticks ticks = value_ticks(content, axes);
    ldv_point grid[2 * ((size_t)MOST_INTERVALS + 2)];
    size_t count = 0;
    for (int64_t i = ldv_ticks_first(&ticks, axes->low); i <= ldv_ticks_last(&ticks, axes->high);
         i++) {
        double y = ldv_crisp(ldv_axes_y(axes, (double)i * ticks.step) + 1e-6);
        grid[count++] = ldv_point_at(axes->box.x, y);
        grid[count++] = ldv_point_at(axes->box.x + axes->box.width, y);
        if (labelled)
            ldv_scene_text(scene, axes->box.x - 8, y + 3.5, 1, ldv_ticks_label(&ticks, i).s,
                           tick_font, colors->quiet);
    }
    ldv_scene_path(scene, LDV_ITEM_SEGMENTS, grid, count, ldv_plain(colors->grid), 1);
}

/* Centres a label on x, as far as the space beside the plot allows. */
static void draw_time_label(ldv_scene *scene, const ldv_box *box, double x, const char *label,
                            ldv_color color)
{
    double half = ldv_scene_text_width(scene, label, tick_font) / 2, beside = PANEL_GAP / 2 - 2;
    x = fmin(fmax(x, box->x - beside + half), box->x + box->width + beside - half);
    if (2 * half <= box->width)
        ldv_scene_text(scene, x, box->y + box->height + 19, 0.5, label, tick_font, color);
}

static void draw_time_axis(ldv_scene *scene, const ldv_panel *panel, const ldv_axes *axes,
                           const ldv_colors *colors)
{
    const ldv_box *box = &axes->box;
    double bottom = box->y + box->height, middle = box->x + box->width / 2;
    ldv_ticks ticks = time_ticks(panel, axes);
    ldv_point marks[2 * ((size_t)MOST_INTERVALS + 2)];
    size_t count = 0;
    if (panel->plot.is_bar)
        draw_time_label(scene, box, middle, ldv_quantity(panel->plot.times[0], &panel->time_unit).s,
                        colors->quiet);
    for (int64_t i = ldv_ticks_first(&ticks, axes->start);
         !panel->plot.is_bar && i <= ldv_ticks_last(&ticks, axes->end); i++) {
        double x =
            ldv_crisp(fmin(ldv_axes_x(axes, (double)i * ticks.step), box->x + box->width - 1));
        marks[count++] = ldv_point_at(x, bottom);
        marks[count++] = ldv_point_at(x, bottom + 5);
        draw_time_label(scene, box, x, ldv_ticks_label(&ticks, i).s, colors->quiet);
    }
    ldv_scene_path(scene, LDV_ITEM_SEGMENTS, marks, count, ldv_plain(colors->axis), 1);
    ldv_scene_line(scene, box->x, bottom + 0.5, box->x + box->width, bottom + 0.5,
                   ldv_plain(colors->axis), 1);
    ldv_scene_text(scene, middle, bottom + BELOW_PLOT - 4, 0.5,
                   axis_title(scene, panel->time_title, &panel->time_unit, box->width), title_font,
                   colors->quiet);
}

static void draw_peak(ldv_scene *scene, const ldv_content *content, const ldv_plot *plot,
                      const ldv_axes *axes)
{
    size_t best = 0;
    double peak = 0;
    for (size_t point = 0; point < plot->count; point++) {
        double value = !plot->drawing->stacks ? plot->values[point * plot->layer_count]
                                              : ldv_plot_total(plot, point);
        if (value > peak * (1 + 1e-12))
            peak = value, best = point;
    }
    const ldv_box *box = &axes->box;
    const ldv_colors *colors = ldv_theme_colors(content->style.theme);
    ldv_short label = ldv_short_printf("peak %s", ldv_quantity(peak, &content->value_unit).s);
    double half = ldv_scene_text_width(scene, label.s, peak_font) / 2 + 3;
    double x = plot->is_bar ? box->x + box->width / 2 : ldv_axes_x(axes, plot->times[best]);
    double y = ldv_axes_y(axes, plot->drawing->is_centred ? peak / 2 : peak);
    if (y - 20 < box->y || 2 * half > box->width)
        return;
    double centre = fmin(fmax(x, box->x + half), box->x + box->width - half);
    ldv_scene_box(scene, LDV_ITEM_AREA,
                  (ldv_box){round(centre - half), round(y - 20), round(2 * half), 15},
                  ldv_plain(colors->background));
    ldv_scene_text(scene, centre, y - 9, 0.5, label.s, peak_font, colors->text);
    ldv_scene_box(scene, LDV_ITEM_DOT, (ldv_box){x - 3.5, y - 3.5, 7, 7},
                  (ldv_paint){.color = colors->text, .ink = colors->background, .outlined = true});
}

static void draw_heading(ldv_scene *scene, const ldv_panel *panel, const ldv_box *box, double y,
                         const ldv_colors *colors)
{
    double used = ldv_scene_text_width(scene, panel->heading, heading_font) + 8;
    ldv_scene_text(scene, box->x, y, 0, panel->heading, heading_font, colors->text);
    ldv_scene_text(scene, box->x + used, y, 0,
                   ldv_fit(scene, panel->caption, title_font, box->width - used), title_font,
                   colors->quiet);
}

void ldv_draw_panels(ldv_scene *scene, const ldv_content *content, ldv_box box, double overhang)
{
    const ldv_colors *colors = ldv_theme_colors(content->style.theme);
    size_t count = content->panel_count;
    double top = box.y + (count > 1 ? HEADING_HEIGHT : 0), bottom = box.y + box.height - BELOW_PLOT;
    int most_lanes = bottom - top > 260 ? 3 : 1, lanes = 0;
    bool marked = content->panels[0].marker_count + content->panels[count - 1].marker_count > 0;
    ldv_axes model = {0};
    set_value_range(content, &model,
                    bottom - top - 6 - (marked ? most_lanes * LDV_LANE_HEIGHT : 0));
    ldv_ticks ticks = value_ticks(content, &model);
    double left = ceil(box.x + 28 + widest_label(scene, &ticks, model.low, model.high));
    double width = floor((box.x + box.width - left + PANEL_GAP) / (double)count - PANEL_GAP);

    ldv_axes axes[LDV_MAX_PANELS];
    ldv_flags flags[LDV_MAX_PANELS];
    for (size_t i = 0; i < count; i++) {
        ldv_axes *own = &axes[i];
        *own = model;
        own->box = (ldv_box){.x = left + (double)i * (width + PANEL_GAP), .width = width};
        set_time_range(scene, &content->panels[i], own);
        flags[i] = ldv_plan_markers(scene, &content->panels[i], own, own->box.x,
                                    own->box.x + width + overhang, most_lanes);
        lanes = LDV_MAX(lanes, flags[i].lanes);
    }
    top += 6 + lanes * LDV_LANE_HEIGHT;
    ldv_scene_upward_text(
        scene, box.x + 10, (top + bottom) / 2,
        axis_title(scene, content->value_title, &content->value_unit, bottom - top), title_font,
        colors->quiet);
    for (size_t i = 0; i < count; i++) {
        const ldv_panel *panel = &content->panels[i];
        axes[i].box.y = top;
        axes[i].box.height = bottom - top;
        if (panel->heading)
            draw_heading(scene, panel, &axes[i].box, box.y + 11, colors);
        draw_value_axis(scene, content, &axes[i], i == 0);
        ldv_draw_bands(scene, &panel->plot, &axes[i]);
        draw_time_axis(scene, panel, &axes[i], colors);
        ldv_draw_markers(scene, &flags[i], &axes[i], colors);
        if (panel->marks_peak)
            draw_peak(scene, content, &panel->plot, &axes[i]);
    }
}
