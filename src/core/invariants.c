#include "core/invariants.h"

#include "base/error.h"
#include "base/text.h"
#include "core/totals.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    ldv_profile *profile;
    ldv_series_writer writer;
    size_t row;
    bool failed;
} checker;

static void assert_at_most(checker *check, const char *rule, int64_t left, int64_t right,
                           ldv_state waste)
{
    if (left <= right)
        return;
    double time = check->profile->heap.times.items[check->row];
    ldv_violation violation = {check->row + 1, time, rule, left, right, waste};
    check->profile->totals_wrong |= waste == LDV_STATE_COUNT;
    check->failed |= !LDV_PUSH(check->profile->violations, violation);
}

static void check_biography_row(checker *check, const int64_t *values)
{
    for (size_t i = 0; i < LDV_PAIR_COUNT; i++) {
        const ldv_state_pair *p = &ldv_state_pairs[i];
        int64_t waste = values[p->waste], measured = waste + values[p->rest];
        assert_at_most(check, p->lower_rule, 0, waste, p->waste);
        assert_at_most(check, p->upper_rule, waste, measured, p->waste);
        check->profile->totals_wrong |= measured < 0;
        measured = LDV_MAX(measured, 0);
        waste = LDV_MIN(LDV_MAX(waste, 0), measured);
        *ldv_writer_value(&check->writer, p->waste) = waste;
        *ldv_writer_value(&check->writer, p->rest) = measured - waste;
    }
    assert_at_most(check, "0 <= inherent", 0, values[LDV_INHERENT_USE], LDV_STATE_COUNT);
    *ldv_writer_value(&check->writer, LDV_INHERENT_USE) = LDV_MAX(values[LDV_INHERENT_USE], 0);
}

/* A 32-bit runtime wraps at 2^32, where a negative count looks like a real 4 GiB. The sign is a
 * heap that is small or just over 4 GiB, and never in between. */
typedef struct {
    bool small, between, wrapped;
} wrap_evidence;

static void weigh_wrap(wrap_evidence *evidence, const int64_t *values)
{
    const int64_t gib = (int64_t)1 << 30;
    bool wrapped = false;
    int64_t largest = 0;
    for (size_t i = 0; i < LDV_PAIR_COUNT; i++) {
        const ldv_state_pair *pair = &ldv_state_pairs[i];
        int64_t rest = values[pair->rest], sum = rest + values[pair->waste];
        wrapped |= rest > 3 * gib && rest < 4 * gib && sum >= 4 * gib && sum < 5 * gib;
        largest = LDV_MAX(largest, sum);
    }
    evidence->wrapped |= wrapped;
    evidence->small |= largest < gib;
    evidence->between |= largest >= gib && !wrapped;
}

/* GHC counts what it cannot track as in inherent use, pinned blocks among it. */
static ldv_state state_of_band(ldv_profile *profile, const char *label)
{
    ldv_state state = ldv_state_named(label);
    if (state != LDV_STATE_COUNT)
        return state;
    ldv_profile_warn(profile, "extra-band",
                     "the band %s is not a state of a biography, and is counted as INHERENT_USE",
                     ldv_text_shorten(&profile->text, ldv_text_valid(&profile->text, label), 60));
    return LDV_INHERENT_USE;
}

static void check_biography(checker *check)
{
    const ldv_series *raw = &check->profile->heap;
    ldv_state *states = calloc(raw->bands.count, sizeof *states);
    if (!states) {
        check->failed = true;
        return;
    }
    for (size_t band = 0; band < raw->bands.count; band++)
        states[band] = state_of_band(check->profile, raw->bands.items[band].name);
    int64_t values[LDV_STATE_COUNT] = {0};
    wrap_evidence evidence = {0};
    ldv_change_reader reader = ldv_series_read(raw);
    for (; check->row < raw->times.count && !check->failed; check->row++) {
        while (ldv_next_change(&reader))
            ldv_apply(&values[states[reader.band]], reader.difference);
        check_biography_row(check, values);
        weigh_wrap(&evidence, values);
        check->failed |= !ldv_writer_end_row(&check->writer, raw->times.items[check->row]);
    }
    free(states);
    if (evidence.wrapped && evidence.small && !evidence.between)
        ldv_profile_warn(check->profile, "wrap-32",
                         "LAG or USE jumps to just under 4 GiB; from a 32-bit runtime that is a "
                         "negative count, and these figures are then wrong");
}

/* One violation for each era with a negative value, which gives the sum of those values. */
static void check_signs(checker *check)
{
    const ldv_series *raw = &check->profile->heap;
    int64_t *values = calloc(raw->bands.count, sizeof *values), below_zero = 0;
    ldv_change_reader reader = ldv_series_read(raw);
    check->failed |= !values;
    for (; check->row < raw->times.count && !check->failed; check->row++) {
        while (ldv_next_change(&reader)) {
            int64_t *value = &values[reader.band];
            ldv_apply(&below_zero, 0 - (uint64_t)LDV_MIN(*value, 0));
            ldv_apply(value, reader.difference);
            ldv_apply(&below_zero, (uint64_t)LDV_MIN(*value, 0));
            *ldv_writer_value(&check->writer, reader.band) = LDV_MAX(*value, 0);
        }
        assert_at_most(check, "0 <= value", 0, below_zero, LDV_STATE_COUNT);
        check->failed |= !ldv_writer_end_row(&check->writer, raw->times.items[check->row]);
    }
    free(values);
}

