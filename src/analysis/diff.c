#include "analysis/diff.h"

#include "analysis/baseline.h"
#include "base/error.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* So little of a size that it orders only the bands that changed alike. */
#define TIE_BREAK 1e-9

/* A change of less than this part of the peak cannot be seen in a chart. */
#define LEAST_CHANGE 0.001

/* The part of the peak by which a band must change to lead the headline. A sample has more noise.
 */
#define LEAST_LEAD 0.01
#define LEAST_SAMPLED_LEAD 0.05

/* Every program has a few closures of the runtime, which no map names. */
#define LEAST_UNNAMED 0.01

/* A summary's bands were summed as one census of their peaks, which gives no other figure. */
static bool restore_figures(ldv_analysis *side, const ldv_figures *saved, const uint32_t *map)
{
    ldv_figures *figures = &side->shown.figures;
    ldv_band *bands = ldv_arena_array(&side->arena, figures->band_count, sizeof *bands);
    for (size_t band = 0; bands && band < figures->band_count; band++) {
        bands[band] = figures->bands[band];
        bands[band].share = 0;
    }
    for (size_t band = 0; bands && band < saved->band_count; band++) {
        bands[map[band]].area += saved->bands[band].area;
        bands[map[band]].share += saved->bands[band].share;
    }
    figures->bands = bands;
    figures->peak = saved->peak;
    figures->area = saved->area;
    return bands != NULL;
}

static bool measure_side(ldv_diff *diff, int side, const ldv_baseline_run *saved,
                         const uint32_t *map)
{
    ldv_analysis *own = &diff->sides[side];
    return ldv_measure_series(&own->shown, &diff->series[side], own->shown.window, &own->arena) &&
           (!saved || side != LDV_BEFORE || restore_figures(own, &saved->figures, map));
}

/* What ranks a band of one run. */
typedef struct {
    int64_t size, peak;
    double mean, growth, stddev;
} traits;

/* Takes the place of the side's bands, which are freed. NULL if there is no memory. */
static traits *reduce_to_traits(ldv_analysis *side, ldv_arena *arena)
{
    const ldv_figures *figures = &side->shown.figures;
    double duration = figures->end - figures->start;
    traits *all = ldv_arena_array(arena, figures->band_count, sizeof *all);
    for (uint32_t i = 0; all && i < figures->band_count; i++) {
        const ldv_band *band = &figures->bands[i];
        double mean = duration > 0 ? band->area / duration : band->sum / (double)figures->censuses;
        all[i] = (traits){ldv_band_size(side, i), band->peak, mean, band->growth, band->stddev};
    }
    ldv_arena_free(&side->arena);
    side->shown.figures.bands = NULL;
    side->shown.before = side->shown.totals = NULL;
    return all;
}

/* Made-up figures for ranking the bands over both runs. The default order is by how much a band
 * changed, and then by its size. `by_change` puts the change in place of the peak too. */
static void join_traits(const ldv_diff *diff, traits *const runs[LDV_SIDES], bool by_change,
                        ldv_band *joint)
{
    for (size_t i = 0; i < diff->series[0].bands.count; i++) {
        const traits *a = &runs[LDV_BEFORE][i], *b = &runs[LDV_AFTER][i];
        joint[i] = (ldv_band){
            .name = diff->series[0].bands.items[i].name,
            .peak = by_change ? llabs(b->size - a->size) : LDV_MAX(a->peak, b->peak),
            .share = fabs(b->mean - a->mean) + (by_change ? 0
                                                          : (double)llabs(b->peak - a->peak) +
                                                                TIE_BREAK * fmax(a->mean, b->mean)),
            .growth = fmax(a->growth, b->growth),
            .stddev = fmax(a->stddev, b->stddev),
        };
    }
}

