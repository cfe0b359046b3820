#include "analysis/attribution.h"

const ldv_attribution *ldv_attribute(ldv_attribution **list, const ldv_profile *profile,
                                     const ldv_grouping_rule *grouping, ldv_state_set states,
                                     ldv_window window, ldv_arena *arena)
{
    while (*list && ((*list)->states != states || (*list)->rule.by != grouping->by ||
                     (*list)->rule.group_count != grouping->group_count ||
                     (*list)->rule.depth != grouping->depth))
        list = &(*list)->next;
    if (*list)
        return *list;
    ldv_attribution *to = *list = ldv_arena_array(arena, 1, sizeof *to);
    if (!to || !ldv_owners_build(&to->owners, profile, grouping, states, window) ||
        !ldv_measure_series(&to->measure, &to->owners.series, window, arena))
        return NULL;
    to->rule = *grouping;
    to->states = states;
    for (size_t band = 0; band < to->measure.figures.band_count; band++)
        to->owners.list[band].band = &to->measure.figures.bands[band];
    to->ranked = ldv_measure_rank(&to->measure, LDV_SORT_AREA, arena);
    return to->ranked ? to : NULL;
}

void ldv_attributions_free(ldv_attribution *list)
{
    for (; list; list = list->next)
        ldv_owners_free(&list->owners);
}