static bool rewrite_heap(ldv_profile *profile, bool biography)
{
    ldv_series sound = {0};
    checker check = {.profile = profile, .writer = {.series = &sound, .carries = true}};
    size_t bands = biography ? LDV_STATE_COUNT : profile->heap.bands.count;
    for (size_t band = 0; band < bands; band++) {
        ldv_label label =
            biography ? ldv_label_of_text(ldv_states[band].name) : profile->heap.bands.items[band];
        check.failed |= !LDV_PUSH(sound.bands, label);
    }
    check.failed |= !ldv_writer_sync(&check.writer);
    (biography ? check_biography : check_signs)(&check);
    ldv_writer_free(&check.writer);
    ldv_series_free(&profile->heap);
    profile->heap = sound;
    return !check.failed;
}

static bool counts_deaths(const ldv_profile *profile)
{
    return profile->info.kind == LDV_KIND_BIOGRAPHY || profile->flags.by_biography;
}

/* These collectors can miscount by too little to break an invariant. */
static void warn_of_collector(ldv_profile *profile)
{
    if (profile->flags.nonmoving)
        ldv_profile_warn(profile, "nonmoving-gc",
                         "under the non-moving collector GHC counts a large object many times, so "
                         "arrays and stacks may be too large; profile with +RTS --copying-gc");
    else if (profile->flags.compacts && counts_deaths(profile))
        ldv_profile_warn(profile, "compacting-gc",
                         "under the compacting collector GHC counts live closures as dead, so "
                         "void and drag may be too large; profile without +RTS -c");
}

bool ldv_enforce_invariants(ldv_profile *profile, bool has_negative)
{
    bool biography = profile->info.kind == LDV_KIND_BIOGRAPHY;
    if (((biography || has_negative) && !rewrite_heap(profile, biography)) ||
        !ldv_check_totals(profile))
        return false;
    if (profile->violations.count == 0)
        warn_of_collector(profile);
    return true;
}

size_t ldv_broken_eras(const ldv_profile *profile)
{
    const ldv_violation *violations = profile->violations.items;
    size_t eras = 0;
    for (size_t i = 0; i < profile->violations.count; i++)
        eras += i == 0 || violations[i].era != violations[i - 1].era;
    return eras;
}

const char *ldv_violations_effect(const ldv_profile *profile)
{
    if (profile->overcounted && profile->flags.sweeps)
        return "The sweeping collector counts dead data too, so all sizes are too large.";
    if (profile->overcounted)
        return "Large objects can be counted many times, so the sizes cannot be trusted.";
    if (profile->totals_wrong)
        return "Negative values are drawn as 0, so the totals cannot be trusted.";
    return "Void and drag may be overstated throughout.";
}

#define COMPACTION(flag)                                                                           \
    "The compacting collector, which +RTS " flag                                                   \
    " turns on, makes GHC count live closures as dead. Profile again without " flag "."
#define REPEATS                                                                                    \
    "GHC counts each large object, such as an array or a stack, once for each of that "            \
    "collector's allocators. Profile again with +RTS --copying-gc."
#define NURSERY                                                                                    \
    "GHC before 8.10 counts deaths in the nursery that the census never saw. Profile again with "  \
    "GHC 8.10 or later"

static const char *likely_cause(const ldv_profile *profile)
{
    const ldv_job_flags *flags = &profile->flags;
    bool known = ldv_text_starts_with(profile->info.runtime, "GHC-");
    bool old = ldv_profile_is_before_ghc_8_10(profile);
    if (profile->overcounted && flags->sweeps)
        return "The sweeping collector, which +RTS -w turns on, leaves dead closures where GHC "
               "counts them as live. Profile again without -w.";
    if (profile->overcounted && flags->nonmoving)
        return "Under the non-moving collector, " REPEATS;
    if (profile->overcounted)
        return "Look for -w or --nonmoving-gc in GHCRTS and -with-rtsopts. The usual cause is the "
               "non-moving collector: " REPEATS;
    if (!counts_deaths(profile))
        return "A negative value counts as 0. GHC writes one only under a -hb filter.";
    if (flags->compacts)
        return COMPACTION("-c");
    if (flags->limits_heap && !old)
        return COMPACTION("-M");
    if (known && !old)
        return "The usual cause is the compacting collector: look for -c, -w or -M in GHCRTS and "
               "-with-rtsopts, and profile again without it.";
    return known ? NURSERY "." : NURSERY ", and without the compacting collector (-c, -w, -M).";
}

static const char *what_is_left(const ldv_profile *profile)
{
    if (profile->totals_wrong)
        return "the totals cannot be trusted";
    /* An eventlog's job lacks the flags that came from GHCRTS and -with-rtsopts. */
    if (profile->job_form == LDV_JOB_AS_TYPED && !profile->flags.compacts)
        return "void and drag are wrong, and so are the totals if the run had +RTS -w";
    return "the totals are right, but void and drag are not";
}

bool ldv_profile_is_sound(const ldv_profile *profile, ldv_error *error)
{
    if (profile->violations.count == 0)
        return true;
    const ldv_violation *first = &profile->violations.items[0];
    const char *what = profile->overcounted             ? "the heap is miscounted"
                       : first->pair == LDV_STATE_COUNT ? "a value is negative"
                                                        : "invariants are broken";
    return ldv_fail(error, LDV_ERROR_INPUT, likely_cause(profile),
                    "%s in %zu of %zu eras, first in era %zu, where %s fails (%" PRId64
                    " > %" PRId64 "); %s",
                    what, ldv_broken_eras(profile), profile->heap.times.count, first->era,
                    first->rule, first->left, first->right, what_is_left(profile));
}
