#include "analysis/analysis.h"

#include "analysis/eras.h"
#include "analysis/regroup.h"
#include "base/error.h"
#include "core/estimate.h"
#include "core/job_text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MOST_JITTER 0.25 /* of the censuses */

static bool has_counter(const ldv_profile *profile, ldv_counter counter)
{
    return profile->counters[counter].times.count > 0;
}

static bool fail_view_needs(const ldv_source *source, const char *need, const char *remedy,
                            ldv_error *error)
{
    ldv_fail(error, LDV_ERROR_NO_DATA, remedy, "the %s view needs %s", source->name, need);
    return ldv_in_field(error, "view");
}

static bool check_counter(const ldv_profile *profile, const ldv_source *source, ldv_error *error)
{
    if (has_counter(profile, source->counter))
        return true;
    if (!profile->is_eventlog)
        return fail_view_needs(source, "an eventlog", source->remedy, error);
    return ldv_fail(error, LDV_ERROR_NO_DATA, source->remedy, "this eventlog has no %s",
                    source->absence);
}

/* A run that asked for no heap profile shows the first counter that it has. */
static void fall_back(ldv_analysis *analysis)
{
    ldv_counter counter = 0;
    while (counter < LDV_COUNTER_COUNT && !has_counter(analysis->profile, counter))
        counter++;
    const ldv_view_info *view = ldv_view_of_counter(counter < LDV_COUNTER_COUNT ? counter : 0);
    analysis->source = view->source;
    analysis->drawing = view->drawing;
    analysis->fell_back = true;
}

/* Finds the source that answers the question for this profile, or says why none does. */
static bool settle_source(ldv_analysis *analysis, ldv_error *error)
{
    const ldv_profile *profile = analysis->profile;
    const ldv_source *asked = analysis->question.source;
    bool biography = profile->info.kind == LDV_KIND_BIOGRAPHY;
    ldv_settle_grouping(analysis);
    analysis->source = ldv_regroups(&analysis->grouping)  ? asked->grouped
                       : biography && asked->of_biography ? asked->of_biography
                                                          : asked;
    if (!ldv_shows_heap(analysis))
        return check_counter(profile, asked, error);
    bool unprofiled =
        profile->info.kind == LDV_KIND_NONE && profile->info.complete && !profile->damaged;
    if (profile->heap.times.count == 0 && !unprofiled)
        return ldv_fail_as(error, &profile->no_census);
    if (asked->reading == LDV_AREAS && !biography)
        return fail_view_needs(asked, "a biographical profile", "Profile with +RTS -hb.", error);
    if (unprofiled && (ldv_regroups(&analysis->grouping) || analysis->drawing->is_tree))
        return ldv_fail(error, LDV_ERROR_NO_DATA, "Run with +RTS -hT -l, or -hc -l.",
                        "this run asked for no heap profile");
    if (unprofiled)
        fall_back(analysis);
    return unprofiled || ldv_check_grouping(analysis, error);
}

static bool fail_empty_window(const ldv_analysis *analysis, const ldv_series *series,
                              const char *when, ldv_error *error)
{
    const ldv_unit *unit = &analysis->time_unit;
    ldv_fail(error, LDV_ERROR_NO_DATA, "Give a time within the run.",
             "nothing was measured %s: the profile runs from %s to %s", when,
             ldv_quantity(series->times.items[0], unit).s,
             ldv_quantity(series->times.items[series->times.count - 1], unit).s);
    return ldv_in_field(error, analysis->question.selection.from ? "from" : "to");
}

static bool measure_waste(ldv_analysis *analysis)
{
    ldv_waste *waste = &analysis->waste;
    bool wasted[LDV_STATE_COUNT];
    for (ldv_state state = 0; state < LDV_STATE_COUNT; state++) {
        const ldv_band *band = &analysis->census.figures.bands[state];
        wasted[state] = ldv_state_is_in(state, LDV_VOID_AND_DRAG);
        waste->area += wasted[state] ? band->area : 0;
        waste->share += wasted[state] ? band->share : 0;
    }
    waste->share = fmin(waste->share, 1);
    waste->peak = ldv_measure_peak_of(&analysis->census, wasted);
    waste->trusted = analysis->profile->violations.count == 0;
    waste->unobserved = analysis->census.figures.bands[LDV_INHERENT_USE].share;
    waste->basis = ldv_is_observed(analysis) ? LDV_BASIS_OBSERVED : LDV_BASIS_RUNTIME;
    return !ldv_is_observed(analysis) ||
           ldv_estimate_margin(analysis->profile->estimate, analysis->census.series,
                               analysis->census.window, &waste->margin);
}

