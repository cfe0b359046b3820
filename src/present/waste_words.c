#include "present/waste_words.h"

#include <math.h>

/* Every program keeps a little that it will not read again. */
#define LITTLE_WASTE 0.1

/* Under this, a share reads "<0.1%", which "at least" cannot precede. */
#define NEXT_TO_NOTHING 0.0005

/* A kind of closure with this part of the unobserved heap names it alone. */
#define NEARLY_ALL 0.95

#define ANY_UNOBSERVED "arrays, stacks and the like"
#define LITTLE_SEEN "next to no waste is seen"

const char *ldv_waste_noun(ldv_basis basis)
{
    return basis == LDV_BASIS_OBSERVED ? "waste" : "drag and void";
}

const char *ldv_states_noun(ldv_state_set states, ldv_basis basis, ldv_arena *arena)
{
    if (states == LDV_ALL_STATES)
        return "live heap";
    if (states == LDV_VOID_AND_DRAG)
        return ldv_waste_noun(basis);
    const char *list = "";
    unsigned left = states;
    for (ldv_state state = 0; state < LDV_STATE_COUNT; state++) {
        if (!ldv_state_is_in(state, states))
            continue;
        left &= ~(unsigned)ldv_states[state].member;
        list = ldv_arena_printf(arena, "%s%s%s%s", list,
                                !*list ? ""
                                : left ? ", "
                                       : " and ",
                                ldv_states[state].word, state == LDV_INHERENT_USE ? " use" : "");
    }
    return list;
}

ldv_short ldv_margin_words(double margin)
{
    double points = 100 * margin;
    return ldv_short_printf("±%s", points < 0.95 ? ldv_trimmed(ceil(points * 10) / 10, 1).s
                                                 : ldv_fixed(points, 0).s);
}

static const char *unobserved_noun(const ldv_analysis *analysis, ldv_arena *arena)
{
    const double *areas = analysis->owners->owners.unobserved;
    const struct {
        const char *noun;
        double area;
    } kinds[] = {
        {"arrays", areas[LDV_CLOSURE_BYTE_ARRAY] + areas[LDV_CLOSURE_ARRAY]},
        {"threads and their stacks", areas[LDV_CLOSURE_STACK] + areas[LDV_CLOSURE_THREAD]},
        {"mutable variables", areas[LDV_CLOSURE_MUTABLE]},
        {"compact regions", areas[LDV_CLOSURE_COMPACT]},
    };
    double all = 0;
    size_t top = 0;
    for (size_t closure = 0; closure < LDV_CLOSURE_COUNT; closure++)
        all += areas[closure];
    for (size_t i = 1; i < LDV_COUNT(kinds); i++)
        top = kinds[i].area > kinds[top].area ? i : top;
    if (kinds[top].area < all / 2)
        return ANY_UNOBSERVED;
    return kinds[top].area >= NEARLY_ALL * all
               ? kinds[top].noun
               : ldv_arena_printf(arena, "mostly %s", kinds[top].noun);
}

const char *ldv_waste_words(const ldv_analysis *analysis, const ldv_waste_figures *figures,
                            ldv_arena *arena)
{
    const char *share = figures->share, *whole = figures->whole;
    bool finished = analysis->profile->info.complete;
    if (!analysis->waste.trusted)
        return "drag and void are not trusted";
    if (analysis->waste.basis == LDV_BASIS_RUNTIME)
        return ldv_arena_printf(arena, "up to %s of %s is drag or void%s", share, whole,
                                ldv_waste_caveat(analysis));
    if (!figures->unobserved && !figures->margin)
        return ldv_arena_printf(arena, "%s %s of %s is wasted", finished ? "about" : "up to", share,
                                whole);
    if (!figures->unobserved)
        return ldv_arena_printf(arena, "%s%s of %s is wasted (%s)", finished ? "" : "up to ", share,
                                whole, figures->margin);
    const char *seen = figures->is_next_to_nothing
                           ? LITTLE_SEEN
                           : ldv_arena_printf(arena,
                                              finished ? "at least %s of %s is wasted"
                                                       : "up to %s of %s is seen to be wasted",
                                              share, whole);
    return ldv_arena_printf(arena, "%s; %s is %s, whose use cannot be seen", seen,
                            figures->unobserved,
                            figures->unobserved_noun ? figures->unobserved_noun : ANY_UNOBSERVED);
}

const char *ldv_waste_sentence(const ldv_analysis *analysis, ldv_arena *arena)
{
    const ldv_waste *waste = &analysis->waste;
    ldv_short share = ldv_percent(waste->share), margin = ldv_margin_words(waste->margin),
              unobserved = ldv_percent(waste->unobserved);
    bool hides_much = ldv_hides_waste(analysis);
    return ldv_waste_words(
        analysis,
        &(ldv_waste_figures){
            .share = share.s,
            .whole = analysis->census.figures.area > 0 ? "heap-time" : "the heap",
            .margin = margin.s,
            .unobserved = hides_much ? unobserved.s : NULL,
            .unobserved_noun = hides_much ? unobserved_noun(analysis, arena) : NULL,
            .is_next_to_nothing = waste->share < NEXT_TO_NOTHING,
        },
        arena);
}

const char *ldv_waste_part(const ldv_analysis *analysis, double share, double unobserved,
                           ldv_arena *arena)
{
    ldv_short wasted = ldv_percent(share), unseen = ldv_percent(unobserved);
    if (share < NEXT_TO_NOTHING && unobserved <= LDV_MUCH_UNOBSERVED)
        return LITTLE_SEEN;
    return ldv_waste_words(analysis,
                           &(ldv_waste_figures){
                               .share = wasted.s,
                               .whole = "it",
                               .unobserved = unobserved > LDV_MUCH_UNOBSERVED ? unseen.s : NULL,
                               .is_next_to_nothing = share < NEXT_TO_NOTHING,
                           },
                           arena);
}

ldv_short ldv_waste_share(const ldv_analysis *analysis)
{
    const ldv_waste *waste = &analysis->waste;
    ldv_short share = ldv_percent(waste->share);
    if (waste->basis == LDV_BASIS_RUNTIME)
        return share;
    bool finished = analysis->profile->info.complete;
    /* What is unobserved could raise it, so it is no upper bound. */
    if (ldv_hides_waste(analysis) && (!finished || waste->share < NEXT_TO_NOTHING))
        return ldv_short_printf("%s (seen)", share.s);
    if (!finished)
        return ldv_short_printf("up to %s", share.s);
    return ldv_hides_waste(analysis)
               ? ldv_short_printf("at least %s", share.s)
               : ldv_short_printf("%s (%s)", share.s, ldv_margin_words(waste->margin).s);
}

const char *ldv_waste_caveat(const ldv_analysis *analysis)
{
    return ldv_is_biography(analysis) && analysis->waste.basis == LDV_BASIS_RUNTIME
               ? " (" LDV_READS_UNSEEN ")"
               : "";
}

bool ldv_waste_matters(const ldv_analysis *analysis)
{
    return !ldv_is_observed(analysis) || analysis->waste.share >= LITTLE_WASTE;
}

const char *ldv_culprits_title(const ldv_analysis *analysis)
{
    return ldv_is_observed(analysis) ? "who wastes it" : "drag and void from";
}
