#include "core/closures.h"

#include "base/text.h"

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

ldv_closure ldv_closure_of_runtime_name(const char *name)
{
    static const struct {
        const char *prefix;
        ldv_closure closure;
    } names[] = {
        {"THUNK", LDV_CLOSURE_THUNK},
        {"AP", LDV_CLOSURE_THUNK},
        {"BLACKHOLE", LDV_CLOSURE_THUNK},
        {"FUN", LDV_CLOSURE_FUNCTION},
        {"PAP", LDV_CLOSURE_PARTIAL_APPLICATION},
        {"ARR_WORDS", LDV_CLOSURE_BYTE_ARRAY},
        {"PINNED", LDV_CLOSURE_BYTE_ARRAY},
        {"MUT_ARR", LDV_CLOSURE_ARRAY},
        {"SMALL_MUT_ARR", LDV_CLOSURE_ARRAY},
        {"MUT_VAR", LDV_CLOSURE_MUTABLE},
        {"MVAR", LDV_CLOSURE_MUTABLE},
        {"TVAR", LDV_CLOSURE_MUTABLE},
        {"STACK", LDV_CLOSURE_STACK},
        {"TSO", LDV_CLOSURE_THREAD},
        {"COMPACT_NFDATA", LDV_CLOSURE_COMPACT},
        {"WEAK", LDV_CLOSURE_OTHER},
        {"PRIM", LDV_CLOSURE_OTHER},
        {"MUT_PRIM", LDV_CLOSURE_OTHER},
        {"BCO", LDV_CLOSURE_OTHER},
        {"IND", LDV_CLOSURE_OTHER},
        {"BLOCKING_QUEUE", LDV_CLOSURE_OTHER},
        {"TREC", LDV_CLOSURE_OTHER},
        {"CONTINUATION", LDV_CLOSURE_OTHER},
    };
    for (size_t i = 0; i < LDV_COUNT(names); i++)
        if (ldv_text_starts_with(name, names[i].prefix) &&
            strchr("_", name[strlen(names[i].prefix)]))
            return names[i].closure;
    return LDV_CLOSURE_UNKNOWN;
}

ldv_closure ldv_closure_of_description(const char *description)
{
    ldv_closure closure = ldv_closure_of_runtime_name(description);
    return closure == LDV_CLOSURE_UNKNOWN && *description != '<' ? LDV_CLOSURE_CONSTRUCTOR
                                                                 : closure;
}

ldv_closure ldv_closure_of_number(uint64_t type)
{
    /* From rts/storage/ClosureTypes.h. A gap is a kind of stack frame, or is rare. */
    static const struct {
        unsigned first, last;
        ldv_closure closure;
    } ranges[] = {
        {1, 7, LDV_CLOSURE_CONSTRUCTOR},
        {8, 14, LDV_CLOSURE_FUNCTION},
        {15, 22, LDV_CLOSURE_THUNK},
        {24, 24, LDV_CLOSURE_THUNK},
        {25, 25, LDV_CLOSURE_PARTIAL_APPLICATION},
        {26, 26, LDV_CLOSURE_THUNK},
        {38, 38, LDV_CLOSURE_THUNK},
        {39, 41, LDV_CLOSURE_MUTABLE},
        {42, 42, LDV_CLOSURE_BYTE_ARRAY},
        {43, 46, LDV_CLOSURE_ARRAY},
        {47, 48, LDV_CLOSURE_MUTABLE},
        {52, 52, LDV_CLOSURE_THREAD},
        {53, 53, LDV_CLOSURE_STACK},
        {59, 62, LDV_CLOSURE_ARRAY},
        {63, 63, LDV_CLOSURE_COMPACT},
        {1, 65, LDV_CLOSURE_OTHER},
    };
    for (size_t i = 0; i < LDV_COUNT(ranges); i++)
        if (type >= ranges[i].first && type <= ranges[i].last)
            return ranges[i].closure;
    return LDV_CLOSURE_UNKNOWN;
}

size_t ldv_without_last_part(const char *name, size_t length)
{
    size_t at = length;
    while (at > 1 && name[at - 1] != '_')
        at--;
    return at > 1 ? at - 1 : length;
}

size_t ldv_untagged_length(const char *name, size_t length)
{
    size_t shorter = ldv_without_last_part(name, length);
    bool is_tag =
        length - shorter > 3 && strchr("src", name[shorter + 1]) &&
        (strcspn(name + shorter, DIGITS) < length - shorter || !ldv_name_is_telling(name, shorter));
    return is_tag ? shorter : length;
}

