#include "core/holders.h"

#include "base/limits.h"
#include "core/closures.h"

#include <string.h>

static const struct {
    const char *word, *unnamed, *named;
} kinds[] = {
    [LDV_HOLDER_IOREF] = {"ioref", "an IORef", "the IORef made in"},
    [LDV_HOLDER_MVAR] = {"mvar", "an MVar", "the MVar made in"},
    [LDV_HOLDER_TVAR] = {"tvar", "a TVar", "the TVar made in"},
    [LDV_HOLDER_ARRAY] = {"array", "a mutable array", "the mutable array made in"},
    [LDV_HOLDER_CAF] = {"caf", "a CAF", "the CAF"},
    [LDV_HOLDER_STACK] = {"stack", "a thread's stack", "a thread's stack in"},
    [LDV_HOLDER_STABLE] = {"stable", "a stable pointer", NULL},
    [LDV_HOLDER_WEAK] = {"weak", "a weak pointer", NULL},
    [LDV_HOLDER_OTHER] = {"other", "the runtime", NULL},
};

ldv_holder_kind ldv_holder_kind_named(const char *word)
{
    ldv_holder_kind kind = 0;
    while (kind < LDV_HOLDER_OTHER && strcmp(word, kinds[kind].word) != 0)
        kind++;
    return kind;
}

/* A CAF is the outermost function of its stack. */
static const ldv_frame *frame_of(const ldv_holder *holder)
{
    const ldv_frame *frame = ldv_stack_function(holder->site.stack);
    const ldv_stack *at = holder->kind == LDV_HOLDER_CAF ? holder->site.stack : NULL;
    for (size_t depth = 0; at && depth < LDV_MAX_STACK_DEPTH; at = at->caller, depth++)
        if (ldv_frame_is_function(at->frame))
            frame = at->frame;
    return frame;
}

void ldv_holder_describe(ldv_holder *holder, ldv_arena *arena)
{
    const ldv_parts *site = &holder->site;
    const ldv_frame *frame = frame_of(holder);
    bool is_caf = holder->kind == LDV_HOLDER_CAF;
    const char *function =
        is_caf && *holder->label ? holder->label
        : frame                  ? frame->name
        : !site->stack && ldv_name_is_telling(site->function, strlen(site->function))
            ? site->function
            : "";
    holder->location = frame && *frame->location ? frame->location : site->location;
    holder->name = *function && kinds[holder->kind].named
                       ? ldv_arena_printf(arena, "%s %s", kinds[holder->kind].named, function)
                   : is_caf && *site->module ? ldv_arena_printf(arena, "a CAF of %s", site->module)
                                             : kinds[holder->kind].unnamed;
    if (holder->kind == LDV_HOLDER_STACK && *holder->label)
        holder->name = ldv_arena_printf(arena, "%s (thread %s)", holder->name, holder->label);
}

const char *const *ldv_holder_path(const ldv_holder *holder, ldv_arena *arena)
{
    const char **path = ldv_arena_array(arena, LDV_LONGEST_PATH + 1, sizeof *path);
    for (size_t step = 0; path && holder && step < LDV_LONGEST_PATH; holder = holder->parent)
        path[step++] = *holder->location
                           ? ldv_arena_printf(arena, "%s (%s)", holder->name,
                                              ldv_short_place(holder->location, arena))
                           : holder->name;
    return path;
}