static bool rank_changes(ldv_diff *diff, const ldv_band *joint)
{
    size_t count = diff->series[0].bands.count;
    ldv_measure measure = {.figures = {.bands = joint, .band_count = count},
                           .series = &diff->series[0]};
    ldv_arena scratch = {0};
    const ldv_band **ranked = ldv_measure_rank(&measure, LDV_SORT_PEAK, &scratch);
    uint32_t *by_change = ranked ? ldv_arena_array(&diff->arena, count, sizeof *by_change) : NULL;
    for (size_t i = 0; by_change && i < count; i++)
        by_change[i] = (uint32_t)(ranked[i] - joint);
    ldv_arena_free(&scratch);
    diff->by_change = by_change;
    return by_change != NULL;
}

static bool differ_in_kind(const ldv_diff *diff)
{
    const ldv_analysis *before = &diff->sides[LDV_BEFORE];
    return before->kind != diff->sides[LDV_AFTER].kind && ldv_shows_heap(before);
}

static void forget_kind(ldv_analysis *analysis)
{
    analysis->kind = LDV_KIND_UNKNOWN;
    analysis->source = &ldv_source_census;
}

/* Where some bands have changed, those that have not are left to OTHER. */
static void drop_unchanged(const ldv_diff *diff, const ldv_source *source, ldv_band *joint)
{
    const ldv_analysis *before = &diff->sides[LDV_BEFORE];
    const ldv_selection *selection = &before->question.selection;
    if (source->bands || selection->sort != LDV_SORT_AREA || selection->bands == 0 ||
        selection->include || selection->exclude)
        return;
    double least = LEAST_CHANGE * (double)LDV_MAX(before->shown.figures.peak,
                                                  diff->sides[LDV_AFTER].shown.figures.peak);
    size_t count = diff->series[0].bands.count, changed = 0;
    for (size_t i = 0; i < count; i++)
        changed += joint[i].share >= least;
    for (size_t i = 0; changed > 0 && count > selection->bands && i < count; i++)
        joint[i].peak = joint[i].share >= least ? joint[i].peak : 0;
}

/* Selects once, on the joint figures, and has each side ask for exactly those bands. */
static bool select_jointly(ldv_diff *diff, ldv_band *bands, ldv_error *error)
{
    ldv_analysis *before = &diff->sides[LDV_BEFORE], *after = &diff->sides[LDV_AFTER];
    ldv_analysis joint = *before;
    if (differ_in_kind(diff))
        forget_kind(&joint);
    drop_unchanged(diff, joint.source, bands);
    joint.shown.figures.bands = bands;
    joint.arena = (ldv_arena){0};
    bool ok = ldv_analysis_choose_columns(&joint, error);
    const char **order = ldv_arena_array(&diff->arena, joint.columns.count, sizeof *order);
    size_t count = 0;
    for (; ok && order && count < joint.columns.count && joint.columns.list[count].band; count++)
        order[count] = joint.columns.list[count].band->name;
    ldv_arena_free(&joint.arena);
    before->question.selection.order = after->question.selection.order = order;
    before->question.selection.order_count = after->question.selection.order_count = count;
    return ok && (order || ldv_fail_memory(error));
}

/* Figures are most of a diff's memory. So that the joint ones are never held beside those of both
 * sides, the sides are measured for this alone, and again afterwards. */
static bool rank_and_select(ldv_diff *diff, const ldv_baseline_run *saved, const uint32_t *map,
                            ldv_error *error)
{
    ldv_arena scratch = {0};
    traits *runs[LDV_SIDES] = {NULL};
    bool ok = true;
    for (int side = 0; ok && side < LDV_SIDES; side++)
        ok = measure_side(diff, side, saved, map) &&
             (runs[side] = reduce_to_traits(&diff->sides[side], &scratch));
    ldv_band *joint =
        ok ? ldv_arena_array(&scratch, diff->series[0].bands.count, sizeof *joint) : NULL;
    if (joint)
        join_traits(diff, runs, true, joint);
    ok = joint && rank_changes(diff, joint);
    if (ok) {
        join_traits(diff, runs, false, joint);
        ok = select_jointly(diff, joint, error);
    } else {
        ldv_fail_memory(error);
    }
    ldv_arena_free(&scratch);
    return ok;
}