bool ldv_name_is_telling(const char *name, size_t length)
{
    static const char *const made_up[] = {"",    "sat",   "lvl", "ds", "wild",
                                          "eta", "block", "ipv", "ww"};
    while (length > 0 && strchr(DIGITS, name[length - 1]))
        length--;
    for (size_t i = 0; i < LDV_COUNT(made_up); i++)
        if (strlen(made_up[i]) == length && memcmp(name, made_up[i], length) == 0)
            return false;
    return true;
}

const char *ldv_closure_noun(ldv_closure closure)
{
    return closures[closure].noun;
}

size_t ldv_module_length(const char *name)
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

size_t ldv_package_length(const char *unit, size_t length)
{
    for (size_t at = 0; at < length; at++) {
        size_t end = at + 1 + strspn(unit + at + 1, DIGITS ".");
        if (unit[at] == '-' && end > at + 1 && (end >= length || unit[end] == '-'))
            return at;
    }
    return length;
}

/* What follows the "unit:" in "unit:Module.name", or the whole text if it does not start so. */
static const char *take_package(ldv_parts *parts, const char *text, ldv_arena *arena)
{
    size_t unit = strcspn(text, ":");
    if (unit == 0 || !text[unit] || ldv_module_length(text + unit + 1) == 0)
        return text;
    parts->package = ldv_arena_copy(arena, text, ldv_package_length(text, unit));
    return text + unit + 1;
}

/* What follows the module, which `name` has. */
static const char *take_module(ldv_parts *parts, const char *name, ldv_arena *arena)
{
    size_t module = ldv_module_length(name);
    if (!*parts->module)
        parts->module = ldv_arena_copy(arena, name, module);
    return name + module + 1;
}

static void describe_constructor(ldv_parts *parts, const char *description, ldv_arena *arena)
{
    parts->description = take_package(parts, description, arena);
    if (parts->description != description)
        parts->constructor = take_module(parts, parts->description, arena);
}

static void describe_code(ldv_parts *parts, const char *description, ldv_arena *arena)
{
    const char *name = take_package(parts, description + 1, arena);
    parts->description = description;
    if (ldv_module_length(name) == 0)
        return;
    parts->description = ldv_arena_printf(arena, "<%s", name);
    const char *own = take_module(parts, name, arena);
    size_t length = ldv_untagged_length(own, strlen(own) - 1);
    if (!*parts->function && ldv_name_is_telling(own, length))
        parts->function = ldv_arena_copy(arena, own, length);
}

void ldv_parts_describe(ldv_parts *parts, const char *description, ldv_arena *arena)
{
    if (*description == '<' && ldv_text_ends_with(description, ">"))
        describe_code(parts, description, arena);
    else
        describe_constructor(parts, description, arena);
}

/* "src/Acc.hs:16:9-30" and "src/Acc.hs:(16,1)-(18,70)" both become "Acc.hs:16". */
const char *ldv_short_place(const char *location, ldv_arena *arena)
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

const char *ldv_plain_type(const char *type, ldv_arena *arena)
{
    static const char word[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ" DIGITS "_'";
    char *plain = ldv_arena_array(arena, strlen(type) + 1, 1), *end = plain;
    while (plain && *type) {
        size_t length = LDV_MAX(strspn(type, word), (size_t)1);
        bool is_variable = *type >= 'a' && *type <= 'z';
        if (is_variable && end == plain && !type[length])
            break;
        size_t untagged = strcspn(type, "_"),
               kept = is_variable ? LDV_MIN(untagged, length) : length;
        end = (char *)memcpy(end, type, kept) + kept;
        type += length;
    }
    return plain ? plain : "";
}

static const char *constructor_name(const ldv_parts *parts, const char *type, ldv_arena *arena)
{
    const char *own = *parts->constructor ? parts->constructor : parts->description;
    if (strcmp(own, ":") == 0)
        return "list cell (:)";
    if (!*type)
        return parts->description;
    return strcmp(own, type) == 0
               ? own
               : ldv_arena_printf(arena, *own == ':' ? "(%s) :: %s" : "%s :: %s", own, type);
}

const char *ldv_closure_name(const ldv_parts *parts, ldv_arena *arena)
{
    const char *type = parts->type, *module = parts->module;
    bool is_constructor = parts->closure == LDV_CLOSURE_CONSTRUCTOR;
    const char *name = is_constructor                       ? constructor_name(parts, type, arena)
                       : closures[parts->closure].is_varied ? parts->description
                                                            : closures[parts->closure].noun;
    if (*parts->function)
        name = ldv_arena_printf(arena, "%s in %s%s%s", name, module, *module ? "." : "",
                                parts->function);
    else if (!is_constructor && *module)
        name = ldv_arena_printf(arena, "%s in %s%s%s", name, module, *type ? " :: " : "", type);
    if (*parts->location)
        name = ldv_arena_printf(arena, "%s, %s", name, ldv_short_place(parts->location, arena));
    return name;
}
