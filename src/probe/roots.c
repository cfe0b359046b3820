#include "roots.h"

#include "claims.h"
#include "closures.h"
#include "pace.h"
#include "run.h"
#include "shares.h"
#include "threads.h"

typedef void root_visitor(void *unused, StgClosure **slot);

void ghc_visit_kept_cafs(root_visitor *visit, void *unused) PRIVATE(markCAFs);
void ghc_visit_stable_pointers(root_visitor *visit, void *unused) PRIVATE(markStablePtrTable);
extern uint32_t ghc_static_flag PRIVATE(static_flag);

static void claim_from_caf(const StgClosure *caf)
{
    const StgIndStatic *evaluated = body_of(caf);
    if (!is_in_heap(evaluated->indirectee))
        return;
    /* A debugging runtime puts something else where the CAF's own info pointer was saved. */
    const StgInfoTable *info = &ghc_checks_sanity ? caf->header.info : evaluated->saved_info;
    claim(evaluated->indirectee,
          root_holder((struct holder_name){HOLDER_CAF, info, stack_of(caf), caf}));
}

/* The state of the thread that made this collection, or NULL. */
static const StgWord *collector_in_charge(void)
{
#if KEEPS_COLLECTOR_REGISTER
    for (uint32_t i = 1; i < n_capabilities; i++)
        if (ghc_collector_threads[i] == collector_state)
            return collector_state;
    if (ghc_collector_threads[0] == collector_state)
        return collector_state;
#endif
    return n_capabilities == 1 ? ghc_collector_threads[0] : NULL;
}

/* The collector lists the static closures that it has reached. Where the list starts depends on
 * the runtime, but it comes just after the list of those still to do, which is empty now. The links
 * of both have this collection's flag as their tag, and the end is the flag alone. */
static const StgClosure *live_statics(void)
{
    enum {
        FARTHEST_WORD = 16
    };
    extern const char code_end PRIVATE(etext), data_end PRIVATE(_end);
    const StgWord *state = collector_in_charge();
    for (size_t i = 1; state && i < FARTHEST_WORD; i++)
        if (state[i - 1] == ghc_static_flag && state[i] % sizeof(StgWord) == ghc_static_flag &&
            state[i] > (StgWord)&code_end && state[i] < (StgWord)&data_end)
            return UNTAG_CLOSURE(((StgClosure *const *)state)[i]);
    return NULL;
}

static const StgClosure *next_static(const StgClosure *closure)
{
    const StgInfoTable *table = table_of(closure->header.info);
    size_t link = table->type == THUNK_STATIC || table->type == IND_STATIC
                      ? 1
                      : (size_t)table->layout.payload.ptrs + table->layout.payload.nptrs;
    return UNTAG_CLOSURE(((StgClosure *)body_of(closure))->payload[link]);
}

/* The slot is the first after the CAF's header. */
static void claim_from_kept_caf(void *unused, StgClosure **slot)
{
    (void)unused;
    claim_from_caf((const StgClosure *)(slot - profiling_words - sizeofW(StgHeader)));
}

static void claim_from_cafs(void)
{
    for (const StgClosure *closure = live_statics(); closure; closure = next_static(closure)) {
        charge_steps(2);
        if (table_of(closure->header.info)->type == IND_STATIC)
            claim_from_caf(closure);
    }
    ghc_visit_kept_cafs(claim_from_kept_caf, NULL);
}

static void claim_from_stable_pointer(void *holder, StgClosure **slot)
{
    claim(*slot, holder);
}

/* A thread in a foreign call runs on, and may free one. */
static void claim_from_stable_pointers(void)
{
    struct holder *holder = root_holder((struct holder_name){.kind = HOLDER_STABLE});
    hs_lock_stable_ptr_table();
    ghc_visit_stable_pointers(claim_from_stable_pointer, holder);
    hs_unlock_stable_ptr_table();
}

static void claim_from_weak_pointers(void)
{
    for (const generation *gen = g0; gen; gen = next_generation(gen)) {
        for (const StgClosure *weak = (StgClosure *)gen->weak_ptr_list; weak;) {
            const StgWeak *fields = body_of(weak);
            if (weak->header.info == &stg_WEAK_info) {
                struct holder *holder = root_holder(
                    (struct holder_name){HOLDER_WEAK, &stg_WEAK_info, stack_of(weak), NULL});
                claim(weak, holder);
                claim(fields->value, holder);
                claim(fields->finalizer, holder);
                claim(fields->cfinalizers, holder);
            }
            weak = (StgClosure *)fields->link;
        }
    }
}

/* Data that several roots reach goes to the first, so those that last longest come first. */
void find_holders(uint64_t heap_bytes)
{
    bool possible = ghc_visit_kept_cafs && ghc_visit_stable_pointers && &ghc_static_flag;
    if (run.problem || !possible || !is_search_due(heap_bytes) || !begin_claims(heap_bytes))
        return;
    forget_weights();
    reserve_threads();
    claim_from_cafs();
    claim_from_stable_pointers();
    claim_from_threads();
    claim_from_weak_pointers();
    end_claims();
}