static size_t count_stuck(const ldv_profile *profile, ldv_window window)
{
    if (!ldv_profile_has_warning(profile, "time-backwards"))
        return 0;
    const double *times = profile->heap.times.items;
    size_t stuck = 0;
    for (size_t row = window.first + 1; row < window.end; row++)
        stuck += times[row] == times[row - 1];
    return (double)stuck > MOST_JITTER * (double)(window.end - window.first) ? stuck : 0;
}

static bool measure_heap(ldv_analysis *analysis, ldv_window window, ldv_error *error)
{
    if (!ldv_measure_series(&analysis->census, &analysis->profile->heap, window,
                            &analysis->arena) ||
        (ldv_is_biography(analysis) && !measure_waste(analysis)))
        return ldv_fail_memory(error);
    analysis->stuck_censuses = count_stuck(analysis->profile, window);
    analysis->heap = analysis->census;
    analysis->kind = analysis->profile->info.kind;
    return ldv_regroup(analysis, error);
}

/* The censuses, or the counter that the view shows. */
static const ldv_series *source_series(const ldv_analysis *analysis)
{
    const ldv_profile *profile = analysis->profile;
    return ldv_shows_heap(analysis) ? &profile->heap
                                    : &profile->counters[analysis->source->counter];
}

/* The run ends where the source does. The other series are cut at the same times, so that the
 * figures of one report all describe one stretch of the run. */
static ldv_time_axis time_axis(const ldv_analysis *analysis)
{
    const ldv_series *series = source_series(analysis);
    size_t count = series->times.count;
    return (ldv_time_axis){analysis->profile, analysis->clock == LDV_CLOCK_ERA,
                           count > 0 ? series->times.items[count - 1] : 0};
}

/* A time or a marker stands for the nearest census. */
static bool choose_moment(ldv_analysis *analysis, ldv_error *error)
{
    const char *at = analysis->question.selection.at;
    const ldv_measure *shown = &analysis->shown;
    analysis->moment = !at || strcmp(at, "peak") == 0 ? shown->peak_row
                       : strcmp(at, "end") == 0       ? shown->window.end - 1
                                                      : LDV_ALL_ROWS;
    if (analysis->moment != LDV_ALL_ROWS || !at || strcmp(at, "all") == 0)
        return true;
    double time;
    ldv_time_axis axis = time_axis(analysis);
    if (!ldv_resolve_time(at, &axis, -INFINITY, &time, error))
        return ldv_in_field(error, "at");
    const double *times = shown->series->times.items;
    double slack = fmax(shown->figures.end - shown->figures.start, shown->figures.start) /
                   (double)shown->figures.censuses;
    if (time < fmax(analysis->interval.from, 0) ||
        time > fmin(shown->figures.end + slack, analysis->interval.to)) {
        fail_empty_window(analysis, &analysis->profile->heap, "at that moment", error);
        return ldv_in_field(error, "at");
    }
    analysis->moment = shown->window.first;
    for (size_t row = shown->window.first; row < shown->window.end; row++)
        if (fabs(times[row] - time) < fabs(times[analysis->moment] - time))
            analysis->moment = row;
    return true;
}

static bool choose_markers(ldv_analysis *analysis, ldv_error *error)
{
    const ldv_profile_info *info = &analysis->profile->info;
    analysis->markers = info->markers;
    analysis->marker_count = info->marker_count;
    if (!analysis->question.selection.markers)
        return true;
    ldv_marker *chosen = ldv_arena_array(&analysis->arena, info->marker_count, sizeof *chosen);
    ldv_pattern pattern;
    if (!(chosen || ldv_fail_memory(error)) ||
        !ldv_pattern_compile(&pattern, analysis->question.selection.markers, error))
        return false;
    analysis->markers = chosen;
    analysis->marker_count = 0;
    for (size_t i = 0; chosen && i < info->marker_count; i++)
        if (ldv_pattern_matches(&pattern, info->markers[i].text))
            chosen[analysis->marker_count++] = info->markers[i];
    return ldv_pattern_finish(&pattern, error);
}

