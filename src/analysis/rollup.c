#include "analysis/rollup.h"

#include "base/text.h"
#include "core/labels.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A roll-up must be this many times the largest band, and this much more of the heap. */
#define TIMES_MORE 1.25
#define MUCH_MORE 0.1
#define LEAST_SHARE 0.02
#define MOSTLY_KNOWN 0.5

enum {
    DEEPEST = 8 /* components of a module's name that are looked at */
};

/* A module's name or the start of one, or a package. */
typedef struct {
    ldv_rollup sum;
    uint32_t parent; /* or LDV_NO_NAME */
    double largest_child;
    bool is_split; /* its children are listed in its place */
} prefix;

typedef struct {
    ldv_name_table names;
    LDV_ARRAY(prefix) prefixes; /* each after its parent */
    bool failed;
} prefix_tree;

static void add(prefix_tree *tree, const char *name, const char *separators, const ldv_band *band)
{
    uint32_t parent = LDV_NO_NAME;
    for (size_t end = 0, depth = 0; name[end] && depth < DEEPEST && !tree->failed; depth++) {
        end += 1 + strcspn(name + end + 1, separators);
        uint32_t number = ldv_names_intern(&tree->names, name, end);
        tree->failed =
            number >= tree->prefixes.count &&
            (number == LDV_NO_NAME || !LDV_PUSH(tree->prefixes, (prefix){.parent = parent}));
        if (tree->failed)
            return;
        ldv_rollup *sum = &tree->prefixes.items[number].sum;
        *sum = (ldv_rollup){tree->names.list.items[number].text, sum->members + 1,
                            sum->area + band->area, sum->share + band->share};
        if (parent != LDV_NO_NAME)
            tree->prefixes.items[parent].largest_child =
                fmax(tree->prefixes.items[parent].largest_child, sum->share);
        parent = number;
    }
}

static void insert(ldv_rollups *rollups, ldv_rollup rollup)
{
    size_t at = rollups->count;
    rollups->count += rollups->count < LDV_MAX_ROLLUPS;
    for (; at > 0 && rollups->list[at - 1].share < rollup.share; at--)
        if (at < LDV_MAX_ROLLUPS)
            rollups->list[at] = rollups->list[at - 1];
    if (at < LDV_MAX_ROLLUPS)
        rollups->list[at] = rollup;
}

/* A prefix stands for its modules, unless one of its children has most of it. */
static ldv_rollups choose(prefix_tree *tree, bool of_packages, ldv_arena *arena)
{
    ldv_rollups chosen = {.of_packages = of_packages};
    for (prefix *p = tree->prefixes.items; p && p < tree->prefixes.items + tree->prefixes.count;
         p++) {
        if (p->sum.share < LEAST_SHARE ||
            (p->parent != LDV_NO_NAME && !tree->prefixes.items[p->parent].is_split))
            continue;
        p->is_split = p->largest_child > p->sum.share * 2 / 3;
        if (p->is_split)
            continue;
        p->sum.name =
            ldv_arena_printf(arena, "%s%s", p->sum.name, p->largest_child > 0 ? ".*" : "");
        p->sum.share = fmin(p->sum.share, 1);
        insert(&chosen, p->sum);
    }
    arena->failed |= tree->failed;
    ldv_names_free(&tree->names);
    free(tree->prefixes.items);
    return chosen;
}

/* A .hp file gives a stack no module. */
static bool may_have_module(const ldv_label *label, ldv_kind kind)
{
    return kind != LDV_KIND_COST_CENTRE || label->parts;
}

bool ldv_can_roll_up(const ldv_measure *measure, ldv_kind kind, ldv_arena *arena)
{
    /* What has no module there is the runtime's own. */
    if (kind == LDV_KIND_CLOSURE_TYPE)
        return true;
    double known = 0;
    ldv_arena scratch = {0};
    for (size_t i = 0, uses = 0; known < MOSTLY_KNOWN && i < measure->figures.band_count; i++) {
        const ldv_label *label = &measure->series->bands.items[i];
        ldv_parts parts =
            may_have_module(label, kind) ? ldv_parts_of_label(label, kind, &scratch) : ldv_no_parts;
        known += *parts.module || *parts.package ? measure->figures.bands[i].share : 0;
        arena->failed |= scratch.failed;
        ldv_arena_recycle(&scratch, &uses);
    }
    ldv_arena_free(&scratch);
    return known >= MOSTLY_KNOWN;
}

bool ldv_roll_up(ldv_rollups *rollups, const ldv_measure *measure, ldv_kind kind, ldv_arena *arena)
{
    const ldv_band *bands = measure->figures.bands;
    double largest = 0;
    for (size_t i = 0; i < measure->figures.band_count; i++)
        largest = fmax(largest, bands[i].share);
    double least = fmax(largest * TIMES_MORE, largest + MUCH_MORE);
    prefix_tree modules = {0}, packages = {0};
    ldv_arena scratch = {0};
    for (size_t i = 0, uses = 0; least <= 1 && i < measure->figures.band_count; i++) {
        const ldv_label *label = ldv_label_of(measure, &bands[i]);
        if (bands[i].peak == 0 || !may_have_module(label, kind))
            continue;
        ldv_parts parts = ldv_parts_of_label(label, kind, &scratch);
        add(&modules, parts.module, ".", &bands[i]);
        add(&packages, parts.package, "", &bands[i]);
        arena->failed |= scratch.failed;
        ldv_arena_recycle(&scratch, &uses);
    }
    ldv_arena_free(&scratch);
    ldv_rollups by_module = choose(&modules, false, arena),
                by_package = choose(&packages, true, arena);
    /* A prefix says more than a package of about its size. */
    const ldv_rollups *best =
        by_package.list[0].share > by_module.list[0].share * TIMES_MORE ? &by_package : &by_module;
    /* That a program of one module is all in that module is no news. */
    bool tells = best->list[0].share >= least && best->list[0].members > 2 &&
                 (best == &by_package || strcmp(best->list[0].name, "Main") != 0);
    *rollups = tells ? *best : (ldv_rollups){0};
    return !arena->failed;
}

size_t ldv_rollup_of(const ldv_rollups *rollups, const ldv_parts *parts)
{
    const char *own = rollups->of_packages ? parts->package : parts->module;
    size_t rank = 0;
    for (; rank < rollups->count; rank++) {
        const char *name = rollups->list[rank].name;
        size_t length = strlen(name) - (ldv_text_ends_with(name, ".*") ? 2 : 0);
        if (strncmp(own, name, length) == 0 && (!own[length] || own[length] == name[length]))
            break;
    }
    return rank;
}
