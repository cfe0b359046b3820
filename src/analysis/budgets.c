#include "analysis/budgets.h"

#include "base/error.h"
#include "core/job_text.h"

#include <math.h>
#include <string.h>

/* Lets a share that equals its budget pass, in spite of rounding. */
#define PERCENT_SLACK 1e-9

#define LONGER_NAMES "Run with a larger +RTS -L, such as -L200, or with -l and give the eventlog."

static bool passes(const ldv_budget *budget, int64_t bytes, double percent)
{
    return budget->is_percent ? percent <= budget->percent + PERCENT_SLACK : bytes <= budget->bytes;
}

static void measure_sum(const ldv_measure *measure, const bool *chosen, ldv_judgement *judgement)
{
    judgement->bytes = ldv_measure_peak_of(measure, chosen);
    judgement->percent = 0;
    for (size_t band = 0; band < measure->figures.band_count; band++)
        judgement->percent += chosen[band] ? 100 * measure->figures.bands[band].share : 0;
    judgement->percent = fmin(judgement->percent, 100);
}

static bool sum_passes(const ldv_measure *measure, const bool *chosen, const ldv_budget *budget)
{
    ldv_judgement sum;
    measure_sum(measure, chosen, &sum);
    return passes(budget, sum.bytes, sum.percent);
}

static bool can_judge_states(const ldv_judging *j)
{
    if (!ldv_is_biography(j->analysis))
        return ldv_fail(
            j->error, LDV_ERROR_NO_DATA, "Link the probe, and give the .ldv trace that it writes.",
            "a budget on void or drag cannot be judged: this is not a biographical profile");
    j->verdict->rests_on_waste = true;
    j->verdict->waste = j->analysis->waste;
    return j->analysis->waste.trusted ||
           ldv_fail(j->error, LDV_ERROR_NO_DATA, "The summary gives the likely cause.",
                    "a budget on void or drag cannot be judged: the invariants are broken, so they "
                    "are not trusted");
}

static bool fail_unobserved(const ldv_judging *j)
{
    return ldv_fail(j->error, LDV_ERROR_NO_DATA, "Limit the peak of this program instead.",
                    "a waste budget cannot be judged: %s of heap-time is arrays and other data "
                    "whose use cannot be seen, and that could exceed it",
                    ldv_percent(j->analysis->waste.unobserved).s);
}

/* `chosen` marks states. */
static bool measure_states(const ldv_judging *j, bool *chosen, ldv_judgement *judgement)
{
    const ldv_measure *census = &j->analysis->census;
    bool splits = false, has_waste = false;
    for (const ldv_state_pair *pair = ldv_state_pairs; pair < ldv_state_pairs + LDV_PAIR_COUNT;
         pair++) {
        splits |= chosen[pair->waste] != chosen[pair->rest];
        has_waste |= chosen[pair->waste];
    }
    if (splits && !can_judge_states(j))
        return false;
    measure_sum(census, chosen, judgement);
    if (!splits || !has_waste || !ldv_hides_waste(j->analysis) ||
        !passes(&judgement->budget, judgement->bytes, judgement->percent))
        return true;
    chosen[LDV_INHERENT_USE] = true;
    return sum_passes(census, chosen, &judgement->budget) || fail_unobserved(j);
}

static bool measure_waste(const ldv_judging *j, ldv_state_set states, ldv_judgement *judgement)
{
    bool chosen[LDV_STATE_COUNT];
    for (ldv_state state = 0; state < LDV_STATE_COUNT; state++)
        chosen[state] = ldv_state_is_in(state, states);
    return measure_states(j, chosen, judgement);
}

/* By owner, the bands may cover only some states, and so be waste themselves. */
static bool check_selected_states(const ldv_judging *j, const ldv_judgement *judgement)
{
    const ldv_analysis *analysis = j->analysis;
    ldv_state_set states = ldv_heap_states(analysis);
    if (states == LDV_ALL_STATES)
        return true;
    if (!can_judge_states(j))
        return false;
    if (!ldv_hides_waste(analysis) || !(states & LDV_VOID_AND_DRAG) ||
        ldv_state_is_in(LDV_INHERENT_USE, states) ||
        !passes(&judgement->budget, judgement->bytes, judgement->percent) ||
        judgement->budget.kind == LDV_BUDGET_GROWTH)
        return true;
    const ldv_band *unseen = &analysis->census.figures.bands[LDV_INHERENT_USE];
    double area = analysis->heap.figures.area;
    double percent = area + unseen->area > 0
                         ? (judgement->percent * area + 100 * unseen->area) / (area + unseen->area)
                         : 100;
    return passes(&judgement->budget, judgement->bytes + unseen->peak, percent) ||
           fail_unobserved(j);
}

