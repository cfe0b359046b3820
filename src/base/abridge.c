#include "base/abridge.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

#define SEPARATORS " /:,."

typedef struct {
    const char *name, *seen;
    size_t index;
} entry;

static int by_look(const void *left, const void *right)
{
    const entry *a = left, *b = right;
    int order = strcmp(a->seen, b->seen);
    return order ? order : strcmp(a->name, b->name);
}

static size_t common_start(const char *a, const char *b)
{
    size_t length = 0;
    while (a[length] && a[length] == b[length])
        length++;
    return length;
}

static size_t common_end(const char *a, const char *b, size_t start)
{
    size_t i = strlen(a), j = strlen(b), length = 0;
    while (i > start && j > start && a[--i] == b[--j])
        length++;
    return length;
}

/* Keeps a little of the start, and then the words from the group's first difference to its last.
 * What comes before that difference is short enough to survive the next abridging. */
static void keep_differences(ldv_arena *arena, const entry *group, size_t count, const char **names)
{
    const char *first = group[0].name;
    size_t room = strlen(group[0].seen) / 5;
    size_t start = common_start(first, group[count - 1].name), end = SIZE_MAX;
    for (size_t i = 1; i < count; i++) {
        size_t shared = common_end(first, group[i].name, start);
        end = LDV_MIN(end, shared);
    }
    size_t from = start;
    while (from > 0 && start - from < room && !strchr(SEPARATORS, first[from - 1]))
        from--;
    from = ldv_text_boundary(first, from);
    size_t head = ldv_text_boundary(first, LDV_MIN(room, from));
    while (head > 0 && head < from && strchr(SEPARATORS, first[head - 1]))
        head--;
    for (size_t i = 0; i < count; i++) {
        const char *name = group[i].name;
        size_t to = strlen(name) - end, word = strcspn(name + to, SEPARATORS);
        to = ldv_text_boundary(name, to + LDV_MIN(word, LDV_MAX(room, (size_t)4)));
        names[group[i].index] =
            ldv_arena_printf(arena, "%.*s%s%.*s%s", (int)head, name, head < from ? "…" : "",
                             (int)(to - from), name + from, name[to] ? "…" : "");
    }
}

static void number(ldv_arena *arena, const entry *group, size_t count, const char **names)
{
    for (size_t i = 0, distinct = 0; i < count; i++) {
        distinct += i == 0 || strcmp(group[i].name, group[i - 1].name) != 0;
        names[group[i].index] = ldv_arena_printf(arena, "%s #%zu", names[group[i].index], distinct);
    }
}

void ldv_abridge_apart(ldv_arena *arena, const char **names, size_t count, ldv_abridge *abridge,
                       void *context)
{
    entry *entries = count > 1 ? ldv_arena_array(arena, count, sizeof *entries) : NULL;
    if (!entries)
        return;
    for (size_t i = 0; i < count; i++)
        entries[i] = (entry){names[i], NULL, i};
    /* Names that differ in too many places for the room are numbered in a second round. */
    bool alike = true;
    for (int round = 0; round < 2 && alike; round++) {
        for (size_t i = 0; i < count; i++)
            entries[i].seen = abridge(context, names[entries[i].index]);
        qsort(entries, count, sizeof *entries, by_look);
        alike = false;
        for (size_t first = 0, end = 0; first < count; first = end) {
            while (end < count && strcmp(entries[end].seen, entries[first].seen) == 0)
                end++;
            if (strcmp(entries[first].name, entries[end - 1].name) == 0)
                continue;
            (round == 0 ? keep_differences : number)(arena, entries + first, end - first, names);
            alike = true;
        }
    }
}

typedef struct {
    ldv_arena *arena;
    size_t bytes;
} limit;

static const char *shorten(void *context, const char *name)
{
    const limit *to = context;
    return ldv_text_shorten(to->arena, name, to->bytes);
}

void ldv_abridge_all(ldv_arena *arena, const char **names, size_t count, size_t bytes)
{
    limit to = {arena, bytes};
    ldv_abridge_apart(arena, names, count, shorten, &to);
    for (size_t i = 0; i < count; i++)
        names[i] = shorten(&to, names[i]);
}
