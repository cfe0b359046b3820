#include "analysis/tree.h"

#include "base/limits.h"
#include "base/sink.h"
#include "base/text.h"
#include "core/labels.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEEPEST_PREFIX = 8
};

typedef struct {
    ldv_tree *tree;
    ldv_sink key;
    ldv_arena scratch;
} builder;

/* Finds or adds a child. `module` tells namesakes apart. Without memory, it gives the parent. */
static uint32_t child_of(builder *b, uint32_t parent, const char *name, size_t length,
                         const char *module)
{
    ldv_tree *tree = b->tree;
    b->key.buffer.count = 0;
    ldv_sink_write(&b->key, name, length);
    ldv_sink_write(&b->key, "", 1);
    ldv_sink_write(&b->key, module, strlen(module) + 1);
    ldv_sink_write(&b->key, &parent, sizeof parent);
    uint32_t key = b->key.failure
                       ? LDV_NO_NAME
                       : ldv_names_intern(&tree->keys, b->key.buffer.items, b->key.buffer.count);
    const char *kept = key == LDV_NO_NAME ? NULL : tree->keys.list.items[key].text;
    if (!kept || tree->failed ||
        (key + 1 == tree->nodes.count &&
         !LDV_PUSH(tree->nodes,
                   (ldv_node){.name = kept, .module = kept + length + 1, .parent = parent}))) {
        tree->failed = true;
        return parent;
    }
    return key + 1;
}

static uint32_t descend(builder *b, uint32_t parent, const char *name)
{
    return *name ? child_of(b, parent, name, strlen(name), "") : parent;
}

static uint32_t descend_prefixes(builder *b, uint32_t node, const char *module)
{
    const char *dot = strchr(module, '.');
    for (size_t depth = 0; dot && depth < DEEPEST_PREFIX; depth++, dot = strchr(dot + 1, '.')) {
        node =
            descend(b, node, ldv_arena_printf(&b->scratch, "%.*s.*", (int)(dot - module), module));
        b->tree->nodes.items[node].is_prefix = true;
    }
    return node;
}

static bool is_same_frame(const ldv_frame *a, const ldv_frame *b)
{
    return a == b || (strcmp(a->name, b->name) == 0 && strcmp(a->module, b->module) == 0);
}

/* A frame that is on the path already takes the path back to it, which folds recursion. The last
 * frame of a cut stack is only the start of a name, so all such stacks get one root in its place.
 */
static uint32_t descend_stack(builder *b, const ldv_stack *stack)
{
    static const ldv_frame lost = {LDV_LOST_CALLERS, "", "", false};
    const ldv_frame *frames[LDV_MAX_STACK_DEPTH], *path[LDV_MAX_STACK_DEPTH];
    uint64_t hashes[LDV_MAX_STACK_DEPTH]; /* of the names on the path, to search it quickly */
    size_t count = 0, depth = 0;
    for (; stack && count < LDV_MAX_STACK_DEPTH; stack = stack->caller)
        frames[count++] = stack->frame;
    if (count > 1 && ldv_text_ends_with(frames[count - 1]->name, LDV_CUT_MARK))
        frames[count - 1] = &lost;
    while (count-- > 0) {
        const ldv_frame *frame = frames[count];
        uint64_t hash = ldv_hash(frame->name, strlen(frame->name));
        size_t at = 0;
        while (at < depth && (hashes[at] != hash || !is_same_frame(path[at], frame)))
            at++;
        path[at] = frame;
        hashes[at] = hash;
        depth = at + 1;
    }
    /* Each module's constants are a root, and a program has hundreds. */
    uint32_t node = depth > 0 && path[0]->is_caf ? descend_prefixes(b, 0, path[0]->module) : 0;
    for (size_t i = 0; i < depth; i++)
        node = child_of(b, node, path[i]->name, strlen(path[i]->name), path[i]->module);
    return node;
}

static uint32_t node_of(builder *b, const ldv_label *label, ldv_kind kind)
{
    ldv_parts parts = ldv_parts_of_label(label, kind, &b->scratch);
    if (parts.stack)
        return descend_stack(b, parts.stack);
    uint32_t node = descend_prefixes(b, descend(b, 0, parts.package), parts.module);
    bool is_plain = *parts.constructor && !*parts.function && !*parts.type &&
                    strcmp(parts.constructor, ":") != 0;
    const char *name = is_plain                              ? parts.constructor
                       : *parts.constructor && !label->parts ? "list cell (:)"
                       : kind == LDV_KIND_RETAINER           ? label->name
                                                             : label->bare;
    node = strcmp(name, parts.module) == 0 ? node : descend(b, node, parts.module);
    return descend(b, node, *name ? name : "(no name)");
}

/* Each band's value at the analysis's moment. NULL if there is no memory. */
static double *values_at(const ldv_analysis *analysis, const ldv_measure *measure)
{
    const ldv_figures *figures = &measure->figures;
    double *values = calloc(figures->band_count + 1, sizeof *values);
    if (!values || analysis->moment == LDV_ALL_ROWS) {
        for (size_t band = 0; values && band < figures->band_count; band++)
            values[band] = ldv_tree_has_areas(analysis)
                               ? figures->bands[band].area
                               : figures->bands[band].sum / (double)figures->censuses;
        return values;
    }
    ldv_change_reader reader = ldv_series_read(measure->series);
    for (size_t row = 0; row <= analysis->moment; row++)
        while (ldv_next_change(&reader))
            values[reader.band] += (double)(int64_t)reader.difference;
    return values;
}

