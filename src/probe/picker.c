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
    int64_t bytes_to_next;
} aim;

/* The distance to the next point does not depend on how far the last is behind, so it can be
 * drawn again whenever the spacing changes. */
void aim_picker(void)
{
    aim.spacing = spacing_for_picks();
    aim.bytes_to_next = (int64_t)(-log(random_fraction()) * (double)aim.spacing);
}

/* The collector replaces these by static closures. */
static inline bool is_small_literal(const StgClosure *closure)
{
    const StgInfoTable *info = closure->header.info;
    StgInt value = (StgInt)((StgClosure *)body_of(closure))->payload[0];
    if (info == stg_INTLIKE_closure[0].header.info)
        return value >= MIN_INTLIKE && value <= MAX_INTLIKE;
    return info == stg_CHARLIKE_closure[0].header.info && (StgChar)value <= MAX_CHARLIKE;
}

/* Moves the closure to a page, and leaves what the collector would have left. An indirection
 * would not do: the selector evaluator misreads a tagged pointer to one. */
__attribute__((noinline)) static void pick(StgClosure *closure, size_t words, evacuator *evacuate)
{
    struct page *page = take_page();
    if (page) {
        size_t all_words = words + profiling_words;
        uint32_t bytes = (uint32_t)(words * sizeof(StgWord));
        StgClosure *copy = memcpy(page->closure, closure, all_words * sizeof(StgWord));
        move_in(page, all_words);
        begin_life(page, bytes, aim.spacing);
        charge_pick(bytes, aim.spacing);
        evacuate(&copy);
        /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
        closure->header.info = (const StgInfoTable *)MK_FORWARDING_PTR(copy);
        if (profiling_words) /* -hb looks here for the size of a closure that has moved */
            profiling_header(closure)->hp.ldvw = all_words;
    }
    aim_picker();
}

static inline void offer(StgClosure *closure, evacuator *evacuate)
{
    if (table_of(closure->header.info)->type == CONSTR_0_1 && is_small_literal(closure))
        return;
    size_t words = counted_words(closure);
    if (!is_watchable(closure, words))
        return;
    aim.bytes_to_next -= (int64_t)(words * sizeof(StgWord));
    if (aim.bytes_to_next < 0)
        pick(closure, words, evacuate);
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
            if (is_in_nursery(closure))
                offer(closure, evacuate);
            break;
        }
    }
    evacuate(slot);
}

/* Runs for every pointer in the heap, so the common cases need no call and no stack frame. */
__attribute__((always_inline)) static inline bool needs_a_look(StgClosure *const *slot)
{
    const StgClosure *closure = UNTAG_CLOSURE(*slot);
    if (!will_be_copied(closure))
        return false;
    uint32_t type = table_of(closure->header.info)->type;
    return is_in_nursery(closure) || type == BLACKHOLE || type == IND || type == THUNK_SELECTOR;
}

evacuator ldv_probe_evacuate WRAP(evacuate);
EVACUATE_CONVENTION void ldv_probe_evacuate(StgClosure **slot)
{
    if (run.tracing && needs_a_look(slot))
        look_ahead(slot, ghc_evacuate);
    else
        ghc_evacuate(slot);
}

evacuator ldv_probe_evacuate_alone WRAP(evacuate1);
EVACUATE_CONVENTION void ldv_probe_evacuate_alone(StgClosure **slot)
{
    if (run.tracing && needs_a_look(slot))
        look_ahead(slot, ghc_evacuate_alone);
    else
        ghc_evacuate_alone(slot);
}
