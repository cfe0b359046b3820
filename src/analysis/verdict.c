#include "analysis/verdict.h"

#include "analysis/budgets.h"
#include "analysis/wording.h"
#include "base/error.h"

#include <stdlib.h>

enum {
    LONGEST_NAME = 120 /* bytes */
};

static void find_faults(const ldv_judging *j)
{
    const ldv_profile *profile = j->analysis->profile;
    const struct {
        bool found;
        ldv_warning fault;
    } tests[] = {
        {profile->violations.count > 0, {"invariants", "the invariants are broken"}},
        {!profile->info.complete, {"unfinished", "the run is unfinished"}},
        {profile->damaged, {"damaged", "part of the profile is lost"}},
        {ldv_shows_heap(j->analysis) && ldv_profile_has_warning(profile, "many-missing"),
         {"many-missing", "the eventlog lacks the MANY band, so its totals may be too low"}},
        {j->baseline && !(j->baseline->sound && j->baseline->whole),
         {"baseline", "the baseline is corrupt or unfinished"}},
    };
    for (size_t i = 0; i < LDV_COUNT(tests); i++)
        if (tests[i].found)
            j->verdict->faults[j->verdict->fault_count++] = tests[i].fault;
}

static const char *describe_growth(ldv_verdict *verdict, const ldv_peak_change *most)
{
    ldv_arena *arena = &verdict->arena;
    const char *name = ldv_quoted(arena, most->name, LONGEST_NAME);
    ldv_short after = ldv_quantity((double)most->after, &verdict->unit);
    /* The baseline may have the same data under a cut name, or an address. */
    if (most->before == 0)
        return ldv_arena_printf(
            arena, "%s reaches %s, and the baseline has nothing under that name.", name, after.s);
    return ldv_arena_printf(arena,
                            "%s grew the most since the baseline, from %s to %s at its peak.", name,
                            ldv_quantity((double)most->before, &verdict->unit).s, after.s);
}

/* The forbidden findings, and for any other budget that failed, what has grown. */
static void find_causes(const ldv_judging *j)
{
    ldv_verdict *verdict = j->verdict;
    bool over_limit = false;
    for (size_t i = 0; verdict->judgements && i < verdict->count; i++)
        over_limit |= !verdict->judgements[i].passed &&
                      verdict->judgements[i].budget.kind != LDV_BUDGET_FINDINGS;
    if (over_limit && j->baseline && ldv_shows_heap(j->analysis)) {
        ldv_peaks now = ldv_peaks_of(j->analysis, &verdict->arena);
        ldv_peak_change most =
            ldv_greatest_change(&j->baseline->peaks, &now, true, &verdict->arena);
        if (most.name)
            verdict->causes[verdict->cause_count++] = describe_growth(verdict, &most);
    }
    for (ldv_code code = 0; code < LDV_CODE_COUNT; code++) {
        const ldv_finding *finding = ldv_finding_with(&j->analysis->findings, code);
        if (finding && (j->wanted[code] || (over_limit && code <= LDV_FOUND_CONCENTRATED)))
            verdict->causes[verdict->cause_count++] =
                ldv_arena_printf(&verdict->arena, "[%s] %s", finding->code, finding->text);
    }
}

static bool reach_verdict(ldv_judging *j)
{
    ldv_verdict *verdict = j->verdict;
    const ldv_analysis *analysis = j->analysis;
    if (analysis->fell_back || analysis->shown.figures.censuses == 0)
        return ldv_fail(j->error, LDV_ERROR_NO_DATA, "Profile the heap, as with +RTS -hT or -hb.",
                        "nothing can be judged: there is no census");
    if (analysis->source->reading == LDV_COUNTS) {
        ldv_fail(j->error, LDV_ERROR_ARGUMENT, NULL, "budgets do not apply to the %s view",
                 analysis->source->name);
        return ldv_in_field(j->error, "view");
    }
    verdict->file = ldv_arena_string(&verdict->arena, analysis->profile->info.file);
    verdict->unit = analysis->value_unit;
    verdict->peak_name = ldv_shows_heap(analysis) ? "peak" : "heap size";
    verdict->terms = ldv_terms_of(analysis, &verdict->arena);
    verdict->lenient = j->gate->lenient;
    verdict->count = j->gate->budget_count;
    verdict->judgements = ldv_arena_array(&verdict->arena, verdict->count, sizeof(ldv_judgement));
    verdict->passed = true;
    for (size_t i = 0; verdict->judgements && i < verdict->count; i++) {
        if (!ldv_judge(j, &j->gate->budgets[i], &verdict->judgements[i]))
            return false;
        verdict->passed &= verdict->judgements[i].passed;
    }
    if (j->baseline) {
        verdict->baseline_file = ldv_arena_string(&verdict->arena, j->gate->baseline->file);
        verdict->baseline_run = ldv_arena_string(&verdict->arena, j->baseline->file);
    }
    find_causes(j);
    find_faults(j);
    verdict->passed &= verdict->lenient || verdict->fault_count == 0;
    return !verdict->arena.failed || ldv_fail_memory(j->error);
}

ldv_verdict *ldv_verdict_new(const ldv_analysis *analysis, const ldv_gate *gate, ldv_error *error)
{
    ldv_judging j = {analysis, gate, calloc(1, sizeof(ldv_verdict)), NULL, error, {false}};
    if (j.verdict ? reach_verdict(&j) : ldv_fail_memory(error))
        return j.verdict;
    ldv_verdict_free(j.verdict);
    return NULL;
}

ldv_verdict *ldv_verdict_new_unjudged(const char *name, const ldv_error *reason, ldv_error *error)
{
    ldv_verdict *verdict = calloc(1, sizeof *verdict);
    if (verdict) {
        verdict->file = ldv_arena_string(&verdict->arena, name);
        verdict->error = *reason;
        verdict->error.status = reason->status == LDV_OK ? LDV_ERROR_NO_DATA : reason->status;
    }
    if (verdict && !verdict->arena.failed)
        return verdict;
    ldv_verdict_free(verdict);
    ldv_fail_memory(error);
    return NULL;
}

const ldv_error *ldv_verdict_get_error(const ldv_verdict *verdict)
{
    return verdict->error.status != LDV_OK ? &verdict->error : NULL;
}

const char *ldv_verdict_get_baseline(const ldv_verdict *verdict)
{
    return verdict->baseline_run;
}

bool ldv_verdict_passed(const ldv_verdict *verdict)
{
    return verdict->passed;
}

const ldv_judgement *ldv_verdict_get_judgement(const ldv_verdict *verdict, size_t budget)
{
    return budget < verdict->count ? &verdict->judgements[budget] : NULL;
}

const char *ldv_verdict_get_cause(const ldv_verdict *verdict, size_t cause)
{
    return cause < verdict->cause_count ? verdict->causes[cause] : NULL;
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
