#include "present/waste_words.h"

#include <math.h>

/* Every program keeps a little that it will not read again. */
#define LITTLE_WASTE 0.1

/* Under this, a share reads "<0.1%", which "at least" cannot precede. */
#define NEXT_TO_NOTHING 0.0005

/* A kind of closure with this part of the unobserved heap names it alone. */
#define NEARLY_ALL 0.95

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
        return "arrays, stacks and the like";
    return kinds[top].area >= NEARLY_ALL * all
               ? kinds[top].noun
               : ldv_arena_printf(arena, "mostly %s", kinds[top].noun);
}

const char *ldv_waste_sentence(const ldv_analysis *analysis, ldv_arena *arena)
{
    const ldv_waste *waste = &analysis->waste;
    const char *whole = analysis->census.figures.area > 0 ? "heap-time" : "the heap";
    ldv_short share = ldv_percent(waste->share);
    bool finished = analysis->profile->info.complete;
    if (!waste->trusted)
        return "drag and void are not trusted";
    if (waste->basis == LDV_BASIS_RUNTIME)
        return ldv_arena_printf(arena, "up to %s of %s is drag or void%s", share.s, whole,
                                ldv_waste_caveat(analysis));
    if (waste->unobserved <= LDV_MUCH_UNOBSERVED)
        return ldv_arena_printf(arena, "%s%s of %s is wasted (%s)", finished ? "" : "up to ",
                                share.s, whole, ldv_margin_words(waste->margin).s);
    const char *seen = waste->share < NEXT_TO_NOTHING
                           ? "next to no waste is seen"
                           : ldv_arena_printf(arena,
                                              finished ? "at least %s of %s is wasted"
                                                       : "up to %s of %s is seen to be wasted",
                                              share.s, whole);
    return ldv_arena_printf(arena, "%s; %s is %s, whose use cannot be seen", seen,
                            ldv_percent(waste->unobserved).s, unobserved_noun(analysis, arena));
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
