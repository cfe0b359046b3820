#include "core/closures.h"

#include <string.h>

#define DIGITS "0123456789"

static const struct {
    const char *word, *noun;
    bool is_varied; /* the noun alone would say too little, so its name has the description */
} closures[LDV_CLOSURE_COUNT] = {
    [LDV_CLOSURE_UNKNOWN] = {"", "", true},
    [LDV_CLOSURE_CONSTRUCTOR] = {"constructor", "constructor", true},
    [LDV_CLOSURE_FUNCTION] = {"function", "function", false},
    [LDV_CLOSURE_THUNK] = {"thunk", "thunk", false},
    [LDV_CLOSURE_PARTIAL_APPLICATION] = {"partial-application", "partial application", false},
    [LDV_CLOSURE_BYTE_ARRAY] = {"byte-array", "byte array", false},
    [LDV_CLOSURE_ARRAY] = {"array", "array", false},
    [LDV_CLOSURE_MUTABLE] = {"mutable", "mutable variable", false},
    [LDV_CLOSURE_STACK] = {"stack", "stack", false},
    [LDV_CLOSURE_THREAD] = {"thread", "thread", false},
    [LDV_CLOSURE_COMPACT] = {"compact", "compact region", false},
    [LDV_CLOSURE_OTHER] = {"other", "other", true},
};

ldv_closure ldv_closure_named(const char *word)
{
    ldv_closure closure = LDV_CLOSURE_UNKNOWN;
    while (closure != LDV_CLOSURE_OTHER && strcmp(word, closures[closure].word) != 0)
        closure++;
    return closure;
}

const char *ldv_closure_noun(ldv_closure closure)
{
    return closures[closure].noun;
}

/* The length of the module in "Data.Map.Bin" or "GHC.Types.:", without its last dot. */
static size_t module_length(const char *name)
{
    size_t length = 0;
    for (const char *at = name; *at >= 'A' && *at <= 'Z';) {
        at += strcspn(at, ".");
        if (!*at || !at[1])
            break;
        length = (size_t)(at++ - name);
    }
    return length;
}

/* "containers-0.6.7" and "pandoc-3.1-Hn4Xq" lose their version and all that follows it. */
static size_t package_length(const char *unit, size_t length)
{
    for (size_t at = 0; at < length; at++) {
        size_t end = at + 1 + strspn(unit + at + 1, DIGITS ".");
        if (unit[at] == '-' && end > at + 1 && (end >= length || unit[end] == '-'))
            return at;
    }
    return length;
}

void ldv_parts_describe(ldv_parts *parts, const char *description, ldv_arena *arena)
{
    size_t unit = strcspn(description, ":");
    size_t module = unit > 0 && description[unit] ? module_length(description + unit + 1) : 0;
    parts->description = module > 0 ? description + unit + 1 : description;
    if (module == 0)
        return;
    parts->constructor = parts->description + module + 1;
    parts->package = ldv_arena_copy(arena, description, package_length(description, unit));
    if (!*parts->module)
        parts->module = ldv_arena_copy(arena, parts->description, module);
}

/* "src/Acc.hs:16:9-30" and "src/Acc.hs:(16,1)-(18,70)" both become "Acc.hs:16". */
static const char *short_place(const char *location, ldv_arena *arena)
{
    const char *slash = strrchr(location, '/'), *file = slash ? slash + 1 : location;
    const char *colon = strchr(file, ':');
    if (!colon)
        return file;
    const char *line = colon + 1 + (colon[1] == '(');
    int digits = (int)strspn(line, DIGITS);
    return ldv_arena_printf(arena, "%.*s%.*s", (int)(colon - file) + (digits > 0), file, digits,
                            line);
}

static const char *constructor_name(const ldv_parts *parts, ldv_arena *arena)
{
    const char *own = *parts->constructor ? parts->constructor : parts->description;
    if (strcmp(own, ":") == 0)
        return "list cell (:)";
    if (!*parts->type)
        return parts->description;
    return ldv_arena_printf(arena, *own == ':' ? "(%s) :: %s" : "%s :: %s", own, parts->type);
}

const char *ldv_closure_name(const ldv_parts *parts, ldv_arena *arena)
{
    const char *name = parts->closure == LDV_CLOSURE_CONSTRUCTOR ? constructor_name(parts, arena)
                       : closures[parts->closure].is_varied      ? parts->description
                                                                 : closures[parts->closure].noun;
    if (*parts->function)
        name = ldv_arena_printf(arena, "%s in %s%s%s", name, parts->module,
                                *parts->module ? "." : "", parts->function);
    if (*parts->location)
        name = ldv_arena_printf(arena, "%s, %s", name, short_place(parts->location, arena));
    return name;
}
