#include "picker.h"

#include "closures.h"
#include "lives.h"
#include "rate.h"
#include "residents.h"
#include "run.h"

#include <math.h>

enum {
    /* The collector leaves a closure in such a block where it is. */
    UNMOVED = BF_EVACUATED | BF_LARGE | BF_COMPACT,
    /* Selectors can form cycles. A chain longer than this only costs one closure its chance. */
    MOST_SELECTOR_STEPS = 256,
};

static struct {
    uint64_t spacing;
    int64_t words_to_next;
} aim;

/* The distance to the next point does not depend on how far the last is behind, so it can be
 * drawn again whenever the spacing changes. */
void aim_picker(void)
{
    aim.spacing = spacing_for_picks();
    aim.words_to_next = (int64_t)(-log(random_fraction()) * (double)aim.spacing / sizeof(StgWord));
}

/* The collector replaces these by static closures. */
static inline bool is_small_literal(const StgClosure *closure)
{
    const StgInfoTable *info = closure->header.info;
    if (table_of(info)->type != CONSTR_0_1)
        return false;
    StgInt value = (StgInt)((StgClosure *)body_of(closure))->payload[0];
    if (info == stg_INTLIKE_closure[0].header.info)
        return value >= MIN_INTLIKE && value <= MAX_INTLIKE;
    return info == stg_CHARLIKE_closure[0].header.info && (StgChar)value <= MAX_CHARLIKE;
}

static inline bool will_be_copied(const StgClosure *closure)
{
    return is_in_heap(closure) && !(Bdescr((StgPtr)closure)->flags & UNMOVED) &&
           !IS_FORWARDING_PTR(closure->header.info);
}

static inline bool is_in_nursery(const StgClosure *closure)
{
    return Bdescr((StgPtr)closure)->dest_no == 0;
}

/* Moves the closure to a page, and leaves what the collector would have left. An indirection
 * would not do: the selector evaluator misreads a tagged pointer to one. */
static void pick(StgClosure *closure, size_t words, evacuator *evacuate)
{
    struct page *page = take_page();
    if (!page)
        return;
    size_t all_words = words + profiling_words;
    uint32_t bytes = (uint32_t)(words * sizeof(StgWord));
    StgClosure *copy = move_in(page, closure, all_words);
    begin_life(page, bytes, aim.spacing);
    charge_pick(bytes, aim.spacing);
    evacuate(&copy);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    closure->header.info = (const StgInfoTable *)MK_FORWARDING_PTR(copy);
    if (profiling_words) /* -hb looks here for the size of a closure that has moved */
        profiling_header(closure)->hp.ldvw = all_words;
}

/* A point that falls on what cannot be a sample is lost, which changes no other closure's chance.
 */
static void take_hit(StgClosure *closure, evacuator *evacuate)
{
    size_t words = counted_words(closure);
    if (will_be_copied(closure) && is_watchable(closure, words) && !is_small_literal(closure))
        pick(closure, words, evacuate);
    aim_picker();
}

static inline bool is_hit(size_t words)
{
    aim.words_to_next -= (int64_t)words;
    return aim.words_to_next < 0;
}

/* That of a black hole which is still under evaluation is a thread, and so is never picked. */
static inline StgClosure *target_of(const StgClosure *indirection)
{
    return UNTAG_CLOSURE(((StgInd *)body_of(indirection))->indirectee);
}

/* The field that the collector will put in a selector thunk's place, or NULL if it cannot. */
static StgClosure *selected_by(const StgClosure *selector, int *steps)
{
    StgClosure *from = UNTAG_CLOSURE(((StgSelector *)body_of(selector))->selectee);
    while (from && !IS_FORWARDING_PTR(from->header.info) && ++*steps < MOST_SELECTOR_STEPS) {
        uint32_t type = table_of(from->header.info)->type;
        if (is_constructor(type)) {
            StgWord field = table_of(selector->header.info)->layout.selector_offset;
            return UNTAG_CLOSURE(((StgClosure *)body_of(from))->payload[field]);
        }
        if (type == IND || type == IND_STATIC || type == BLACKHOLE)
            from = target_of(from);
        else
            from = type == THUNK_SELECTOR && will_be_copied(from) ? selected_by(from, steps) : NULL;
    }
    return NULL;
}

/* `evacuate` follows indirections and selectors within its own file, where no wrapper is called.
 * So this finds the closure that it will arrive at. */
__attribute__((noinline)) static void look_ahead(StgClosure **slot, evacuator *evacuate)
{
    int steps = 0;
    for (StgClosure *closure = UNTAG_CLOSURE(*slot); will_be_copied(closure);) {
        uint32_t type = table_of(closure->header.info)->type;
        if (type == IND || type == BLACKHOLE) {
            closure = target_of(closure);
        } else if (type == THUNK_SELECTOR) {
            closure = selected_by(closure, &steps);
        } else {
            if (is_in_nursery(closure) && is_hit(counted_words(closure)))
                take_hit(closure, evacuate);
            break;
        }
    }
    evacuate(slot);
}

__attribute__((noinline)) static void hit_and_evacuate(StgClosure **slot, evacuator *evacuate)
{
    take_hit(UNTAG_CLOSURE(*slot), evacuate);
    evacuate(slot);
}

/* Runs for every pointer in the heap, so the common cases need no stack frame and end in a jump.
 * A pointer with a tag is never to an indirection or a selector. */
__attribute__((always_inline)) static inline void intercept(StgClosure **slot, evacuator *evacuate)
{
    const StgClosure *closure = UNTAG_CLOSURE(*slot);
    bool watching = run.tracing && is_in_heap(closure);
    bool young = watching && is_in_nursery(closure);
    bool of_interest = young ? !IS_FORWARDING_PTR(closure->header.info)
                             : watching && closure == *slot && will_be_copied(closure);
    if (of_interest && !is_plain(closure->header.info))
        look_ahead(slot, evacuate);
    else if (of_interest && young && is_hit(plain_words(table_of(closure->header.info))))
        hit_and_evacuate(slot, evacuate);
    else
        evacuate(slot);
}

evacuator ldv_probe_evacuate WRAP(evacuate);
EVACUATE_CONVENTION void ldv_probe_evacuate(StgClosure **slot)
{
    intercept(slot, ghc_evacuate);
}

evacuator ldv_probe_evacuate_alone WRAP(evacuate1);
EVACUATE_CONVENTION void ldv_probe_evacuate_alone(StgClosure **slot)
{
    intercept(slot, ghc_evacuate_alone);
}
