#include "present/content.h"

#include "base/error.h"
#include "base/text.h"
#include "present/captions.h"
#include "present/flame.h"
#include "present/legend_rows.h"
#include "present/notices.h"
#include "present/paints.h"

#include <math.h>

enum {
    DEFAULT_WIDTH = 1000,
    DEFAULT_DIFF_WIDTH = 1200,
    MOST_BUCKETS = 1500
};

/* The plot has about 60% of the width, and a bucket is two pixels of it. */
#define BUCKETS_PER_PIXEL 0.3

/* The time axis grows by up to this part of itself to take in markers after the last census. */
#define MARKER_REACH 0.12

static bool check_style(const ldv_style *style, ldv_error *error)
{
    bool is_wrong = style && (style->width < 0 || style->height < 0 || !(style->scale >= 0) ||
                              style->y_max < 0 || style->theme > LDV_THEME_PRINT ||
                              !isfinite(style->at_least.value + style->at_least.duration));
    return !is_wrong ||
           ldv_fail(error, LDV_ERROR_ARGUMENT, NULL, "the style has a value that is out of range");
}

static bool check_run(const ldv_analysis *run, ldv_error *error)
{
    return run->shown.figures.censuses > 0 ||
           ldv_fail(error, LDV_ERROR_NO_DATA, "Run the program with +RTS -hT -l, or -hb -l.",
                    "nothing to draw: this eventlog has no heap profile and no GHC memory events");
}

static bool check_diff(const ldv_diff *diff, ldv_error *error)
{
    if (!ldv_diff_has_censuses(diff, error))
        return false;
    return diff->sides[LDV_BEFORE].source->reading != LDV_AREAS || diff->same_clock ||
           ldv_fail(error, LDV_ERROR_NO_DATA, "Give two .hp files, or two eventlogs.",
                    "cumulative areas cannot be compared between runs on different clocks");
}

bool ldv_can_draw(const ldv_analysis *run, const ldv_diff *diff, const ldv_style *style,
                  ldv_error *error)
{
    return check_style(style, error) && (diff ? check_diff(diff, error) : check_run(run, error));
}

static void adopt_style(ldv_content *content, const ldv_style *style, int width)
{
    *content = (ldv_content){.style = style ? *style : (ldv_style){0}};
    ldv_style *own = &content->style;
    own->width = own->width ? own->width : width;
    own->scale = own->scale > 0 ? own->scale : 1;
}

static void place_markers(ldv_panel *panel, const ldv_analysis *analysis)
{
    double reach =
        fmin(panel->end + (panel->end - panel->start) * MARKER_REACH, analysis->interval.to);
    for (size_t i = 0; i < analysis->marker_count && analysis->markers[i].time <= reach; i++) {
        if (analysis->markers[i].time < panel->start)
            continue;
        if (panel->marker_count++ == 0)
            panel->markers = &analysis->markers[i];
        panel->end = fmax(panel->end, analysis->markers[i].time);
    }
}

/* The origin's `layers` are NULL if there is no memory. */
static ldv_panel_origin add_panel(ldv_content *content, const ldv_analysis *analysis,
                                  const ldv_paint *paints, size_t buckets, double duration)
{
    ldv_panel *panel = &content->panels[content->panel_count++];
    *panel = (ldv_panel){
        .start = ldv_plot_start(analysis),
        .time_unit = analysis->time_unit,
        .counts_eras = analysis->clock == LDV_CLOCK_ERA,
        .time_title = ldv_caption_time_title(analysis),
        .marks_peak = !content->style.bare && analysis->columns.hidden == 0 &&
                      analysis->columns.peak > 0 && analysis->drawing->marks_peak &&
                      analysis->source->reading == LDV_LEVELS,
    };
    panel->end = fmax(analysis->shown.figures.end, panel->start + duration);
    /* A centred stack's bands have two edges each. */
    buckets = LDV_MAX(analysis->drawing->is_centred ? buckets / 2 : buckets, (size_t)16);
    const ldv_layer_origin *layers =
        paints ? ldv_plot_build(&panel->plot, analysis, paints, content->style.theme, buckets,
                                &content->arena)
               : NULL;
    bool wants_markers = !content->style.no_markers &&
                         (!content->style.bare || analysis->question.selection.markers);
    if (wants_markers && !panel->counts_eras && !panel->plot.is_bar)
        place_markers(panel, analysis);
    return (ldv_panel_origin){analysis, &panel->plot, layers};
}

static void set_value_axis(ldv_content *content, const ldv_analysis *analysis, double highest)
{
    bool is_share = analysis->drawing->is_share;
    content->is_cumulative = analysis->source->reading == LDV_AREAS;
    content->value_unit = content->is_cumulative
                              ? ldv_unit_product(&analysis->value_unit, &analysis->time_unit)
                              : analysis->value_unit;
    content->value_title = ldv_caption_value_title(analysis, &content->arena);
    if (is_share) {
        content->value_unit = (ldv_unit){.kind = LDV_UNIT_PERCENT};
        content->value_title =
            ldv_arena_printf(&content->arena, "share of %s", content->value_title);
    }
    content->is_cut = content->style.y_max > 0 && !is_share;
    content->highest = is_share          ? 1
                       : content->is_cut ? (double)content->style.y_max
                                         : fmax(highest, content->style.at_least.value);
    ldv_notices_of_view(content, analysis, highest);
}

