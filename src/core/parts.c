#include "core/parts.h"

#include "base/limits.h"
#include "base/text.h"

#include <string.h>

enum {
    /* Bytes of one cost centre's name. An eventlog names up to 255 in a stack for 4 bytes each, so
     * without a bound a small one could claim much memory. */
    LONGEST_FRAME = 256,
    SHORTEST_CUT = 8 /* a shorter name that ends in dots is taken for an operator */
};

const ldv_parts ldv_no_parts = {.function = "",
                                .module = "",
                                .type = "",
                                .description = "",
                                .location = "",
                                .package = "",
                                .constructor = ""};

const ldv_frame *ldv_frame_new(ldv_arena *arena, const char *name, const char *module,
                               const char *location)
{
    static const ldv_frame nameless = {"", "", "", false};
    ldv_frame *frame = ldv_arena_array(arena, 1, sizeof *frame);
    if (!frame)
        return &nameless;
    /* Every module has a cost centre of this name. */
    bool is_caf = strcmp(name, "CAF") == 0;
    name = is_caf ? ldv_arena_printf(arena, "%s.CAF", module) : ldv_arena_string(arena, name);
    *frame =
        (ldv_frame){ldv_text_shorten(arena, name, LONGEST_FRAME), ldv_arena_string(arena, module),
                    ldv_arena_string(arena, ldv_real_location(location)), is_caf};
    return frame;
}

const ldv_stack *ldv_stack_push(ldv_arena *arena, const ldv_frame *frame, const ldv_stack *caller)
{
    ldv_stack *stack = ldv_arena_array(arena, 1, sizeof *stack);
    if (stack)
        *stack = (ldv_stack){frame, caller};
    return stack;
}

const char *ldv_stack_name(ldv_arena *arena, const ldv_stack *stack)
{
    if (!stack || !stack->caller)
        return stack ? stack->frame->name : "";
    size_t size = sizeof "…", depth = 0;
    const ldv_stack *rest = stack;
    for (; rest && depth++ < LDV_MAX_STACK_DEPTH; rest = rest->caller)
        size += strlen(rest->frame->name) + 1;
    char *name = ldv_arena_array(arena, size, 1), *end = name;
    if (!name)
        return "";
    for (const ldv_stack *at = stack; at != rest; at = at->caller)
        end = stpcpy(stpcpy(end, at->frame->name), at->caller ? "/" : "");
    stpcpy(end, rest ? "…" : "");
    return name;
}

const ldv_stack *ldv_stack_cut(ldv_arena *arena, const ldv_stack *stack, size_t depth)
{
    size_t count = 0;
    const ldv_stack *rest = stack;
    for (; rest && count < LDV_MIN(depth, (size_t)LDV_MAX_STACK_DEPTH); rest = rest->caller)
        count++;
    ldv_stack *cut = rest ? ldv_arena_array(arena, count, sizeof *cut) : NULL;
    for (size_t i = 0; cut && i < count; i++, stack = stack->caller)
        cut[i] = (ldv_stack){stack->frame, i + 1 < count ? &cut[i + 1] : NULL};
    return cut ? cut : stack;
}

const char *ldv_real_location(const char *location)
{
    return *location == '<' || *location == ':' ? "" : location;
}

bool ldv_frame_is_function(const ldv_frame *frame)
{
    static const char *const built_in[] = {"MAIN", "SYSTEM", "PINNED", "DONT_CARE", "IDLE", "GC"};
    for (size_t i = 0; i < LDV_COUNT(built_in); i++)
        if (strcmp(frame->name, built_in[i]) == 0)
            return false;
    return !frame->is_caf && !ldv_text_ends_with(frame->name, ".\\") &&
           !ldv_text_ends_with(frame->name, "(...)") && !ldv_text_starts_with(frame->name, "CAF:");
}

const ldv_frame *ldv_stack_function(const ldv_stack *stack)
{
    for (size_t depth = 0; stack && depth < LDV_MAX_STACK_DEPTH; stack = stack->caller, depth++)
        if (ldv_frame_is_function(stack->frame))
            return stack->frame;
    return NULL;
}

const char *ldv_stack_location(const ldv_stack *stack)
{
    const char *module = stack ? stack->frame->module : "";
    for (size_t depth = 0;
         stack && depth < LDV_MAX_STACK_DEPTH && strcmp(stack->frame->module, module) == 0;
         stack = stack->caller, depth++)
        if (*stack->frame->location)
            return stack->frame->location;
    return "";
}

ldv_label ldv_label_of_text(const char *name)
{
    size_t digits = name[0] == '(' ? strspn(name + 1, "0123456789") : 0;
    bool numbered = digits > 0 && name[digits + 1] == ')' && name[digits + 2];
    return (ldv_label){name, numbered ? name + digits + 2 : name, "", NULL};
}

bool ldv_label_matches(const ldv_label *label, ldv_pattern *pattern, bool by_location)
{
    return ldv_pattern_matches(pattern, label->bare) ||
           (label->bare != label->name && ldv_pattern_matches(pattern, label->name)) ||
           (by_location && *label->location && ldv_pattern_matches(pattern, label->location));
}

void ldv_label_number(ldv_arena *arena, ldv_label *label, uint32_t number)
{
    label->name = ldv_arena_printf(arena, "(%u)%s", number, label->name);
    label->bare = ldv_label_of_text(label->name).bare;
}

bool ldv_label_is_cut(const ldv_label *label)
{
    return label->bare != label->name && ldv_text_ends_with(label->bare, LDV_CUT_MARK) &&
           strlen(label->bare) >= SHORTEST_CUT;
}

const char *ldv_label_cut(ldv_arena *arena, const ldv_label *label, size_t length)
{
    /* A name that GHC has cut is one byte under its limit. */
    return strlen(label->bare) > length + 1
               ? ldv_arena_printf(arena, "%.*s" LDV_CUT_MARK, (int)length - 3, label->bare)
               : label->bare;
}