bool ldv_measure_counter(const ldv_analysis *analysis, const ldv_source *source,
                         ldv_measure *measure, ldv_arena *arena)
{
    const ldv_series *counter = &analysis->profile->counters[source->counter];
    ldv_series *named = ldv_arena_array(arena, 1, sizeof *named);
    ldv_label *labels = ldv_arena_array(arena, counter->bands.count, sizeof *labels);
    if (!named || !labels)
        return false;
    for (size_t band = 0; band < counter->bands.count; band++)
        labels[band] = source->bands ? ldv_label_of_text(source->bands[band].name)
                                     : counter->bands.items[band];
    *named = *counter;
    named->bands.items = labels;
    ldv_window whole = {0, named->times.count};
    return ldv_measure_series(
        measure, named,
        analysis->clock == LDV_CLOCK_ERA ? whole : ldv_window_of(named, analysis->interval), arena);
}

static bool measure(ldv_analysis *analysis, ldv_error *error)
{
    const ldv_profile *profile = analysis->profile;
    const ldv_source *source = analysis->source;
    bool of_heap = ldv_shows_heap(analysis);
    const ldv_series *series = source_series(analysis);
    analysis->clock = of_heap ? profile->info.clock : LDV_CLOCK_ELAPSED;
    analysis->value_unit = of_heap ? profile->value_unit : (ldv_unit){.kind = source->unit};
    analysis->time_unit = of_heap ? profile->time_unit : (ldv_unit){.kind = LDV_UNIT_SECONDS};
    ldv_time_axis axis = time_axis(analysis);
    if (!ldv_selection_interval(&analysis->question.selection, &axis, &analysis->interval, error))
        return false;
    if (series->times.count > 0 && ldv_window_of(series, analysis->interval).end == 0)
        return fail_empty_window(analysis, series, "in that window", error);

    ldv_window window = analysis->clock == profile->info.clock
                            ? ldv_window_of(&profile->heap, analysis->interval)
                            : (ldv_window){0, profile->heap.times.count};
    if (!measure_heap(analysis, window, error))
        return false;
    analysis->shown = analysis->heap;
    return (of_heap ? ldv_merge_eras(analysis)
                    : ldv_measure_counter(analysis, source, &analysis->shown, &analysis->arena)) ||
           ldv_fail_memory(error);
}

bool ldv_analysis_choose_columns(ldv_analysis *analysis, ldv_error *error)
{
    return ldv_columns_choose(&analysis->columns, &analysis->shown, analysis->source,
                              analysis->kind, &analysis->question.selection, &analysis->arena,
                              error);
}

static bool describe_run(ldv_analysis *analysis, ldv_error *error)
{
    const ldv_profile *profile = analysis->profile;
    const char *job = profile->info.job;
    analysis->job = analysis->question.shows_arguments || profile->job_is_title
                        ? job
                        : ldv_job_without_arguments(job, profile->job_form, &analysis->arena);
    analysis->filter = profile->logged_filter && *profile->logged_filter
                           ? profile->logged_filter
                           : ldv_job_filter(job, profile->job_form, &analysis->arena);
    return !analysis->arena.failed || ldv_fail_memory(error);
}

ldv_analysis *ldv_analyse(const ldv_profile *profile, const ldv_question *question,
                          const ldv_drawing *drawing, ldv_error *error)
{
    ldv_analysis *analysis = malloc(sizeof *analysis);
    if (!analysis) {
        ldv_fail_memory(error);
        return NULL;
    }
    *analysis = (ldv_analysis){.profile = profile, .question = *question, .drawing = drawing};
    if (describe_run(analysis, error) && settle_source(analysis, error) &&
        measure(analysis, error) && choose_markers(analysis, error) &&
        choose_moment(analysis, error) && ldv_analysis_choose_columns(analysis, error))
        return analysis;
    ldv_analysis_free(analysis);
    return NULL;
}

void ldv_analysis_free(ldv_analysis *analysis)
{
    if (!analysis)
        return;
    ldv_series_free(&analysis->regrouped);
    ldv_series_free(&analysis->ranges);
    ldv_attributions_free(analysis->attributions);
    ldv_arena_free(&analysis->arena);
    free(analysis);
}