static size_t buckets_for(const ldv_content *content)
{
    /* Outlines as close as that would run together. */
    double density = BUCKETS_PER_PIXEL * (content->style.theme == LDV_THEME_PRINT ? 0.5 : 1);
    return (size_t)fmin(content->style.width * density, MOST_BUCKETS);
}

static const char *title_or(ldv_content *content, const char *fallback)
{
    return content->style.title ? ldv_text_printable(&content->arena, content->style.title)
                                : fallback;
}

static const char *side_prefix(size_t side)
{
    return side == LDV_BEFORE ? "Before: " : "After: ";
}

static bool add_flame(ldv_content *content, const ldv_analysis *runs, size_t count,
                      ldv_error *error)
{
    for (size_t side = 0; side < count; side++)
        ldv_notices_of_run(content, &(ldv_panel_origin){.analysis = &runs[side]},
                           count > 1 ? side_prefix(side) : "");
    ldv_notices_of_filter(content, runs, "The figures cover only those.");
    return ldv_content_add_flame(content, runs, count) || ldv_fail_memory(error);
}

bool ldv_content_of_run(ldv_content *content, const ldv_analysis *analysis, const ldv_style *style,
                        ldv_error *error)
{
    adopt_style(content, style, DEFAULT_WIDTH);
    if (!check_style(style, error) || !check_run(analysis, error))
        return false;
    ldv_arena *arena = &content->arena;
    content->title = title_or(content, ldv_caption_title(analysis, arena));
    content->subtitle = ldv_caption_subtitle(analysis, arena);
    if (analysis->drawing->is_tree)
        return add_flame(content, analysis, 1, error);
    const ldv_paint *paints = ldv_paint_columns(content->style.theme, analysis, NULL, arena);
    ldv_panel_origin panel = add_panel(content, analysis, paints, buckets_for(content),
                                       content->style.at_least.duration);
    if (!panel.layers)
        return ldv_fail_memory(error);
    content->headline = ldv_caption_lead(analysis, arena);
    ldv_notices_of_run(content, &panel, "");
    set_value_axis(content, analysis, ldv_chart_extent(analysis).value);
    if (!content->style.no_legend)
        ldv_legend_rows_of_run(content, &panel);
    return !arena->failed || ldv_fail_memory(error);
}

static bool add_sides(ldv_content *content, const ldv_diff *diff,
                      ldv_panel_origin origins[LDV_SIDES])
{
    static const char *const names[] = {"Before", "After"};
    ldv_arena *arena = &content->arena;
    const ldv_analysis *sides = diff->sides;
    const ldv_paint *paints =
        ldv_paint_columns(content->style.theme, &sides[LDV_BEFORE], &sides[LDV_AFTER], arena);
    for (int side = 0; side < LDV_SIDES; side++) {
        origins[side] = add_panel(content, &sides[side], paints, buckets_for(content) / 2,
                                  content->style.at_least.duration);
        if (!origins[side].layers)
            return false;
        ldv_panel *panel = &content->panels[side];
        panel->heading = names[side];
        panel->caption = ldv_caption_file(sides[side].profile->info.file,
                                          sides[!side].profile->info.file, arena);
        ldv_notices_of_run(content, &origins[side], side_prefix((size_t)side));
    }
    ldv_panel *panels = content->panels;
    double span = fmax(panels[0].end - panels[0].start, panels[1].end - panels[1].start);
    for (int side = 0; diff->same_clock && side < LDV_SIDES; side++)
        panels[side].end = fmax(panels[side].end, panels[side].start + span);
    return true;
}

bool ldv_content_of_diff(ldv_content *content, const ldv_diff *diff, const ldv_style *style,
                         ldv_error *error)
{
    const ldv_analysis *before = &diff->sides[LDV_BEFORE], *after = &diff->sides[LDV_AFTER];
    adopt_style(content, style, DEFAULT_DIFF_WIDTH);
    if (!check_style(style, error) || !check_diff(diff, error))
        return false;
    ldv_arena *arena = &content->arena;
    content->title = title_or(content, ldv_caption_diff_title(diff, arena));
    content->subtitle = ldv_arena_printf(arena, "Two runs %s · %s",
                                         before->drawing->is_tree ? "in one tree"
                                         : diff->same_clock       ? "on one scale"
                                                                  : "on one scale of size",
                                         ldv_caption_diff_subtitle(diff, arena));
    ldv_notices_of_diff(content, diff);
    if (before->drawing->is_tree)
        return add_flame(content, diff->sides, LDV_SIDES, error);
    content->headline = ldv_caption_diff_headline(diff, arena);
    ldv_panel_origin panels[LDV_SIDES];
    if (!add_sides(content, diff, panels))
        return ldv_fail_memory(error);
    set_value_axis(content, before,
                   fmax(ldv_chart_extent(before).value, ldv_chart_extent(after).value));
    if (!content->style.no_legend)
        ldv_legend_rows_of_diff(content, diff, panels);
    return !arena->failed || ldv_fail_memory(error);
}

void ldv_content_free(ldv_content *content)
{
    ldv_arena_free(&content->arena);
}
