#include "analysis/rebuilt_names.h"

#include "core/closures.h"

#include <stdlib.h>
#include <string.h>

enum {
    BOTH_RUNS = 3
};

/* "text:Data.Text.Text" or "<main:Main.go>". Empty unless the name is a closure's description. */
static const char *lasting_name(const char *name, ldv_arena *arena)
{
    ldv_parts parts = ldv_no_parts;
    ldv_parts_describe(&parts, name, arena);
    const char *colon = *parts.package ? ":" : "", *own = parts.description;
    if (!*parts.module || arena->failed)
        return "";
    if (*parts.constructor)
        return ldv_arena_printf(arena, "%s%s%s", parts.package, colon, own);
    own += strlen("<.") + strlen(parts.module);
    return ldv_arena_printf(arena, "<%s%s%s.%.*s>", parts.package, colon, parts.module,
                            (int)ldv_untagged_length(own, strlen(own) - 1), own);
}

static void mark(ldv_name_sides *sides, const char *name, uint8_t runs, ldv_arena *arena)
{
    uint32_t number = ldv_names_intern_string(&sides->names, name);
    if (number < sides->runs.count)
        sides->runs.items[number] |= runs;
    else
        arena->failed |= number != sides->runs.count || !LDV_PUSH(sides->runs, runs);
}

static uint8_t runs_with(const ldv_name_sides *sides, const char *name)
{
    uint32_t number = ldv_names_find(&sides->names, name, strlen(name));
    return number < sides->runs.count ? sides->runs.items[number] : 0;
}

void ldv_rebuilt_add(ldv_rebuilt_names *rebuilt, int side, const char *name)
{
    if (strpbrk(name, ":<"))
        mark(&rebuilt->exact, name, (uint8_t)(1U << side), rebuilt->arena);
}

void ldv_rebuilt_settle(ldv_rebuilt_names *rebuilt)
{
    const ldv_name_sides *exact = &rebuilt->exact;
    for (size_t i = 0; i < exact->runs.count; i++)
        if (exact->runs.items[i] != BOTH_RUNS)
            mark(&rebuilt->lasting, lasting_name(exact->names.list.items[i].text, rebuilt->arena),
                 exact->runs.items[i], rebuilt->arena);
}

const char *ldv_rebuilt_common_name(const ldv_rebuilt_names *rebuilt, const char *name)
{
    uint8_t runs = runs_with(&rebuilt->exact, name);
    const char *lasting = runs == 0 || runs == BOTH_RUNS ? "" : lasting_name(name, rebuilt->arena);
    return *lasting && runs_with(&rebuilt->lasting, lasting) == BOTH_RUNS ? lasting : name;
}

static void free_sides(ldv_name_sides *sides)
{
    ldv_names_free(&sides->names);
    free(sides->runs.items);
}

void ldv_rebuilt_free(ldv_rebuilt_names *rebuilt)
{
    free_sides(&rebuilt->exact);
    free_sides(&rebuilt->lasting);
}
