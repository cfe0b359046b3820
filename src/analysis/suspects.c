#include "analysis/suspects.h"

#include "analysis/wording.h"
#include "base/number.h"
#include "base/units.h"
#include "core/closures.h"
#include "core/holders.h"
#include "core/labels.h"

#include <stdlib.h>
#include <string.h>

#define LEAST_SUSPECT 0.004 /* so there are at most 250 */
#define WORTH_A_WORD 0.15
#define MOST_OF_IT 0.6

enum {
    MOST_LISTED = 3,
    LONGEST_NAME = 48 /* bytes */
};

static const char *quoted(const char *raw, ldv_arena *arena)
{
    return ldv_quoted(arena, raw, LONGEST_NAME);
}

/* "render.body" is defined within `render`. A name that GHC has cut, as "rend...", keeps its dots.
 */
static const char *top_level(const char *name, ldv_arena *arena)
{
    bool is_local = *name >= 'a' && *name <= 'z' && !ldv_text_starts_with(name, "main.");
    size_t length = strcspn(name, ".");
    return is_local && strcmp(name + length, LDV_CUT_MARK) != 0
               ? ldv_arena_copy(arena, name, length)
               : name;
}

/* The innermost function and its caller, which is enough to tell most stacks apart. */
static const char *brief_stack(const ldv_stack *stack, const ldv_frame *inner, ldv_arena *arena)
{
    const char *name = top_level(inner->name, arena);
    for (; stack; stack = stack->caller) {
        const char *caller =
            ldv_frame_is_function(stack->frame) ? top_level(stack->frame->name, arena) : name;
        if (strcmp(caller, name) != 0)
            return ldv_text_starts_with(caller, "main") || ldv_text_ends_with(caller, LDV_CUT_MARK)
                       ? name
                       : ldv_arena_printf(arena, "%s/%s", name, caller);
    }
    return name;
}

static const char *who_of(const ldv_parts *parts, ldv_arena *arena)
{
    const ldv_frame *frame = ldv_stack_function(parts->stack);
    if (frame)
        return quoted(brief_stack(parts->stack, frame, arena), arena);
    if (parts->stack)
        return parts->stack->frame->is_caf ? quoted(parts->stack->frame->name, arena) : "";
    if (ldv_name_is_telling(parts->function, strlen(parts->function)))
        return quoted(parts->function, arena);
    return *parts->location ? quoted(ldv_short_place(parts->location, arena), arena) : "";
}

static const char *what_of(const ldv_label *label, const ldv_parts *parts, ldv_kind kind,
                           ldv_arena *arena)
{
    const char *constructor = *parts->constructor ? parts->constructor : parts->description;
    if (parts->closure == LDV_CLOSURE_CONSTRUCTOR && *constructor)
        return strcmp(constructor, ":") == 0 ? "list cells" : quoted(constructor, arena);
    if (parts->closure != LDV_CLOSURE_UNKNOWN && parts->closure != LDV_CLOSURE_OTHER)
        return ldv_arena_printf(arena, "%ss", ldv_closure_noun(parts->closure));
    if (parts->stack)
        return strcmp(parts->stack->frame->name, "PINNED") == 0 ? "pinned byte arrays" : "";
    const char *name = kind == LDV_KIND_RETAINER ? label->name
                       : *label->bare            ? label->bare
                                                 : parts->description;
    return *name ? quoted(name, arena) : "";
}

static ldv_suspect suspect_of(const ldv_evidence *evidence, const ldv_band *band, double share,
                              ldv_arena *arena)
{
    const ldv_label *label = ldv_label_of(evidence->measure, band);
    ldv_parts parts = ldv_parts_of_label(label, evidence->kind, arena);
    const ldv_frame *frame = ldv_stack_function(parts.stack);
    const char *holder = parts.holder ? parts.holder->name : "";
    ldv_suspect suspect = {
        .share = share,
        .facets = {what_of(label, &parts, evidence->kind, arena), who_of(&parts, arena),
                   ldv_excerpt(arena, holder, 2 * (size_t)LONGEST_NAME)},
        .name =
            evidence->sites ? ldv_grouping_get(LDV_BY_OWNER)->group_of(&parts, arena) : label->name,
        .location = frame && *frame->location ? frame->location : label->location,
        .holder = holder,
        .module = frame ? frame->module : "",
    };
    /* A retainer's stack is that of what keeps the data alive, whoever allocated it. */
    if (evidence->kind == LDV_KIND_RETAINER) {
        suspect.facets[LDV_HELD_BY] = suspect.facets[LDV_WHO];
        suspect.facets[LDV_WHO] = "";
    }
    if (evidence->sites) {
        const double *shares = ldv_owner_of(evidence->sites, band)->shares;
        suspect.watched = share * (1 - shares[LDV_INHERENT_USE]);
        suspect.unread = share * (shares[LDV_VOID] + shares[LDV_DRAG]);
    }
    return suspect;
}

static int largest_first(const void *left, const void *right)
{
    const ldv_suspect *a = left, *b = right;
    return a->share != b->share ? (a->share > b->share ? -1 : 1) : strcmp(a->name, b->name);
}

