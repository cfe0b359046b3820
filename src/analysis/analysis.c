#include "analysis/analysis.h"

#include "base/error.h"

#include <math.h>
#include <stdlib.h>

/* Refuses a view that the input cannot give, or falls back to one that it can. */
static bool settle_view(ldv_analysis *analysis, ldv_error *error)
{
    const ldv_profile *profile = analysis->profile;
    ldv_query *query = &analysis->query;
    bool eventlog = profile->info.clock != LDV_CLOCK_MUTATOR;
    if (query->by != LDV_BY_STATE && !profile->deaths)
        return ldv_fail(error, LDV_ERROR_NO_DATA,
                        "Link the probe, with `ghc -prof -fprof-auto -rtsopts Main.hs $(ldvplot "
                        "probe .)`; then `./Main +RTS -hb` writes Main.ldv.",
                        "--by needs a .ldv trace: this profile does not say who owns the waste");
    if (query->view == LDV_VIEW_MEMORY && profile->memory.times.count == 0)
        return ldv_fail(error, LDV_ERROR_NO_DATA, "Run with +RTS -l, and give the .eventlog file.",
                        eventlog ? "this eventlog has no garbage-collection events"
                                 : "the memory view needs an eventlog");
    if (query->view == LDV_VIEW_SPARKS && profile->sparks.times.count == 0)
        return ldv_fail(error, LDV_ERROR_NO_DATA,
                        "Link with -threaded, run with +RTS -l, and give the .eventlog file.",
                        eventlog ? "this eventlog has no spark counters"
                                 : "the sparks view needs an eventlog");
    if (!ldv_view_is_of_heap(query->view))
        return true;
    bool unprofiled =
        profile->info.kind == LDV_KIND_NONE && profile->info.complete && !profile->damaged;
    if (profile->heap.times.count == 0 && !unprofiled)
        return ldv_fail_as(error, &profile->no_census);
    if (query->view == LDV_VIEW_WASTE && profile->info.kind != LDV_KIND_BIOGRAPHY)
        return ldv_fail(error, LDV_ERROR_NO_DATA, "Profile with +RTS -hb.",
                        "the waste view needs a biographical profile");
    if (unprofiled) {
        bool only_sparks = profile->memory.times.count == 0 && profile->sparks.times.count > 0;
        query->view = only_sparks ? LDV_VIEW_SPARKS : LDV_VIEW_MEMORY;
        analysis->fell_back = true;
    }
    return true;
}

static bool fail_empty_window(const ldv_series *series, const ldv_unit *unit, ldv_error *error)
{
    return ldv_fail(error, LDV_ERROR_NO_DATA, "Widen --from and --to.",
                    "nothing was measured in that window: the profile runs from %s to %s",
                    ldv_quantity(series->times.items[0], unit).s,
                    ldv_quantity(series->times.items[series->times.count - 1], unit).s);
}

static void measure_waste(ldv_analysis *analysis)
{
    static const bool wasted[LDV_STATE_COUNT] = {[LDV_VOID] = true, [LDV_DRAG] = true};
    const ldv_band *bands = analysis->own.figures.bands;
    analysis->waste = (ldv_waste){
        .area = bands[LDV_VOID].area + bands[LDV_DRAG].area,
        .share = fmin(bands[LDV_VOID].share + bands[LDV_DRAG].share, 1),
        .peak = ldv_measure_peak_of(&analysis->own, wasted),
        .trusted = analysis->profile->violations.count == 0,
    };
}

static bool measure_heap(ldv_analysis *analysis, ldv_window window)
{
    static const ldv_kind kinds[] = {
        [LDV_BY_COST_CENTRE] = LDV_KIND_COST_CENTRE,
        [LDV_BY_MODULE] = LDV_KIND_MODULE,
        [LDV_BY_TYPE] = LDV_KIND_TYPE,
        [LDV_BY_DESCRIPTION] = LDV_KIND_DESCRIPTION,
    };
    const ldv_profile *profile = analysis->profile;
    const ldv_query *query = &analysis->query;
    ldv_culprits *culprits = &analysis->culprits;
    if (!ldv_measure_series(&analysis->own, &profile->heap, window, &analysis->arena))
        return false;
    if (ldv_is_biography(analysis))
        measure_waste(analysis);
    if (ldv_is_trace(analysis) &&
        !(ldv_owners_build(&culprits->owners, profile, query->by, query->only, window) &&
          ldv_measure_series(&culprits->measure, &culprits->owners.series, window,
                             &analysis->arena)))
        return false;
    bool by_owner = query->by != LDV_BY_STATE;
    analysis->heap = by_owner ? culprits->measure : analysis->own;
    analysis->kind = by_owner ? kinds[query->by] : profile->info.kind;
    return true;
}

