#include "analysis/verdict.h"

#include "analysis/analysis.h"
#include "analysis/baseline.h"
#include "base/error.h"

#include <math.h>
#include <stdlib.h>

/* Lets a share that equals its budget pass, in spite of rounding. */
#define PERCENT_SLACK 1e-9

typedef struct {
    const ldv_analysis *analysis;
    const ldv_gate *gate;
    ldv_verdict *verdict;
    const ldv_baseline_run *baseline;
    ldv_error *error;
} judging;

static bool can_judge_waste(const judging *c)
{
    if (!ldv_is_biography(c->analysis))
        return ldv_fail(c->error, LDV_ERROR_NO_DATA, "Profile with +RTS -hb.",
                        "a waste budget cannot be judged: this is not a biographical profile");
    c->verdict->rests_on_waste = true;
    c->verdict->waste = c->analysis->waste;
    return c->analysis->waste.trusted ||
           ldv_fail(c->error, LDV_ERROR_NO_DATA, "The summary gives the likely cause.",
                    "a waste budget cannot be judged: the invariants are broken, so void and drag "
                    "are not trusted");
}

static bool measure_waste(const judging *c, ldv_judgement *judgement)
{
    if (!can_judge_waste(c))
        return false;
    ldv_budget_kind kind = judgement->budget.kind;
    const ldv_waste *waste = &c->analysis->waste;
    const ldv_band *band =
        &c->analysis->census.figures.bands[kind == LDV_BUDGET_VOID ? LDV_VOID : LDV_DRAG];
    judgement->bytes = kind == LDV_BUDGET_WASTE ? waste->peak : band->peak;
    judgement->percent = 100 * (kind == LDV_BUDGET_WASTE ? waste->share : band->share);
    return true;
}

/* True if a sum of these states takes one side of a pair without the other. */
static bool splits_a_pair(const bool *matched)
{
    bool splits = false;
    for (size_t i = 0; i < LDV_PAIR_COUNT; i++)
        splits |= matched[ldv_state_pairs[i].waste] != matched[ldv_state_pairs[i].rest];
    return splits;
}

static bool measure_bands(const judging *c, ldv_judgement *judgement)
{
    const ldv_measure *heap = &c->analysis->heap;
    const char *pattern = judgement->budget.pattern;
    bool *matched = ldv_arena_array(&c->verdict->arena, heap->figures.band_count, sizeof *matched);
    if (!matched)
        return ldv_fail_memory(c->error);
    if (!ldv_match_bands(pattern, heap->series, matched, c->error))
        return false;
    bool any = false;
    for (size_t band = 0; band < heap->figures.band_count; band++) {
        any |= matched[band];
        judgement->percent += matched[band] ? 100 * heap->figures.bands[band].share : 0;
    }
    if (!any)
        return ldv_fail(c->error, LDV_ERROR_NO_DATA, "The JSON summary lists the bands.",
                        "a band budget cannot be judged: \"%s\" matches no band", pattern);
    bool needs_split = ldv_is_biography(c->analysis) &&
                       (c->analysis->kind != LDV_KIND_BIOGRAPHY || splits_a_pair(matched));
    judgement->bytes = ldv_measure_peak_of(heap, matched);
    return !needs_split || can_judge_waste(c);
}

static bool measure_growth(judging *c, ldv_judgement *judgement)
{
    if (!c->gate->baseline)
        return ldv_fail(c->error, LDV_ERROR_ARGUMENT, NULL, "a growth budget needs a baseline");
    c->baseline = ldv_baseline_find(c->gate->baseline, c->verdict->file, c->error);
    if (!c->baseline)
        return false;
    int64_t before = judgement->baseline = c->baseline->peak;
    judgement->budget.is_percent = true;
    judgement->percent = before > 0 ? 100 * (double)(judgement->bytes - before) / (double)before
                         : judgement->bytes > 0 ? INFINITY
                                                : 0;
    return true;
}

