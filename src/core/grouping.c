#include "core/grouping.h"

#include "core/closures.h"
#include "core/holders.h"

#include <string.h>

#define WITH_STACKS                                                                                \
    "Build with -prof -fprof-late (-fprof-auto before GHC 9.4), and run with +RTS -hc -l."
#define WITH_PLACES                                                                                \
    "Build with -finfo-table-map -fdistinct-constructor-tables (GHC 9.2 and later), run with "     \
    "+RTS -hi -l, and give the eventlog."
#define WITH_CLOSURES "Run with +RTS -hT."

static const char *stack_of(const ldv_parts *parts, ldv_arena *arena)
{
    return ldv_stack_name(arena, parts->stack);
}

static const char *owner_of(const ldv_parts *parts, ldv_arena *arena)
{
    return parts->stack || parts->closure == LDV_CLOSURE_UNKNOWN ? stack_of(parts, arena)
                                                                 : ldv_closure_name(parts, arena);
}

/* Many modules have a `go`. A version 1 trace gives the module of a site, and not of its frames. */
static const char *function_of(const ldv_parts *parts, ldv_arena *arena)
{
    const ldv_frame *frame = parts->stack ? parts->stack->frame : NULL;
    const char *module = frame && *frame->module ? frame->module : parts->module;
    bool alone = !*parts->function || !*module || (frame && frame->is_caf) ||
                 strcmp(module, parts->function) == 0;
    return alone ? parts->function : ldv_arena_printf(arena, "%s.%s", module, parts->function);
}

static const char *closure_of(const ldv_parts *parts, ldv_arena *arena)
{
    (void)arena;
    return ldv_closure_noun(parts->closure);
}

static const char *module_of(const ldv_parts *parts, ldv_arena *arena)
{
    (void)arena;
    return parts->module;
}

static const char *package_of(const ldv_parts *parts, ldv_arena *arena)
{
    (void)arena;
    return parts->package;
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

static const char *location_of(const ldv_parts *parts, ldv_arena *arena)
{
    (void)arena;
    return parts->location;
}

static const char *holder_of(const ldv_parts *parts, ldv_arena *arena)
{
    (void)arena;
    return parts->holder ? parts->holder->name : "";
}

const ldv_grouping_info *ldv_grouping_get(ldv_grouping by)
{
    static const ldv_grouping_info groupings[] = {
        [LDV_BY_COST_CENTRE] = {"cost-centre", "cost centre", WITH_STACKS, LDV_KIND_COST_CENTRE,
                                stack_of, .keeps_parts = true, .has_depth = true},
        [LDV_BY_MODULE] = {"module", "module", WITH_STACKS, LDV_KIND_MODULE, module_of,
                           .has_depth = true},
        [LDV_BY_TYPE] = {"type", "type", WITH_PLACES, LDV_KIND_TYPE, .group_of = type_of},
        [LDV_BY_DESCRIPTION] = {"description", "description", WITH_CLOSURES, LDV_KIND_DESCRIPTION,
                                .group_of = description_of},
        [LDV_BY_OWNER] = {"owner", "owner", WITH_STACKS, LDV_KIND_COST_CENTRE, owner_of,
                          .keeps_parts = true, .has_depth = true},
        [LDV_BY_FUNCTION] = {"function", "function", WITH_STACKS, LDV_KIND_FUNCTION,
                             .group_of = function_of},
        [LDV_BY_PACKAGE] = {"package", "package", WITH_CLOSURES, LDV_KIND_PACKAGE,
                            .group_of = package_of},
        [LDV_BY_CLOSURE] = {"closure", "kind of closure", WITH_CLOSURES, LDV_KIND_CLOSURE,
                            .group_of = closure_of},
        [LDV_BY_LOCATION] = {"location", "location", WITH_PLACES, LDV_KIND_LOCATION,
                             .group_of = location_of},
        [LDV_BY_HOLDER] = {"holder", "holder", LDV_LINK_PROBE, LDV_KIND_HOLDER,
                           .group_of = holder_of},
    };
    return by != LDV_BY_STATE && by < LDV_COUNT(groupings) ? &groupings[by] : NULL;
}
