#include "analysis/attribution.h"

#include <stdlib.h>

const ldv_attribution *ldv_attribution_ask(ldv_attribution **list,
                                           const ldv_grouping_rule *grouping, ldv_state_set states,
                                           ldv_arena *arena)
{
    while (*list && ((*list)->states != states || (*list)->rule.by != grouping->by ||
                     (*list)->rule.group_count != grouping->group_count ||
                     (*list)->rule.depth != grouping->depth))
        list = &(*list)->next;
    if (!*list && (*list = ldv_arena_array(arena, 1, sizeof **list)))
        **list = (ldv_attribution){.rule = *grouping, .states = states};
    return *list;
}

static bool measure(ldv_attribution *attribution, ldv_window window, ldv_arena *arena)
{
    const ldv_figures *figures = &attribution->measure.figures;
    if (!ldv_measure_series(&attribution->measure, &attribution->owners.series, window, arena))
        return false;
    for (size_t band = 0; band < figures->band_count; band++)
        attribution->owners.list[band].band = &figures->bands[band];
    attribution->ranked = ldv_measure_rank(&attribution->measure, LDV_SORT_AREA, arena);
    return attribution->ranked != NULL;
}

bool ldv_attributions_build(ldv_attribution *list, const ldv_profile *profile, ldv_window window,
                            ldv_arena *arena)
{
    LDV_ARRAY(ldv_owners_request) requests = {0};
    bool ok = true;
    for (ldv_attribution *at = list; ok && at; at = at->next)
        ok = LDV_PUSH(requests, (ldv_owners_request){&at->owners, at->rule, at->states});
    ok = ok && ldv_owners_build(requests.items, requests.count, profile, window);
    free(requests.items);
    for (ldv_attribution *at = list; ok && at; at = at->next)
        ok = measure(at, window, arena);
    return ok;
}

const ldv_attribution *ldv_attribution_of_sites(const ldv_attribution *list)
{
    while (list && list->rule.by)
        list = list->next;
    return list;
}

void ldv_attributions_free(ldv_attribution *list)
{
    for (; list; list = list->next)
        ldv_owners_free(&list->owners);
}