static bool judge(judging *c, const ldv_budget *budget, ldv_judgement *judgement)
{
    *judgement = (ldv_judgement){.budget = *budget, .bytes = c->analysis->heap.figures.peak};
    judgement->budget.pattern = ldv_arena_string(&c->verdict->arena, budget->pattern);
    bool ok;
    if (budget->kind == LDV_BUDGET_BAND)
        ok = measure_bands(c, judgement);
    else if (budget->kind != LDV_BUDGET_PEAK && budget->kind != LDV_BUDGET_GROWTH)
        ok = measure_waste(c, judgement);
    else if (ldv_shows_owners(c->analysis) && !can_judge_waste(c))
        ok = false; /* by owner, the peak is itself waste */
    else if (budget->kind == LDV_BUDGET_GROWTH)
        ok = measure_growth(c, judgement);
    else
        ok = !budget->is_percent ||
             ldv_fail(c->error, LDV_ERROR_ARGUMENT, NULL, "a budget on the peak is a size");
    judgement->passed = judgement->budget.is_percent
                            ? judgement->percent <= budget->percent + PERCENT_SLACK
                            : judgement->bytes <= budget->bytes;
    return ok;
}

static void find_faults(const judging *c)
{
    const ldv_profile *profile = c->analysis->profile;
    const struct {
        bool found;
        ldv_warning fault;
    } tests[] = {
        {profile->violations.count > 0, {"invariants", "the invariants are broken"}},
        {!profile->info.complete, {"unfinished", "the run is unfinished"}},
        {profile->damaged, {"damaged", "part of the profile is lost"}},
        {c->baseline && !(c->baseline->sound && c->baseline->whole),
         {"baseline", "the baseline is corrupt or unfinished"}},
    };
    for (size_t i = 0; i < LDV_COUNT(tests); i++)
        if (tests[i].found)
            c->verdict->faults[c->verdict->fault_count++] = tests[i].fault;
}

static bool reach_verdict(judging *c)
{
    ldv_verdict *verdict = c->verdict;
    if (c->analysis->heap.figures.censuses == 0)
        return ldv_fail(c->error, LDV_ERROR_NO_DATA, "Profile the heap, as with +RTS -hT or -hb.",
                        "nothing can be judged: there is no census");
    verdict->file = ldv_arena_string(&verdict->arena, c->analysis->profile->info.file);
    verdict->unit = c->analysis->profile->value_unit;
    verdict->lenient = c->gate->lenient;
    verdict->count = c->gate->budget_count;
    verdict->judgements = ldv_arena_array(&verdict->arena, verdict->count, sizeof(ldv_judgement));
    verdict->passed = true;
    for (size_t i = 0; verdict->judgements && i < verdict->count; i++) {
        if (!judge(c, &c->gate->budgets[i], &verdict->judgements[i]))
            return false;
        verdict->passed &= verdict->judgements[i].passed;
    }
    find_faults(c);
    verdict->passed &= verdict->lenient || verdict->fault_count == 0;
    return !verdict->arena.failed || ldv_fail_memory(c->error);
}

ldv_verdict *ldv_verdict_new(const ldv_analysis *analysis, const ldv_gate *gate, ldv_error *error)
{
    judging c = {analysis, gate, calloc(1, sizeof(ldv_verdict)), NULL, error};
    if (c.verdict ? reach_verdict(&c) : ldv_fail_memory(error))
        return c.verdict;
    ldv_verdict_free(c.verdict);
    return NULL;
}

bool ldv_verdict_passed(const ldv_verdict *verdict)
{
    return verdict->passed;
}

const ldv_judgement *ldv_verdict_get_judgement(const ldv_verdict *verdict, size_t budget)
{
    return budget < verdict->count ? &verdict->judgements[budget] : NULL;
}

const ldv_warning *ldv_verdict_get_fault(const ldv_verdict *verdict, size_t fault)
{
    return fault < verdict->fault_count ? &verdict->faults[fault] : NULL;
}

void ldv_verdict_free(ldv_verdict *verdict)
{
    if (verdict)
        ldv_arena_free(&verdict->arena);
    free(verdict);
}
