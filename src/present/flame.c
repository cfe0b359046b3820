#include "present/flame.h"

#include "base/text.h"
#include "chart/flame.h"
#include "chart/theme.h"
#include "present/flame_words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define THINNEST 2.0 /* pixels */

enum {
    SHORTEST_RUN = 3 /* of frames that is drawn as one */
};

typedef struct {
    ldv_content *content;
    const ldv_node *nodes;
    bool has_waste, is_diff;
    ldv_unit unit;
    double least; /* width that is drawn */
    double same;  /* a child with this much of a run's width continues the run; over 1 for none */
    size_t most_rows, rows, branches;
    LDV_ARRAY(ldv_flame_box) boxes;
} flame_builder;

/* A prefix with one child says nothing that the child does not. */
static uint32_t past_prefixes(const ldv_node *nodes, uint32_t at)
{
    while (nodes[at].is_prefix && nodes[nodes[at].first_child].next == LDV_NO_NODE)
        at = nodes[at].first_child;
    return at;
}

/* The frames from `at` on that hold nearly the same, without the last of them. */
static size_t run_length(const flame_builder *f, uint32_t at, uint32_t *last)
{
    size_t length = 0;
    for (*last = at; f->nodes[*last].first_child != LDV_NO_NODE &&
                     f->nodes[f->nodes[*last].first_child].width >= f->same * f->nodes[at].width;
         length++)
        *last = f->nodes[*last].first_child;
    return length;
}

static const char *note_of(const flame_builder *f, const ldv_node *node)
{
    ldv_arena *arena = &f->content->arena;
    if (f->is_diff)
        return ldv_flame_change(node, &f->unit, arena);
    ldv_short size = ldv_quantity(node->width, &f->unit);
    return node == f->nodes
               ? ldv_arena_string(arena, size.s)
               : ldv_arena_printf(arena, "%s, %s", ldv_percent(node->width / f->nodes->width).s,
                                  size.s);
}

static ldv_color color_of(const flame_builder *f, const ldv_node *node, size_t branch)
{
    ldv_theme theme = f->content->style.theme;
    double before = node->total[LDV_BEFORE], after = node->total[LDV_AFTER];
    return f->is_diff ? ldv_theme_warmth_color(
                            theme, 0.5 + (after - before) / fmax(fmax(before, after), 1e-300) / 2)
           : f->has_waste
               ? ldv_theme_warmth_color(theme, node->width > 0 ? node->waste / node->width : 0)
               : ldv_theme_branch_color(theme, branch, node->name);
}

/* Above "Data.*", "Data.Map" is just "Map". */
static const char *own_name(const ldv_node *nodes, const ldv_node *node)
{
    const ldv_node *parent = &nodes[node->parent];
    bool is_drawn = parent->is_prefix && nodes[parent->first_child].next != LDV_NO_NODE;
    size_t shared = is_drawn && !node->is_prefix ? strlen(parent->name) - 1 : 0;
    return strncmp(node->name, parent->name, shared) == 0 ? node->name + shared : node->name;
}

/* With no `root`, which is the label of the root, it only counts the rows. The depth is bounded by
 * that of a stack. */
