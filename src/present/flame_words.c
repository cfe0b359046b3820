#include "present/flame_words.h"

#include "analysis/wording.h"
#include "present/captions.h"
#include "present/waste_words.h"

#include <math.h>
#include <string.h>

/* A module prefix gives way, in the headline, to a child that has this much of it. */
#define NEARLY_ALL 0.9

ldv_unit ldv_flame_unit(const ldv_analysis *run)
{
    return ldv_tree_has_areas(run) ? ldv_unit_product(&run->value_unit, &run->time_unit)
                                   : run->value_unit;
}

const char *ldv_flame_change(const ldv_node *node, const ldv_unit *unit, ldv_arena *arena)
{
    double change = node->total[LDV_AFTER] - node->total[LDV_BEFORE];
    return change == 0 ? "no change"
                       : ldv_arena_printf(arena, "%s%s", change > 0 ? "+" : "−",
                                          ldv_quantity(fabs(change), unit).s);
}

static const char *quoted(const ldv_node *node, ldv_arena *arena)
{
    return ldv_quoted(arena, node->name, LDV_NAME_IN_SENTENCE);
}

static bool is_windowed(const ldv_analysis *analysis)
{
    return analysis->shown.figures.censuses < analysis->shown.series->times.count;
}

static ldv_short moment_of(const ldv_analysis *analysis)
{
    if (analysis->moment == LDV_ALL_ROWS)
        return ldv_short_printf("over %sthe run", is_windowed(analysis) ? "this part of " : "");
    ldv_short when = ldv_caption_moment(analysis->shown.series->times.items[analysis->moment],
                                        analysis->clock, &analysis->time_unit);
    return ldv_short_printf(
        "%s%s", analysis->moment == analysis->shown.peak_row ? "at its peak, " : "", when.s);
}

/* The first frame that is not a trunk, or a trunk that itself holds more than any frame above it.
 */
static const ldv_node *largest_branch(const ldv_node *nodes)
{
    const ldv_node *node = nodes;
    while (node->first_child != LDV_NO_NODE &&
           (node->width > LDV_TRUNK * nodes->width || strcmp(node->name, LDV_LOST_CALLERS) == 0 ||
            (node->is_prefix && nodes[node->first_child].width >= NEARLY_ALL * node->width))) {
        double widest = nodes[node->first_child].width;
        if (node->is_prefix ? widest < node->width / 3 : widest < node->own[LDV_BEFORE])
            break;
        node = &nodes[node->first_child];
    }
    return node;
}

/* The share of the heap, at the tree's moment, whose use cannot be seen. */
static double unobserved_share(const ldv_analysis *analysis, const ldv_node *root)
{
    if (analysis->moment == LDV_ALL_ROWS)
        return analysis->waste.unobserved;
    ldv_change_reader reader = ldv_series_read(analysis->census.series);
    int64_t bytes = 0;
    for (size_t row = 0; row <= analysis->moment; row++)
        while (ldv_next_change(&reader))
            ldv_apply(&bytes, reader.band == LDV_INHERENT_USE ? reader.difference : 0);
    return fmin((double)bytes / root->width, 1);
}

static const char *claim_of_run(const ldv_tree *tree, const ldv_analysis *analysis,
                                ldv_arena *arena)
{
    const ldv_node *root = tree->nodes.items, *branch = largest_branch(root);
    /* How much cannot be observed is known only for the whole heap. */
    if (tree->has_waste && root->width > 0 && analysis->columns.hidden == 0)
        return ldv_waste_part(analysis, root->waste / root->width, unobserved_share(analysis, root),
                              arena);
    if (branch == root)
        return "";
    ldv_short share = ldv_percent(branch->width / root->width);
    return analysis->kind == LDV_KIND_ERA
               ? ldv_arena_printf(arena, "%s of it was allocated in %s", share.s,
                                  ldv_caption_eras(branch->name, arena))
               : ldv_arena_printf(arena, "%s of it is under %s", share.s, quoted(branch, arena));
}

static const char *headline_of_run(const ldv_tree *tree, const ldv_analysis *analysis,
                                   ldv_arena *arena)
{
    ldv_unit unit = ldv_flame_unit(analysis);
    const char *claim = claim_of_run(tree, analysis, arena);
    return ldv_arena_printf(arena, "%s of %s%s%s%s",
                            ldv_quantity(tree->nodes.items->width, &unit).s,
                            ldv_flame_subject(analysis, 1, arena), *claim ? " · " : "", claim,
                            ldv_waste_caveat(analysis));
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
            (node != nodes && change_of(best) < LDV_TRUNK * change_of(node)))
            return node;
        node = best;
    }
}

static const char *moment_of_diff(const ldv_analysis *runs, ldv_arena *arena)
{
    const char *at = runs->question.selection.at ? runs->question.selection.at : "peak";
    const char *whole = is_windowed(&runs[LDV_BEFORE]) || is_windowed(&runs[LDV_AFTER])
                            ? "this part of each run"
                            : "each run";
    if (runs->moment == LDV_ALL_ROWS)
        return ldv_arena_printf(arena, "Over %s", whole);
    return strcmp(at, "peak") == 0 || strcmp(at, "end") == 0
               ? ldv_arena_printf(arena, "At the %s of %s", at, whole)
               : ldv_arena_printf(arena, "At %s", ldv_caption_query_time(runs, at, arena));
}

static const char *headline_of_diff(const ldv_tree *tree, const ldv_analysis *runs,
                                    ldv_arena *arena)
{
    const ldv_node *root = tree->nodes.items, *changed = largest_change(root);
    ldv_unit unit = ldv_flame_unit(runs);
    const char *text = ldv_arena_printf(arena, "%s, %s → %s of %s", moment_of_diff(runs, arena),
                                        ldv_quantity(root->total[LDV_BEFORE], &unit).s,
                                        ldv_quantity(root->total[LDV_AFTER], &unit).s,
                                        ldv_caption_states(runs, arena));
    if (changed != root)
        text = ldv_arena_printf(arena, "%s · %s under %s", text,
                                ldv_flame_change(changed, &unit, arena), quoted(changed, arena));
    return ldv_arena_printf(arena, "%s%s", text, ldv_waste_caveat(runs));
}

const char *ldv_flame_subject(const ldv_analysis *runs, size_t count, ldv_arena *arena)
{
    const char *states = ldv_caption_states(runs, arena);
    return count > 1 ? states : ldv_arena_printf(arena, "%s %s", states, moment_of(runs).s);
}

const char *ldv_flame_headline(const ldv_tree *tree, const ldv_analysis *runs, size_t count,
                               ldv_arena *arena)
{
    return (count > 1 ? headline_of_diff : headline_of_run)(tree, runs, arena);
}