bool ldv_measure_counters(const ldv_analysis *analysis, const ldv_series *series,
                          ldv_measure *measure, ldv_arena *arena)
{
    ldv_window whole = {0, series->times.count};
    return ldv_measure_series(
        measure, series,
        analysis->clock == LDV_CLOCK_ERA ? whole : ldv_window_of(series, analysis->interval),
        arena);
}

void ldv_spark_totals(const ldv_measure *sparks, int64_t totals[LDV_SPARK_BANDS])
{
    for (uint32_t band = 0; band < LDV_SPARK_BANDS; band++)
        totals[band] = sparks->figures.bands[band].last -
                       (band == LDV_SPARK_POOL ? 0 : ldv_measure_before(sparks, band));
}

int64_t ldv_headline_peak(const ldv_analysis *analysis)
{
    const ldv_figures *figures = &analysis->shown.figures;
    if (ldv_view_is_of_heap(analysis->query.view) || figures->censuses == 0)
        return figures->peak;
    if (analysis->query.view == LDV_VIEW_MEMORY)
        return figures->bands[LDV_MEMORY_HEAP].peak;
    int64_t totals[LDV_SPARK_BANDS];
    ldv_spark_totals(&analysis->shown, totals);
    return ldv_sparks_attempted(totals);
}

static bool measure(ldv_analysis *analysis, ldv_error *error)
{
    const ldv_profile *profile = analysis->profile;
    ldv_view view = analysis->query.view;
    bool of_heap = ldv_view_is_of_heap(view);
    const ldv_series *series = of_heap                   ? &profile->heap
                               : view == LDV_VIEW_MEMORY ? &profile->memory
                                                         : &profile->sparks;
    ldv_unit counted = {.kind = view == LDV_VIEW_MEMORY ? LDV_UNIT_BYTES : LDV_UNIT_COUNT};
    analysis->clock = of_heap ? profile->info.clock : LDV_CLOCK_ELAPSED;
    analysis->value_unit = of_heap ? profile->value_unit : counted;
    analysis->time_unit = of_heap ? profile->time_unit : (ldv_unit){.kind = LDV_UNIT_SECONDS};
    if (!ldv_query_interval(&analysis->query, profile, analysis->clock == LDV_CLOCK_ERA,
                            &analysis->interval, error))
        return false;
    if (series->times.count > 0 && ldv_window_of(series, analysis->interval).end == 0)
        return fail_empty_window(series, &analysis->time_unit, error);

    ldv_window window = analysis->clock == profile->info.clock
                            ? ldv_window_of(&profile->heap, analysis->interval)
                            : (ldv_window){0, profile->heap.times.count};
    if (!measure_heap(analysis, window))
        return ldv_fail_memory(error);
    analysis->shown = analysis->heap;
    return of_heap || ldv_measure_counters(analysis, series, &analysis->shown, &analysis->arena) ||
           ldv_fail_memory(error);
}

bool ldv_analysis_select(ldv_analysis *analysis, ldv_error *error)
{
    ldv_view view = analysis->query.view;
    ldv_band_set set = view == LDV_VIEW_MEMORY                ? LDV_BANDS_MEMORY
                       : view == LDV_VIEW_SPARKS              ? LDV_BANDS_SPARKS
                       : analysis->kind == LDV_KIND_ERA       ? LDV_BANDS_ERAS
                       : analysis->kind != LDV_KIND_BIOGRAPHY ? LDV_BANDS_RANKED
                       : view == LDV_VIEW_WASTE               ? LDV_BANDS_WASTE
                                                              : LDV_BANDS_STATES;
    return ldv_select(&analysis->selection, &analysis->shown, &analysis->query, set,
                      &analysis->arena, error);
}

ldv_analysis *ldv_analysis_new(const ldv_profile *profile, const ldv_query *query, ldv_error *error)
{
    ldv_analysis *analysis = calloc(1, sizeof *analysis);
    if (!analysis) {
        ldv_fail_memory(error);
        return NULL;
    }
    analysis->profile = profile;
    analysis->query = query ? *query : ldv_query_default();
    if (ldv_query_is_valid(&analysis->query, error) && settle_view(analysis, error) &&
        measure(analysis, error) && ldv_analysis_select(analysis, error))
        return analysis;
    ldv_analysis_free(analysis);
    return NULL;
}

void ldv_analysis_free(ldv_analysis *analysis)
{
    if (!analysis)
        return;
    ldv_owners_free(&analysis->culprits.owners);
    ldv_arena_free(&analysis->arena);
    free(analysis);
}

const ldv_figures *ldv_analysis_get_figures(const ldv_analysis *analysis)
{
    return &analysis->heap.figures;
}

const ldv_waste *ldv_analysis_get_waste(const ldv_analysis *analysis)
{
    return ldv_is_biography(analysis) ? &analysis->waste : NULL;
}

const char *ldv_analysis_get_column(const ldv_analysis *analysis, size_t column)
{
    return column < analysis->selection.count ? analysis->selection.columns[column].label : NULL;
}