/* `wasted` takes each band's waste. The culprits have the bands' names, in an order of their own.
 */
static bool find_waste(const ldv_analysis *analysis, double *wasted)
{
    const ldv_series *bands = analysis->shown.series,
                     *culprits = analysis->culprits->measure.series;
    double *values = values_at(analysis, &analysis->culprits->measure);
    ldv_name_table names = {0};
    bool ok = values != NULL;
    for (size_t i = 0; ok && i < culprits->bands.count; i++)
        ok = ldv_names_intern_string(&names, culprits->bands.items[i].name) != LDV_NO_NAME;
    for (size_t band = 0; ok && band < bands->bands.count; band++) {
        const char *name = bands->bands.items[band].name;
        uint32_t culprit = ldv_names_find(&names, name, strlen(name));
        wasted[band] = culprit == LDV_NO_NAME ? 0 : values[culprit];
    }
    ldv_names_free(&names);
    free(values);
    return ok;
}

static bool add_run(builder *b, const ldv_analysis *analysis, size_t side)
{
    const ldv_series *series = analysis->shown.series;
    double *values = values_at(analysis, &analysis->shown),
           *wasted = calloc(series->bands.count + 1, sizeof *wasted);
    bool ok = values && wasted && (!b->tree->has_waste || find_waste(analysis, wasted));
    for (size_t band = 0, uses = 0; ok && band < series->bands.count; band++) {
        if (values[band] <= 0 || analysis->columns.column_of[band] == LDV_HIDDEN)
            continue;
        uint32_t node = node_of(b, &series->bands.items[band], analysis->kind);
        b->tree->nodes.items[node].own[side] += values[band];
        b->tree->nodes.items[node].waste += wasted[band];
        ok = !b->scratch.failed && !b->tree->failed;
        ldv_arena_recycle(&b->scratch, &uses);
    }
    free(values);
    free(wasted);
    return ok;
}

static void sum_up(ldv_tree *tree)
{
    for (size_t i = tree->nodes.count; i-- > 0;) {
        ldv_node *node = &tree->nodes.items[i],
                 *parent = i > 0 ? &tree->nodes.items[node->parent] : &(ldv_node){0};
        for (size_t side = 0; side < LDV_SIDES; side++)
            parent->total[side] += node->total[side] += node->own[side];
        parent->width += node->width += fmax(node->own[LDV_BEFORE], node->own[LDV_AFTER]);
        parent->waste += node->waste;
        node->first_child = node->next = LDV_NO_NODE;
    }
}

static int narrowest_first(const void *left, const void *right)
{
    const ldv_node *a = *(const ldv_node *const *)left, *b = *(const ldv_node *const *)right;
    int order = strcmp(b->name, a->name);
    return a->width != b->width ? (a->width < b->width ? -1 : 1)
           : order              ? order
                                : (a < b) - (a > b);
}

static bool link_children(ldv_tree *tree)
{
    if (tree->nodes.count <= 1)
        return true;
    size_t count = tree->nodes.count - 1;
    ldv_node *nodes = tree->nodes.items, **sorted = calloc(count, sizeof(ldv_node *));
    if (!sorted)
        return false;
    for (size_t i = 0; i < count; i++)
        sorted[i] = &nodes[i + 1];
    qsort(sorted, count, sizeof(ldv_node *), narrowest_first);
    for (size_t i = 0; i < count; i++) {
        sorted[i]->next = nodes[sorted[i]->parent].first_child;
        nodes[sorted[i]->parent].first_child = (uint32_t)(sorted[i] - nodes);
    }
    free(sorted);
    return true;
}

static bool plant(ldv_tree *tree)
{
    return LDV_PUSH(tree->nodes, (ldv_node){.name = "", .module = "", .parent = LDV_NO_NODE});
}

static void release(builder *b)
{
    ldv_sink_release(&b->key);
    ldv_arena_free(&b->scratch);
}

bool ldv_tree_place(ldv_tree *tree, const ldv_series *series, ldv_kind kind, uint32_t *nodes)
{
    *tree = (ldv_tree){0};
    builder b = {.tree = tree};
    bool ok = plant(tree);
    for (size_t band = 0, uses = 0; ok && band < series->bands.count; band++) {
        nodes[band] = node_of(&b, &series->bands.items[band], kind);
        ok = !b.scratch.failed && !tree->failed;
        ldv_arena_recycle(&b.scratch, &uses);
    }
    release(&b);
    return ok;
}

bool ldv_tree_build(ldv_tree *tree, const ldv_analysis *runs, size_t count)
{
    *tree = (ldv_tree){.has_waste = count == 1 && ldv_is_observed(runs) &&
                                    ldv_heap_states(runs) == LDV_ALL_STATES};
    builder b = {.tree = tree};
    bool ok = plant(tree);
    for (size_t side = 0; ok && side < count; side++)
        ok = add_run(&b, &runs[side], side);
    release(&b);
    if (ok)
        sum_up(tree);
    return ok && link_children(tree);
}

void ldv_tree_free(ldv_tree *tree)
{
    free(tree->nodes.items);
    ldv_names_free(&tree->keys);
}
