#include "analysis/analysis.h"

#include "base/error.h"

#include <math.h>
#include <stdlib.h>

static bool has_counter(const ldv_profile *profile, ldv_counter counter)
{
    return profile->counters[counter].times.count > 0;
}

static bool check_counter(const ldv_profile *profile, const ldv_source *source, ldv_error *error)
{
    if (has_counter(profile, source->counter))
        return true;
    if (profile->info.clock == LDV_CLOCK_MUTATOR)
        return ldv_fail(error, LDV_ERROR_NO_DATA, source->remedy, "the %s view needs an eventlog",
                        source->name);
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
    analysis->source = analysis->question.grouping        ? asked->grouped
                       : biography && asked->of_biography ? asked->of_biography
                                                          : asked;
    if (ldv_shows_owners(analysis) && !ldv_is_trace(analysis)) {
        ldv_fail(error, LDV_ERROR_NO_DATA,
                 "Link the probe, with `ghc -prof -fprof-auto -rtsopts Main.hs $(ldvplot "
                 "probe .)`; then `./Main +RTS -hb` writes Main.ldv.",
                 "a grouping needs a .ldv trace: this profile does not say who owns the waste");
        return ldv_in_field(error, "by");
    }
    if (!ldv_shows_heap(analysis))
        return check_counter(profile, asked, error);
    bool unprofiled =
        profile->info.kind == LDV_KIND_NONE && profile->info.complete && !profile->damaged;
    if (profile->heap.times.count == 0 && !unprofiled)
        return ldv_fail_as(error, &profile->no_census);
    if (ldv_shows_states(analysis) && !biography)
        return ldv_fail(error, LDV_ERROR_NO_DATA, "Profile with +RTS -hb.",
                        "the %s view needs a biographical profile", asked->name);
    if (unprofiled)
        fall_back(analysis);
    return true;
}

static bool fail_empty_window(const ldv_analysis *analysis, const ldv_series *series,
                              ldv_error *error)
{
    const ldv_unit *unit = &analysis->time_unit;
    ldv_fail(error, LDV_ERROR_NO_DATA, "Widen the window.",
             "nothing was measured in that window: the profile runs from %s to %s",
             ldv_quantity(series->times.items[0], unit).s,
             ldv_quantity(series->times.items[series->times.count - 1], unit).s);
    return ldv_in_field(error, analysis->question.selection.from ? "from" : "to");
}

static void measure_waste(ldv_analysis *analysis)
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
}

static bool attribute(ldv_analysis *analysis, ldv_attribution *to,
                      const ldv_grouping_info *grouping, ldv_state_set states)
{
    ldv_window window = analysis->census.window;
    if (!ldv_owners_build(&to->owners, analysis->profile, grouping, states, window) ||
        !ldv_measure_series(&to->measure, &to->owners.series, window, &analysis->arena))
        return false;
    for (size_t band = 0; band < to->measure.figures.band_count; band++)
        to->owners.list[band].band = &to->measure.figures.bands[band];
    to->ranked = ldv_measure_rank(&to->measure, LDV_SORT_AREA, &analysis->arena);
    return to->ranked != NULL;
}

static bool measure_heap(ldv_analysis *analysis, ldv_window window)
{
    const ldv_profile *profile = analysis->profile;
    const ldv_grouping_info *grouping = analysis->question.grouping;
    if (!ldv_measure_series(&analysis->census, &profile->heap, window, &analysis->arena))
        return false;
    if (ldv_is_biography(analysis))
        measure_waste(analysis);
    if (ldv_is_trace(analysis) &&
        !attribute(analysis, &analysis->culprits,
                   grouping ? grouping : ldv_grouping_get(LDV_BY_COST_CENTRE),
                   analysis->question.selection.states))
        return false;
    analysis->heap = grouping ? analysis->culprits.measure : analysis->census;
    analysis->kind = grouping ? grouping->kind : profile->info.kind;
    return true;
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
        labels[band] = ldv_label_of_text(source->bands[band].name);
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
    const ldv_series *series = of_heap ? &profile->heap : &profile->counters[source->counter];
    analysis->clock = of_heap ? profile->info.clock : LDV_CLOCK_ELAPSED;
    analysis->value_unit = of_heap ? profile->value_unit : (ldv_unit){.kind = source->unit};
    analysis->time_unit = of_heap ? profile->time_unit : (ldv_unit){.kind = LDV_UNIT_SECONDS};
    if (!ldv_selection_interval(&analysis->question.selection, profile,
                                analysis->clock == LDV_CLOCK_ERA, &analysis->interval, error))
        return false;
    if (series->times.count > 0 && ldv_window_of(series, analysis->interval).end == 0)
        return fail_empty_window(analysis, series, error);

    ldv_window window = analysis->clock == profile->info.clock
                            ? ldv_window_of(&profile->heap, analysis->interval)
                            : (ldv_window){0, profile->heap.times.count};
    if (!measure_heap(analysis, window))
        return ldv_fail_memory(error);
    analysis->shown = analysis->heap;
    return of_heap || ldv_measure_counter(analysis, source, &analysis->shown, &analysis->arena) ||
           ldv_fail_memory(error);
}

bool ldv_analysis_choose_columns(ldv_analysis *analysis, ldv_error *error)
{
    return ldv_columns_choose(&analysis->columns, &analysis->shown, analysis->source,
                              analysis->kind, &analysis->question.selection, &analysis->arena,
                              error);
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
    if (settle_source(analysis, error) && measure(analysis, error) &&
        ldv_analysis_choose_columns(analysis, error))
        return analysis;
    ldv_analysis_free(analysis);
    return NULL;
}

ldv_analysis *ldv_analysis_new(const ldv_profile *profile, const ldv_query *query, ldv_error *error)
{
    ldv_query asked = query ? *query : ldv_query_default();
    if (!ldv_query_is_valid(&asked, error))
        return NULL;
    ldv_question question = ldv_question_of(&asked);
    return ldv_analyse(profile, &question, ldv_view_get(asked.view)->drawing, error);
}

void ldv_analysis_free(ldv_analysis *analysis)
{
    if (!analysis)
        return;
    ldv_owners_free(&analysis->culprits.owners);
    ldv_arena_free(&analysis->arena);
    free(analysis);
}
