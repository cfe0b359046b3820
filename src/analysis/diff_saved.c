/* A diff from a saved summary. The summary stands in as a run with one census, of its bands' peaks.
 */
#include "analysis/baseline.h"
#include "analysis/diff.h"
#include "base/error.h"

#include <stdlib.h>
#include <string.h>

static ldv_kind kind_named(const char *name)
{
    ldv_kind kind = LDV_KIND_HOLDER;
    while (kind != LDV_KIND_UNKNOWN && strcmp(ldv_kind_name(kind), name) != 0)
        kind--;
    return kind;
}

static ldv_clock clock_named(const char *name, ldv_clock otherwise)
{
    static const ldv_clock clocks[] = {LDV_CLOCK_MUTATOR, LDV_CLOCK_ELAPSED, LDV_CLOCK_ERA};
    for (size_t i = 0; name && i < LDV_COUNT(clocks); i++)
        if (strcmp(ldv_clock_name(clocks[i]), name) == 0)
            return clocks[i];
    return otherwise;
}

static bool fill_profile(ldv_profile *profile, const ldv_baseline *baseline,
                         const ldv_baseline_run *run, const ldv_analysis *after)
{
    ldv_clock clock = clock_named(run->terms.clock, after->clock);
    bool is_biography = run->terms.basis && *run->terms.basis;
    profile->info =
        (ldv_profile_info){.file = baseline->file,
                           .job = run->job,
                           .date = "",
                           .runtime = "",
                           .clock = clock,
                           .kind = is_biography ? LDV_KIND_BIOGRAPHY : kind_named(run->kind),
                           .complete = run->whole,
                           .violation_count = !run->sound};
    profile->totals_wrong = !run->sound;
    profile->value_unit = after->value_unit;
    profile->time_unit =
        clock == after->clock
            ? after->time_unit
            : (ldv_unit){.kind = clock == LDV_CLOCK_ERA ? LDV_UNIT_PLAIN : LDV_UNIT_SECONDS};
    ldv_series_writer writer = {.series = &profile->heap};
    bool ok = true;
    for (uint32_t i = 0; ok && i < run->figures.band_count; i++) {
        const ldv_band *band = &run->figures.bands[i];
        ldv_label label = ldv_label_of_text(ldv_name_without_place(band, &profile->text));
        label.location = band->location;
        ok = LDV_PUSH(profile->heap.bands, label) && ldv_writer_sync(&writer);
        if (ok)
            *ldv_writer_value(&writer, i) =
                LDV_MIN(band->peak, INT64_MAX / (int64_t)run->figures.band_count);
    }
    ok = ok && ldv_writer_end_row(&writer, 0);
    ldv_writer_free(&writer);
    return ok && !profile->text.failed;
}

static ldv_diff *compare_with(ldv_profile *profile, const ldv_baseline_run *run,
                              const ldv_analysis *after, ldv_error *error)
{
    ldv_analysis before = *after;
    before.profile = profile;
    before.job = run->job;
    before.kind = kind_named(run->kind);
    before.waste = run->waste;
    before.stuck_censuses = 0;
    before.clock = profile->info.clock;
    before.time_unit = profile->time_unit;
    if (before.kind != after->kind)
        before.source = &ldv_source_census;
    if (!ldv_measure_series(&before.heap, &profile->heap, (ldv_window){0, 1}, &profile->text)) {
        ldv_fail_memory(error);
        return NULL;
    }
    before.census = before.shown = before.heap;
    return ldv_compare(&before, after, run, error);
}

static bool fail_no_censuses(ldv_error *error)
{
    return ldv_fail(error, LDV_ERROR_NO_DATA, "Give the profile that it was made from.",
                    "a summary has no censuses, so only the figures of its heap can be compared, "
                    "as text, Markdown or JSON");
}

static const ldv_baseline_run *find_run(const ldv_baseline *baseline, const ldv_analysis *after,
                                        ldv_error *error)
{
    if (!baseline->is_summary) {
        ldv_fail(error, LDV_ERROR_ARGUMENT, NULL, "this baseline is a profile, and not a summary");
        return NULL;
    }
    if (!ldv_shows_heap(after) || after->drawing->is_tree) {
        fail_no_censuses(error);
        return NULL;
    }
    const ldv_baseline_run *run =
        ldv_baseline_find(&(ldv_gate){.baseline = baseline}, after, error);
    if (!run || (run->peak >= 0 && run->figures.band_count > 0))
        return run;
    ldv_fail(error, LDV_ERROR_NO_DATA, "Save the summary of a heap profile.",
             "the summary has no bands");
    return NULL;
}

ldv_diff *ldv_diff_new_from_summary(const ldv_baseline *before, const ldv_analysis *after,
                                    ldv_error *error)
{
    const ldv_baseline_run *run = find_run(before, after, error);
    if (!run)
        return NULL;
    ldv_profile *profile = calloc(1, sizeof *profile);
    ldv_diff *diff = NULL;
    if (profile && fill_profile(profile, before, run, after))
        diff = compare_with(profile, run, after, error);
    else
        ldv_fail_memory(error);
    if (diff)
        diff->saved = profile;
    else
        ldv_profile_free(profile);
    return diff;
}

bool ldv_diff_has_censuses(const ldv_diff *diff, ldv_error *error)
{
    return !diff->saved || fail_no_censuses(error);
}