static const char *clock_words(const ldv_analysis *analysis, ldv_arena *arena)
{
    if (analysis->clock == LDV_CLOCK_ERA)
        return "eras";
    return analysis->time_unit.kind == LDV_UNIT_SECONDS
               ? ldv_arena_printf(arena, "%s time", ldv_clock_name(analysis->clock))
               : analysis->time_unit.suffix + 1;
}

static bool differ_in_basis(const ldv_analysis *before, const ldv_analysis *after)
{
    return ldv_shows_heap(before) && ldv_is_biography(before) && ldv_is_biography(after) &&
           before->waste.basis != after->waste.basis;
}

static double unnamed_share(const ldv_analysis *side)
{
    double share = 0;
    for (size_t i = 0; side->kind == LDV_KIND_INFO_TABLE && ldv_shows_heap(side) &&
                       i < side->shown.figures.band_count;
         i++)
        share += ldv_text_starts_with(side->shown.figures.bands[i].name, "0x")
                     ? side->shown.figures.bands[i].share
                     : 0;
    return fmin(share, 1);
}

static void compare_settings(ldv_diff *diff)
{
    ldv_analysis *before = &diff->sides[LDV_BEFORE], *after = &diff->sides[LDV_AFTER];
    ldv_arena *arena = &diff->arena;
    diff->same_clock =
        before->clock == after->clock && ldv_unit_equal(&before->time_unit, &after->time_unit);
    if (!diff->same_clock)
        diff->warnings[diff->warning_count++] = (ldv_warning){
            "different-clocks",
            ldv_arena_printf(arena,
                             "the runs are on different clocks (%s and %s), so only sizes and "
                             "shares are compared, not times or areas",
                             clock_words(before, arena), clock_words(after, arena))};
    double unnamed = fmax(unnamed_share(before), unnamed_share(after));
    if (unnamed >= LEAST_UNNAMED)
        diff->warnings[diff->warning_count++] = (ldv_warning){
            "unnamed-addresses",
            ldv_arena_printf(arena,
                             "up to %s of the heap is known only by its address, so those bands "
                             "match only if both runs are of one executable",
                             ldv_percent(unnamed).s)};
    diff->same_basis = !differ_in_basis(before, after);
    if (!diff->same_basis)
        diff->warnings[diff->warning_count++] = (ldv_warning){
            "different-bases", "one biography was observed by the probe and the other is GHC's own "
                               "count, so only their totals are compared, not their states"};
    if (!differ_in_kind(diff))
        return;
    diff->warnings[diff->warning_count++] = (ldv_warning){
        "different-kinds",
        ldv_arena_printf(arena,
                         "the profiles are of different kinds (%s and %s), so their bands may "
                         "not correspond",
                         ldv_kind_name(before->kind), ldv_kind_name(after->kind))};
    forget_kind(before);
    forget_kind(after);
}

static bool can_compare(const ldv_analysis *before, const ldv_analysis *after, ldv_error *error)
{
    const char *field = ldv_question_difference(&before->question, &after->question);
    if (!field && !before->fell_back && !after->fell_back && before->drawing != after->drawing)
        field = "view";
    if (field) {
        ldv_fail(error, LDV_ERROR_ARGUMENT, "Make both with one query.",
                 "the analyses were made with queries that differ in `%s`", field);
        return ldv_in_field(error, field);
    }
    if (((before->fell_back || after->fell_back) && before->source != after->source) ||
        before->shown.figures.censuses == 0 || after->shown.figures.censuses == 0)
        return ldv_fail(error, LDV_ERROR_NO_DATA,
                        "Two eventlogs can be compared by their memory view.",
                        "only one of the runs has a heap profile, or neither has");
    if (differ_in_basis(before, after) &&
        (ldv_heap_states(before) != LDV_ALL_STATES || ldv_heap_states(after) != LDV_ALL_STATES ||
         before->source->reading == LDV_AREAS))
        return ldv_fail(error, LDV_ERROR_NO_DATA, "Record both runs with the same probe.",
                        "one biography was observed by the probe and the other is GHC's own count, "
                        "so their void and drag cannot be compared");
    if (before->moment == LDV_ALL_ROWS &&
        (before->clock != after->clock ||
         (before->shown.figures.area > 0) != (after->shown.figures.area > 0)))
        return ldv_fail(error, LDV_ERROR_NO_DATA,
                        "Compare the runs at a moment, such as their peaks.",
                        "heap-time cannot be compared between runs on different clocks");
    if (ldv_heap_states(before) != ldv_heap_states(after))
        return ldv_fail(
            error, LDV_ERROR_NO_DATA, "Compare two traces, or two profiles that are not.",
            "grouped, one run gives only some states of its heap, and the other all of it");
    return ldv_unit_equal(&before->value_unit, &after->value_unit) ||
           ldv_fail(error, LDV_ERROR_NO_DATA, NULL,
                    "the runs measure their values in different units");
}