ldv_suspects ldv_suspects_find(const ldv_evidence *evidence, const double *weights,
                               ldv_arena *arena)
{
    const ldv_figures *figures = &evidence->measure->figures;
    double sum = 0;
    for (size_t band = 0; band < figures->band_count; band++)
        sum += weights[band];
    size_t most = (size_t)(1 / LEAST_SUSPECT) + 1;
    ldv_suspects found = {ldv_arena_array(arena, most, sizeof(ldv_suspect)), 0, arena};
    for (size_t band = 0; found.list && found.count < most && band < figures->band_count; band++)
        if (weights[band] > sum * LEAST_SUSPECT)
            found.list[found.count++] =
                suspect_of(evidence, &figures->bands[band], weights[band] / sum, arena);
    if (found.list)
        qsort(found.list, found.count, sizeof *found.list, largest_first);
    return found;
}

double ldv_suspects_share(const ldv_suspects *suspects)
{
    double share = 0;
    for (size_t i = 0; i < suspects->count; i++)
        share += suspects->list[i].share;
    return share;
}

ldv_suspects ldv_suspects_group(const ldv_suspects *all, ldv_facet facet, size_t rank)
{
    ldv_suspects group = {ldv_arena_array(all->arena, all->count, sizeof(ldv_suspect)), 0,
                          all->arena};
    double *sums = ldv_arena_array(all->arena, all->count, sizeof *sums);
    if (!group.list || !sums || all->count == 0)
        return group;
    for (size_t i = 0, first; i < all->count; i++) {
        for (first = 0; strcmp(all->list[first].facets[facet], all->list[i].facets[facet]) != 0;)
            first++;
        sums[first] += *all->list[i].facets[facet] ? all->list[i].share : 0;
    }
    size_t top = 0;
    for (size_t taken = 0; taken <= rank; taken++) {
        sums[top] *= taken == 0;
        for (size_t i = 0; i < all->count; i++)
            top = sums[i] > sums[top] ? i : top;
    }
    for (size_t i = 0; sums[top] > 0 && i < all->count; i++)
        if (strcmp(all->list[top].facets[facet], all->list[i].facets[facet]) == 0)
            group.list[group.count++] = all->list[i];
    return group;
}

/* "A, B and C": the values of a facet that are worth a word. Their share is added to `listed`. */
static const char *list_facet(const ldv_suspects *suspects, ldv_facet facet, double *listed)
{
    ldv_arena *arena = suspects->arena;
    const char *list = "", *last = "";
    for (size_t rank = 0; rank < MOST_LISTED; rank++) {
        ldv_suspects group = ldv_suspects_group(suspects, facet, rank);
        if (group.count == 0 ||
            ldv_suspects_share(&group) < WORTH_A_WORD * ldv_suspects_share(suspects))
            break;
        *listed += ldv_suspects_share(&group);
        list = ldv_arena_printf(arena, "%s%s%s", list, *list ? ", " : "", last);
        last = group.list->facets[facet];
        const char *place = ldv_text_printable(
            arena, *group.list->location ? ldv_short_place(group.list->location, arena)
                                         : group.list->module);
        if (facet == LDV_WHO && *place && !strstr(last, place))
            last = ldv_arena_printf(arena, "%s (%s)", last,
                                    ldv_text_shorten(arena, place, LONGEST_NAME));
    }
    return *list ? ldv_arena_printf(arena, "%s and %s", list, last) : last;
}

ldv_description ldv_suspects_describe(const ldv_suspects *suspects, ldv_facet first)
{
    static const char *const leads[LDV_FACETS] = {"", "from ", "held by "};
    ldv_description said = {"", LDV_FACETS};
    bool was_partial = false;
    for (ldv_facet facet = first; facet < LDV_FACETS; facet++) {
        double listed = 0;
        const char *list = list_facet(suspects, facet, &listed);
        bool is_partial = listed < MOST_OF_IT * ldv_suspects_share(suspects);
        if (!*list)
            continue;
        said.first = LDV_MIN(said.first, facet);
        /* "A from B" says that B made A, which is sure only if both are most of the data. */
        bool is_linked = facet == LDV_WHO && !is_partial && !was_partial;
        const char *gap = facet == said.first ? "" : is_linked ? " " : ", ";
        was_partial = is_partial;
        said.text = ldv_arena_printf(suspects->arena, "%s%s%s%s%s", said.text, gap,
                                     is_partial ? "partly " : "", leads[facet], list);
    }
    return said;
}

void ldv_suspects_blame(const ldv_suspects *suspects, ldv_finding *finding)
{
    ldv_suspects group = ldv_suspects_group(suspects, LDV_WHO, 0);
    if (ldv_suspects_share(&group) < WORTH_A_WORD * ldv_suspects_share(suspects))
        group = *suspects;
    if (group.count == 0)
        return;
    finding->name = group.list->name;
    finding->location = group.list->location;
    group = ldv_suspects_group(&group, LDV_HELD_BY, 0);
    finding->holder = group.count > 0 ? group.list->holder : "";
}

bool ldv_suspects_are_named(const ldv_suspects *suspects)
{
    double named = 0;
    for (size_t i = 0; i < suspects->count; i++)
        named += *suspects->list[i].facets[LDV_WHO] ? suspects->list[i].share : 0;
    return named >= WORTH_A_WORD;
}