/* False only if the pattern is tied to the start of a name, and this start rules it out. */
static bool may_match_rest(const char *pattern, const char *start, size_t length)
{
    if (*pattern != '^' || strchr(pattern, '|'))
        return true;
    size_t literal = strcspn(++pattern, "\\.[(){}*+?^$");
    if (literal > 0 && pattern[literal] && strchr("*?{", pattern[literal]))
        literal--;
    if (pattern[literal] == '$' && literal < length)
        return false;
    return strncmp(pattern, start, LDV_MIN(literal, length)) == 0;
}

/* Marks the bands that might match, were their names whole. True if there is one. */
static bool add_cut_names(const ldv_analysis *analysis, const char *pattern, bool *matched)
{
    const ldv_profile *profile = analysis->profile;
    const ldv_series *series = analysis->heap.series;
    size_t limit = ldv_job_name_limit(profile->info.job, profile->job_form);
    bool any = false;
    for (size_t band = 0; band < series->bands.count; band++) {
        const ldv_label *label = &series->bands.items[band];
        /* A retainer set is cut with no dots, and its number counts towards the limit. */
        bool is_set = analysis->kind == LDV_KIND_RETAINER;
        bool cut = is_set ? !label->parts && strlen(label->name) >= limit : ldv_label_is_cut(label);
        if (cut && !matched[band] &&
            may_match_rest(pattern, label->bare, strlen(label->bare) - (is_set ? 0 : 3)))
            any = matched[band] = true;
    }
    return any;
}

/* A cut name may be in the wrong group, unless all that is asked of it is a frame that it has
 * whole. */
static bool grouping_is_sure(const ldv_analysis *analysis, const ldv_judgement *judgement)
{
    const ldv_measure *census = &analysis->census;
    int64_t bytes = judgement->bytes;
    double percent = judgement->percent;
    for (size_t band = 0; analysis->regrouped.bands.count > 0 && band < census->figures.band_count;
         band++) {
        const ldv_label *label = &census->series->bands.items[band];
        bool by_function = analysis->grouping.by == ldv_grouping_get(LDV_BY_FUNCTION);
        if (!ldv_label_is_cut(label) || (by_function && strchr(label->bare, '/')))
            continue;
        bytes += LDV_MIN(census->figures.bands[band].peak, INT64_MAX - bytes);
        percent += 100 * census->figures.bands[band].share;
    }
    return passes(&judgement->budget, LDV_MIN(bytes, census->figures.peak), fmin(percent, 100));
}

static bool measure_bands(const ldv_judging *j, ldv_judgement *judgement)
{
    const ldv_analysis *analysis = j->analysis;
    const ldv_measure *shown = ldv_shows_heap(analysis) ? &analysis->heap : &analysis->shown;
    const ldv_budget *budget = &judgement->budget;
    bool *matched = ldv_arena_array(&j->verdict->arena, shown->figures.band_count, sizeof *matched);
    if (!matched)
        return ldv_fail_memory(j->error);
    if (!ldv_match_bands(budget->pattern, shown->series, false, matched, j->error))
        return false;
    size_t count = 0;
    for (size_t band = 0; band < shown->figures.band_count; band++)
        count += matched[band];
    if (count == 0)
        return ldv_fail(j->error, LDV_ERROR_NO_DATA, "The JSON summary lists the bands.",
                        "a band budget cannot be judged: \"%s\" matches no band", budget->pattern);
    if (ldv_shows_states(analysis))
        return measure_states(j, matched, judgement);
    if (!analysis->source->adds_up && (count > 1 || budget->is_percent))
        return ldv_fail(j->error, LDV_ERROR_NO_DATA, "Limit the size of one band at a time.",
                        "a band budget cannot be judged: these bands lie within one another, so "
                        "they have no sum and no share");
    measure_sum(shown, matched, judgement);
    bool doubts_cut_names = !j->gate->lenient && ldv_shows_heap(analysis) &&
                            passes(budget, judgement->bytes, judgement->percent);
    if (doubts_cut_names && add_cut_names(analysis, budget->pattern, matched) &&
        !sum_passes(shown, matched, budget))
        return ldv_fail(
            j->error, LDV_ERROR_NO_DATA, LONGER_NAMES,
            "a band budget cannot be judged: GHC has cut names that may match \"%s\", and with "
            "those bands it would be exceeded",
            budget->pattern);
    if (doubts_cut_names && !grouping_is_sure(analysis, judgement))
        return ldv_fail(j->error, LDV_ERROR_NO_DATA, LONGER_NAMES,
                        "a band budget cannot be judged: GHC has cut names that may belong to the "
                        "groups that match \"%s\"",
                        budget->pattern);
    return check_selected_states(j, judgement);
}