/* A biography's states name nobody, but a trace's owners do. */
static void find_lead(ldv_diff *diff, const ldv_baseline_run *saved)
{
    const ldv_analysis *before = &diff->sides[LDV_BEFORE], *after = &diff->sides[LDV_AFTER];
    if (!ldv_shows_heap(before) || before->kind == LDV_KIND_ERA || diff->series[0].bands.count == 0)
        return;
    uint32_t band = diff->by_change[0];
    diff->lead = (ldv_peak_change){diff->series[0].bands.items[band].name,
                                   ldv_diff_band(diff, LDV_BEFORE, band)->peak,
                                   ldv_diff_band(diff, LDV_AFTER, band)->peak};
    if (ldv_shows_states(before) || ldv_shows_states(after)) {
        ldv_peaks was = saved ? saved->peaks : ldv_peaks_of(before, &diff->arena),
                  is = ldv_peaks_of(after, &diff->arena);
        diff->lead = after->owners ? ldv_greatest_change(&was, &is, false, &diff->arena)
                                   : (ldv_peak_change){0};
    }
    double least = ldv_is_observed(after) ? LEAST_SAMPLED_LEAD : LEAST_LEAD;
    if ((double)llabs(diff->lead.after - diff->lead.before) <=
        least * (double)LDV_MAX(before->shown.figures.peak, after->shown.figures.peak))
        diff->lead.name = NULL;
}

static bool fill_diff(ldv_diff *diff, const ldv_analysis *const originals[LDV_SIDES],
                      const ldv_baseline_run *saved, ldv_error *error)
{
    uint32_t *maps[LDV_SIDES];
    if (!ldv_diff_match_bands(diff, originals, maps))
        return ldv_fail_memory(error);
    if (!rank_and_select(diff, saved, maps[LDV_BEFORE], error))
        return false;
    for (int side = 0; side < LDV_SIDES; side++)
        if (!measure_side(diff, side, saved, maps[LDV_BEFORE]))
            return ldv_fail_memory(error);
    find_lead(diff, saved);
    compare_settings(diff);
    return (!diff->arena.failed || ldv_fail_memory(error)) &&
           ldv_analysis_choose_columns(&diff->sides[LDV_BEFORE], error) &&
           ldv_analysis_choose_columns(&diff->sides[LDV_AFTER], error);
}

ldv_diff *ldv_compare(const ldv_analysis *before, const ldv_analysis *after,
                      const ldv_baseline_run *saved, ldv_error *error)
{
    if (!can_compare(before, after, error))
        return NULL;
    ldv_diff *diff = calloc(1, sizeof *diff);
    const ldv_analysis *const originals[LDV_SIDES] = {before, after};
    if (diff ? fill_diff(diff, originals, saved, error) : ldv_fail_memory(error))
        return diff;
    ldv_diff_free(diff);
    return NULL;
}

ldv_diff *ldv_diff_new(const ldv_analysis *before, const ldv_analysis *after, ldv_error *error)
{
    return ldv_compare(before, after, NULL, error);
}

void ldv_diff_free(ldv_diff *diff)
{
    if (!diff)
        return;
    diff->series[LDV_AFTER].bands.items = NULL;
    for (int side = 0; side < LDV_SIDES; side++) {
        ldv_arena_free(&diff->sides[side].arena);
        ldv_series_free(&diff->series[side]);
    }
    ldv_profile_free(diff->saved);
    ldv_arena_free(&diff->arena);
    free(diff);
}
