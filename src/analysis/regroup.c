#include "analysis/regroup.h"

#include "base/error.h"
#include "core/deaths.h"
#include "core/grouper.h"

void ldv_settle_grouping(ldv_analysis *analysis)
{
    const ldv_question *question = &analysis->question;
    ldv_grouping_rule *rule = &analysis->grouping;
    *rule = question->grouping;
    analysis->states = question->selection.states;
    if (!rule->by && ldv_is_trace(analysis) && (ldv_regroups(rule) || analysis->drawing->is_tree)) {
        rule->by = ldv_grouping_get(LDV_BY_OWNER);
        analysis->states =
            question->source->reading == LDV_AREAS ? LDV_VOID_AND_DRAG : LDV_ALL_STATES;
    } else if (!rule->by && rule->depth > 0) {
        rule->by = ldv_grouping_get(
            analysis->profile->info.kind == LDV_KIND_MODULE ? LDV_BY_MODULE : LDV_BY_COST_CENTRE);
    }
    /* A version 1 trace has no other states to give. */
    if (!ldv_is_observed(analysis) && analysis->states == LDV_ALL_STATES)
        analysis->states = LDV_VOID_AND_DRAG;
}

static bool sites_have(const ldv_profile *profile, const ldv_grouping_info *by)
{
    ldv_arena scratch = {0};
    bool found = false;
    for (size_t site = 0; !found && site < profile->deaths->sites.count; site++)
        found =
            *by->group_of(&profile->deaths->sites.items[site].parts, &scratch) || scratch.failed;
    ldv_arena_free(&scratch);
    return found;
}

static const char *field_of(const ldv_analysis *analysis)
{
    const ldv_grouping_rule *asked = &analysis->question.grouping;
    return asked->by                ? "by"
           : asked->depth > 0       ? "depth"
           : asked->group_count > 0 ? "group"
                                    : "view";
}

static bool fail_no_part(const ldv_analysis *analysis, const ldv_grouping_info *by,
                         ldv_error *error)
{
    ldv_fail(error, LDV_ERROR_NO_DATA, by->remedy, "nothing in this profile has a%s %s",
             *by->name == 'o' ? "n" : "", by->name);
    return ldv_in_field(error, field_of(analysis));
}

bool ldv_check_grouping(const ldv_analysis *analysis, ldv_error *error)
{
    const ldv_grouping_rule *rule = &analysis->grouping;
    if (!ldv_regroups(rule) && !analysis->drawing->is_tree)
        return true;
    bool picks_states =
        rule->by && analysis->states != LDV_VOID_AND_DRAG && analysis->states != LDV_ALL_STATES;
    if (!ldv_is_trace(analysis) &&
        (analysis->profile->info.kind == LDV_KIND_BIOGRAPHY || picks_states)) {
        ldv_fail(error, LDV_ERROR_NO_DATA, LDV_LINK_PROBE,
                 "this needs a .ldv trace: the profile does not say who allocated the data in each "
                 "state");
        return ldv_in_field(error, picks_states ? "only" : field_of(analysis));
    }
    if (!ldv_is_trace(analysis))
        return true;
    if (!ldv_is_observed(analysis) && !ldv_states_are_waste(analysis->states)) {
        ldv_fail(error, LDV_ERROR_NO_DATA, LDV_LINK_PROBE,
                 "a version 1 trace says who allocated only its void and drag");
        return ldv_in_field(error, "only");
    }
    const ldv_grouping_info *needed =
        rule->depth > 0 && rule->by->keeps_parts ? ldv_grouping_get(LDV_BY_COST_CENTRE) : rule->by;
    return !needed || needed == ldv_grouping_get(LDV_BY_OWNER) ||
           sites_have(analysis->profile, needed) || fail_no_part(analysis, needed, error);
}

static const ldv_attribution *ask(ldv_analysis *analysis, ldv_grouping_rule rule,
                                  ldv_state_set states)
{
    return ldv_attribution_ask(&analysis->attributions, &rule, states, &analysis->arena);
}

/* All that an analysis and its findings will need is asked for at once, to share one walk. */
static bool attribute(ldv_analysis *analysis)
{
    ldv_grouping_rule rule = analysis->grouping;
    ldv_state_set states = analysis->states;
    if (rule.by)
        analysis->selected = ask(analysis, rule, states);
    else
        rule.by = ldv_grouping_get(LDV_BY_OWNER);
    analysis->culprits =
        ask(analysis, rule, ldv_states_are_waste(states) ? states : LDV_VOID_AND_DRAG);
    if (ldv_is_observed(analysis)) {
        analysis->owners = ask(analysis, rule, LDV_ALL_STATES);
        ask(analysis, (ldv_grouping_rule){0}, LDV_ALL_STATES);
    }
    if (analysis->profile->deaths->holders.count > 0)
        analysis->holders = ask(
            analysis, (ldv_grouping_rule){.by = ldv_grouping_get(LDV_BY_HOLDER)}, LDV_ALL_STATES);
    return !analysis->arena.failed &&
           ldv_attributions_build(analysis->attributions, analysis->profile,
                                  analysis->census.window, &analysis->arena);
}

static bool regroup_sites(ldv_analysis *analysis)
{
    const ldv_grouping_info *by = analysis->grouping.by;
    if (!attribute(analysis))
        return false;
    if (by) {
        bool of_closures =
            by->keeps_parts && !sites_have(analysis->profile, ldv_grouping_get(LDV_BY_COST_CENTRE));
        analysis->heap = analysis->selected->measure;
        analysis->kind = of_closures ? LDV_KIND_CLOSURE_TYPE : by->kind;
    }
    return true;
}

static bool regroup_bands(ldv_analysis *analysis, ldv_error *error)
{
    const ldv_series *own = analysis->census.series;
    const ldv_grouping_info *by = analysis->grouping.by;
    uint32_t *map = ldv_arena_array(&analysis->arena, own->bands.count, sizeof *map);
    ldv_grouper grouper;
    bool ok =
        ldv_grouper_start(&grouper, &analysis->grouping, &analysis->regrouped, &analysis->arena) &&
        map;
    for (size_t band = 0; ok && band < own->bands.count; band++)
        ok = (map[band] = ldv_grouper_place(&grouper, &own->bands.items[band], analysis->kind)) !=
             LDV_NO_NAME;
    if (!ldv_grouper_finish(&grouper) || !ok ||
        !ldv_series_regroup(own, map, &analysis->regrouped) ||
        !ldv_measure_series(&analysis->heap, &analysis->regrouped, analysis->census.window,
                            &analysis->arena))
        return ldv_fail_memory(error);
    if (by && by != ldv_grouping_get(LDV_BY_OWNER))
        analysis->kind = by->kind;
    return !by || grouper.found_part || fail_no_part(analysis, by, error);
}

bool ldv_regroup(ldv_analysis *analysis, ldv_error *error)
{
    if (ldv_is_trace(analysis) && !regroup_sites(analysis))
        return ldv_fail_memory(error);
    if (!ldv_is_trace(analysis) && ldv_regroups(&analysis->grouping))
        return regroup_bands(analysis, error);
    if (ldv_regroups(&analysis->question.grouping) || !ldv_shows_heap(analysis))
        return true;
    const ldv_attribution *owners = analysis->owners ? analysis->owners : analysis->culprits;
    return ldv_roll_up(&analysis->rollups, owners ? &owners->measure : &analysis->heap,
                       analysis->kind, &analysis->arena) ||
           ldv_fail_memory(error);
}
