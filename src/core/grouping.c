#include "core/grouping.h"

static const char *stack_of(const ldv_parts *parts, ldv_arena *arena)
{
    return ldv_stack_name(arena, parts->stack);
}

static const char *module_of(const ldv_parts *parts, ldv_arena *arena)
{
    (void)arena;
    return parts->module;
}

static const char *type_of(const ldv_parts *parts, ldv_arena *arena)
{
    (void)arena;
    return parts->type;
}

static const char *description_of(const ldv_parts *parts, ldv_arena *arena)
{
    (void)arena;
    return parts->description;
}

const ldv_grouping_info *ldv_grouping_get(ldv_grouping by)
{
    static const ldv_grouping_info groupings[] = {
        [LDV_BY_COST_CENTRE] = {"cost centre", LDV_KIND_COST_CENTRE, stack_of},
        [LDV_BY_MODULE] = {"module", LDV_KIND_MODULE, module_of},
        [LDV_BY_TYPE] = {"type", LDV_KIND_TYPE, type_of},
        [LDV_BY_DESCRIPTION] = {"description", LDV_KIND_DESCRIPTION, description_of},
    };
    return by != LDV_BY_STATE && by < LDV_COUNT(groupings) ? &groupings[by] : NULL;
}