static void add_box(flame_builder *f, uint32_t at, size_t depth, double start, size_t branch,
                    const char *root)
{
    ldv_arena *arena = &f->content->arena;
    const ldv_node *node = &f->nodes[at];
    double whole = f->nodes->width > 0 ? f->nodes->width : 1;
    uint32_t last = at;
    size_t length = at > 0 && !node->is_prefix ? run_length(f, at, &last) : 0;
    if (at > 0 && branch == SIZE_MAX &&
        (node->width <= LDV_TRUNK * whole || node->first_child == LDV_NO_NODE))
        branch = f->branches++;
    f->rows = LDV_MAX(f->rows, depth + 1);
    if (root && depth < f->most_rows) {
        const char *label =
            at == 0 ? root
                    : ldv_text_printable(arena, ldv_arena_string(arena, own_name(f->nodes, node)));
        if (length >= SHORTEST_RUN)
            label = ldv_arena_printf(arena, "%s and %zu more", label, length - 1);
        ldv_flame_box box = {label,
                             note_of(f, node),
                             depth,
                             start / whole,
                             at == 0 ? 1 : (start + node->width) / whole,
                             color_of(f, node, branch)};
        arena->failed |= !LDV_PUSH(f->boxes, box);
    }
    if (length >= SHORTEST_RUN) {
        add_box(f, last, depth + 1, start, branch, root);
        return;
    }
    for (uint32_t child = node->first_child;
         child != LDV_NO_NODE && f->nodes[child].width >= f->least; child = f->nodes[child].next) {
        add_box(f, past_prefixes(f->nodes, child), depth + 1, start, branch, root);
        start += f->nodes[child].width;
    }
}

/* Runs of frames are drawn as one only as far as it takes to fit the rows. */
static void fit_rows(flame_builder *f)
{
    static const double sameness[] = {2, 0.999, 0.97, 0.9, 0.75, 0.5};
    for (size_t i = 0; i < LDV_COUNT(sameness) && (i == 0 || f->rows > f->most_rows); i++) {
        f->same = sameness[i];
        f->rows = 0;
        add_box(f, 0, 0, 0, SIZE_MAX, NULL);
    }
    f->branches = 0;
}

static void add_key(const flame_builder *f, ldv_flame *flame)
{
    static const char *const of_waste[] = {"no waste seen", "half", "all wasted"},
                             *const of_change[] = {"gone", "unchanged", "new"};
    flame->key_count = f->is_diff || f->has_waste ? LDV_COUNT(flame->key) : 0;
    for (size_t i = 0; i < flame->key_count; i++)
        flame->key[i] =
            (ldv_swatch){(f->is_diff ? of_change : of_waste)[i],
                         ldv_theme_warmth_color(f->content->style.theme, (double)i / 2)};
    flame->caption = f->is_diff ? "Each frame has its larger size of the two runs."
                                : "Each frame is as wide as its part of the whole.";
    if (f->rows > f->most_rows)
        flame->caption = ldv_arena_printf(&f->content->arena, "%s %zu more %s not fit.",
                                          flame->caption, f->rows - f->most_rows,
                                          f->rows - f->most_rows == 1 ? "row does" : "rows do");
}

static void build(flame_builder *f, const char *root)
{
    ldv_content *content = f->content;
    ldv_arena *arena = &content->arena;
    fit_rows(f);
    add_box(f, 0, 0, 0, SIZE_MAX, root);
    ldv_flame *flame = &content->flame;
    *flame = (ldv_flame){ldv_arena_array(arena, f->boxes.count, sizeof *flame->boxes),
                         f->boxes.count, .rows = LDV_MIN(f->rows, f->most_rows)};
    if (!arena->failed && f->boxes.items)
        memcpy(flame->boxes, f->boxes.items, f->boxes.count * sizeof *flame->boxes);
    add_key(f, flame);
}

bool ldv_content_add_flame(ldv_content *content, const ldv_analysis *runs, size_t count)
{
    ldv_tree tree;
    bool ok = ldv_tree_build(&tree, runs, count);
    if (ok) {
        flame_builder f = {
            .content = content,
            .nodes = tree.nodes.items,
            .has_waste = tree.has_waste,
            .is_diff = count > 1,
            .unit = ldv_flame_unit(runs),
            .least = tree.nodes.items->width * THINNEST / fmax(content->style.width, 400),
            .most_rows = ldv_flame_rows(content->style.height, content->style.bare),
        };
        build(&f, ldv_flame_subject(runs, count, &content->arena));
        content->headline = ldv_flame_headline(&tree, runs, count, &content->arena);
        free(f.boxes.items);
    }
    ldv_tree_free(&tree);
    return ok && !content->arena.failed;
}
