#include "core/grouping.h"

#include "core/closures.h"

#define WITH_PROFILING "Build with -prof -fprof-late, or -prof -fprof-auto, and run with +RTS -hc."
#define WITH_PLACES "Build with -finfo-table-map (GHC 9.2 and later), or with -prof."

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

static const char *owner_of(const ldv_parts *parts, ldv_arena *arena)
{
    return parts->stack || parts->closure == LDV_CLOSURE_UNKNOWN ? stack_of(parts, arena)
                                                                 : ldv_closure_name(parts, arena);
}

const ldv_grouping_info *ldv_grouping_get(ldv_grouping by)
{
    static const ldv_grouping_info groupings[] = {
        [LDV_BY_COST_CENTRE] = {"cost-centre", "cost centre", WITH_PROFILING, true,
                                LDV_KIND_COST_CENTRE, stack_of},
        [LDV_BY_MODULE] = {"module", "module", WITH_PLACES, false, LDV_KIND_MODULE, module_of},
        [LDV_BY_TYPE] = {"type", "type", WITH_PLACES, false, LDV_KIND_TYPE, type_of},
        [LDV_BY_DESCRIPTION] = {"description", "description", WITH_PLACES, false,
                                LDV_KIND_DESCRIPTION, description_of},
        [LDV_BY_OWNER] = {"owner", "owner", WITH_PLACES, true, LDV_KIND_COST_CENTRE, owner_of},
    };
    return by != LDV_BY_STATE && by < LDV_COUNT(groupings) ? &groupings[by] : NULL;
}
