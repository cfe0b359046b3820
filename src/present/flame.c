#include "present/flame.h"

#include "analysis/wording.h"
#include "chart/flame.h"
#include "chart/theme.h"
#include "present/captions.h"
#include "present/waste_words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define THINNEST 2.0 /* pixels */

/* A frame with more of the whole than this is a trunk, and has no colour of its own. */
#define TRUNK 0.7

/* The headline names the innermost frame that has this much of the largest branch. */
#define NEARLY_ALL 0.9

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

static const char *describe_change(const ldv_node *node, const ldv_unit *unit, ldv_arena *arena)
{
    double change = node->total[LDV_AFTER] - node->total[LDV_BEFORE];
    return change == 0 ? "no change"
                       : ldv_arena_printf(arena, "%s%s", change > 0 ? "+" : "−",
                                          ldv_quantity(fabs(change), unit).s);
}

static const char *note_of(const flame_builder *f, const ldv_node *node)
{
    ldv_arena *arena = &f->content->arena;
    if (f->is_diff)
        return describe_change(node, &f->unit, arena);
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
        (node->width <= TRUNK * whole || node->first_child == LDV_NO_NODE))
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

static const char *quoted(const ldv_node *node, ldv_arena *arena)
{
    return ldv_quoted(arena, node->name, LDV_NAME_IN_SENTENCE);
}

static ldv_short moment_of(const ldv_analysis *analysis)
{
    if (analysis->moment == LDV_ALL_ROWS)
        return (ldv_short){"over the run"};
    ldv_short when = ldv_caption_moment(analysis->shown.series->times.items[analysis->moment],
                                        analysis->clock, &analysis->time_unit);
    return ldv_short_printf(
        "%s%s", analysis->moment == analysis->shown.peak_row ? "at its peak, " : "", when.s);
}

/* The first frame that is not a trunk, or the last of the frames above it that hold as much. */
static const ldv_node *largest_branch(const ldv_node *nodes)
{
    const ldv_node *node = nodes;
    while (node->first_child != LDV_NO_NODE &&
           (node->width > TRUNK * nodes->width ||
            (node->is_prefix && nodes[node->first_child].width >= NEARLY_ALL * node->width))) {
        if (node->is_prefix && nodes[node->first_child].width < node->width / 3)
            break;
        node = &nodes[node->first_child];
    }
    return node;
}

static const char *headline_of_run(const flame_builder *f, const ldv_analysis *analysis,
                                   ldv_arena *arena)
{
    const ldv_node *root = f->nodes, *branch = largest_branch(root);
    const char *text = ldv_arena_printf(arena, "%s of %s %s", ldv_quantity(root->width, &f->unit).s,
                                        ldv_caption_states(analysis, arena), moment_of(analysis).s);
    if (f->has_waste && root->width > 0)
        return ldv_arena_printf(arena, "%s · %s%s of it is wasted", text,
                                !analysis->profile->info.complete                  ? "up to "
                                : analysis->waste.unobserved > LDV_MUCH_UNOBSERVED ? "at least "
                                                                                   : "about ",
                                ldv_percent(root->waste / root->width).s);
    if (branch != root)
        text = ldv_arena_printf(arena, "%s · %s of it is under %s", text,
                                ldv_percent(branch->width / root->width).s, quoted(branch, arena));
    return ldv_arena_printf(arena, "%s%s", text, ldv_waste_caveat(analysis));
}

static double change_of(const ldv_node *node)
{
    return fabs(node->total[LDV_AFTER] - node->total[LDV_BEFORE]);
}

/* The innermost frame that still has most of the largest change. */
static const ldv_node *largest_change(const ldv_node *nodes)
{
    for (const ldv_node *node = nodes;;) {
        const ldv_node *best = NULL;
        for (uint32_t child = node->first_child; child != LDV_NO_NODE; child = nodes[child].next)
            best = !best || change_of(&nodes[child]) > change_of(best) ? &nodes[child] : best;
        if (!best || change_of(best) == 0 ||
            (node != nodes && change_of(best) < TRUNK * change_of(node)))
            return node;
        node = best;
    }
}

static const char *headline_of_diff(const flame_builder *f, const ldv_analysis *runs,
                                    ldv_arena *arena)
{
    const ldv_node *root = f->nodes, *changed = largest_change(root);
    const char *at = runs->question.selection.at;
    const char *when =
        runs->moment == LDV_ALL_ROWS
            ? "Over each run"
            : ldv_arena_printf(
                  arena, "At %s%s",
                  !at || strcmp(at, "peak") == 0 || strcmp(at, "end") == 0 ? "each run's " : "",
                  at ? ldv_text_printable(arena, at) : "peak");
    const char *text = ldv_arena_printf(
        arena, "%s, %s → %s of %s", when, ldv_quantity(root->total[LDV_BEFORE], &f->unit).s,
        ldv_quantity(root->total[LDV_AFTER], &f->unit).s, ldv_caption_states(runs, arena));
    if (changed != root)
        text = ldv_arena_printf(arena, "%s · %s under %s", text,
                                describe_change(changed, &f->unit, arena), quoted(changed, arena));
    return ldv_arena_printf(arena, "%s%s", text, ldv_waste_caveat(runs));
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
        flame->caption = ldv_arena_printf(&f->content->arena, "%s %zu more rows do not fit.",
                                          flame->caption, f->rows - f->most_rows);
}

static void describe(flame_builder *f, const ldv_analysis *runs)
{
    ldv_content *content = f->content;
    ldv_arena *arena = &content->arena;
    fit_rows(f);
    add_box(f, 0, 0, 0, SIZE_MAX,
            f->is_diff ? ldv_caption_states(runs, arena)
                       : ldv_arena_printf(arena, "%s %s", ldv_caption_states(runs, arena),
                                          moment_of(runs).s));
    ldv_flame *flame = &content->flame;
    *flame = (ldv_flame){ldv_arena_array(arena, f->boxes.count, sizeof *flame->boxes),
                         f->boxes.count, .rows = LDV_MIN(f->rows, f->most_rows)};
    if (!arena->failed && f->boxes.items)
        memcpy(flame->boxes, f->boxes.items, f->boxes.count * sizeof *flame->boxes);
    add_key(f, flame);
    content->headline =
        f->is_diff ? headline_of_diff(f, runs, arena) : headline_of_run(f, runs, arena);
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
            .unit = ldv_tree_has_areas(runs) ? ldv_unit_product(&runs->value_unit, &runs->time_unit)
                                             : runs->value_unit,
            .least = tree.nodes.items->width * THINNEST / fmax(content->style.width, 400),
            .most_rows = ldv_flame_rows(content->style.height, content->style.bare),
        };
        describe(&f, runs);
        free(f.boxes.items);
    }
    ldv_tree_free(&tree);
    return ok && !content->arena.failed;
}