static bool measure_growth(ldv_judging *j, ldv_judgement *judgement)
{
    if (!(j->baseline = ldv_baseline_find(j->gate, j->analysis, j->error)))
        return false;
    bool of_heap = ldv_shows_heap(j->analysis);
    int64_t before = judgement->baseline = of_heap ? j->baseline->peak : j->baseline->heap_size;
    if (before < 0)
        return ldv_fail(j->error, LDV_ERROR_NO_DATA, "Make the baseline from a run like this one.",
                        "the baseline has no %s", of_heap ? "census" : "heap size");
    judgement->percent = before > 0 ? 100 * (double)(judgement->bytes - before) / (double)before
                         : judgement->bytes > 0 ? INFINITY
                                                : 0;
    return check_selected_states(j, judgement);
}

static bool count_findings(ldv_judging *j, ldv_judgement *judgement)
{
    const ldv_findings *findings = &j->analysis->findings;
    bool chosen[LDV_CODE_COUNT];
    ldv_read_codes(judgement->budget.pattern, chosen, NULL);
    const char *needs = NULL;
    bool could_show = false;
    judgement->budget.bytes = judgement->bytes = 0;
    for (ldv_code code = 0; code < LDV_CODE_COUNT; code++) {
        if (!chosen[code])
            continue;
        could_show |= findings->could_show[code];
        needs = ldv_codes[code].needs;
        j->wanted[code] = true;
        judgement->bytes += ldv_finding_with(findings, code) != NULL;
    }
    bool corrupt = j->analysis->profile->violations.count > 0;
    return could_show || ldv_fail(j->error, LDV_ERROR_NO_DATA,
                                  corrupt ? "The summary gives the likely cause." : needs,
                                  "the findings cannot be judged: %s profile could not show %s",
                                  corrupt ? "a corrupt" : "this", judgement->budget.pattern);
}

bool ldv_budget_is_valid(const ldv_budget *budget, ldv_error *error)
{
    bool has_pattern = budget->kind == LDV_BUDGET_BAND || budget->kind == LDV_BUDGET_FINDINGS;
    bool has_percent = budget->is_percent || budget->kind == LDV_BUDGET_GROWTH;
    const char *fault =
        budget->kind > LDV_BUDGET_FINDINGS      ? "a budget is of no known kind"
        : has_percent && isnan(budget->percent) ? "a budget's percentage is not a number"
        : budget->is_percent && budget->kind == LDV_BUDGET_PEAK ? "a budget on the peak is a size"
        : budget->is_percent && budget->kind == LDV_BUDGET_FINDINGS
            ? "a budget on findings has no percentage"
        : has_pattern && !budget->pattern ? "a budget on bands or findings needs a pattern"
                                          : NULL;
    if (fault)
        return ldv_fail(error, LDV_ERROR_ARGUMENT, NULL, "%s", fault);
    return budget->kind == LDV_BUDGET_FINDINGS
               ? ldv_read_codes(budget->pattern, (bool[LDV_CODE_COUNT]){0}, error)
               : !has_pattern || ldv_pattern_is_valid(budget->pattern, error);
}

static bool measure(ldv_judging *j, ldv_judgement *judgement)
{
    switch (judgement->budget.kind) {
    case LDV_BUDGET_WASTE:
        return measure_waste(j, LDV_VOID_AND_DRAG, judgement);
    case LDV_BUDGET_VOID:
        return measure_waste(j, LDV_ONLY_VOID, judgement);
    case LDV_BUDGET_DRAG:
        return measure_waste(j, LDV_ONLY_DRAG, judgement);
    case LDV_BUDGET_BAND:
        return measure_bands(j, judgement);
    case LDV_BUDGET_GROWTH:
        return measure_growth(j, judgement);
    case LDV_BUDGET_FINDINGS:
        return count_findings(j, judgement);
    default:
        return check_selected_states(j, judgement);
    }
}

bool ldv_judge(ldv_judging *j, const ldv_budget *budget, ldv_judgement *judgement)
{
    *judgement = (ldv_judgement){
        .budget = *budget, .bytes = ldv_source_size(j->analysis->source, &j->analysis->shown)};
    judgement->budget.pattern = ldv_arena_string(&j->verdict->arena, budget->pattern);
    judgement->budget.is_percent |= budget->kind == LDV_BUDGET_GROWTH;
    if (!ldv_budget_is_valid(budget, j->error))
        return false;
    if (budget->kind == LDV_BUDGET_GROWTH && !j->gate->baseline)
        return ldv_fail(j->error, LDV_ERROR_ARGUMENT, NULL, "a growth budget needs a baseline");
    if (j->verdict->arena.failed)
        return ldv_fail_memory(j->error);
    if (!measure(j, judgement))
        return false;
    judgement->passed = passes(&judgement->budget, judgement->bytes, judgement->percent);
    return true;
}
