/* GHC's runtime as the probe sees it. Every other file includes this one first. */
#ifndef LDV_PROBE_RUNTIME_H
#define LDV_PROBE_RUNTIME_H

/* A threaded runtime keeps the collector's state in r13, even across calls. Code that stands
 * between the collector and `evacuate` must not borrow it, which only GCC can promise. */
#if defined(__x86_64__) && !defined(__clang__)
#define KEEPS_COLLECTOR_REGISTER 1
register void *collector_state __asm__("r13");
#else
#define KEEPS_COLLECTOR_REGISTER 0
#endif

#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#endif

/* Cabal does not recompile C when profiling is switched on, so one object serves both kinds of
 * build. It is compiled for the ordinary layouts, and closures.h makes up the difference. */
#undef PROFILING
#include "Rts.h"
#include "ghcversion.h"

#include <errno.h>
#include <inttypes.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* In the joined file, what the parts share is hidden from the program. */
#ifdef LDV_PROBE_JOINED
#define SHARED static
#define SHARED_DATA static
#else
#define SHARED
#define SHARED_DATA extern
#endif

/* The build makes a --wrap flag of each WRAP. References to the runtime's private symbols are
 * weak, so that a program still links when a flag is missing or the runtime is a shared library. */
#define WRAP(name) __asm__("__wrap_" #name)
#define REAL(name) __asm__("__real_" #name) __attribute__((weak))
#define PRIVATE(name) __asm__(#name) __attribute__((weak))

/* The probe does not work on i386, but its wrappers must still pass their argument on. */
#if defined(__i386__)
#define EVACUATE_CONVENTION __attribute__((regparm(1)))
#else
#define EVACUATE_CONVENTION
#endif
typedef EVACUATE_CONVENTION void evacuator(StgClosure **slot);

evacuator ghc_evacuate REAL(evacuate);
evacuator ghc_evacuate_alone REAL(evacuate1); /* only in a threaded runtime */
void ghc_start_profile(void) REAL(initHeapProfiling);
void ghc_end_profile(void) REAL(endHeapProfiling);
void ghc_census(Time time) REAL(heapCensus);
void ghc_collect_fresh_weaks(void) REAL(collectFreshWeakPtrs);
bool ghc_traverse_weaks(StgWeak **dead, StgTSO **resurrected) REAL(traverseWeakPtrList);
void ghc_end_collection(void *capability, void *thread) REAL(stat_endGCWorker);
void ghc_free_chain(bdescr *chain) REAL(freeChain);
unsigned long ghc_arena_blocks(void) REAL(arenaBlocks);
void ghc_tick(void) REAL(handleProfTick);
Capability *ghc_lock(void) REAL(rts_lock);

extern uint32_t ghc_oldest_collected PRIVATE(N);
extern bool ghc_major_collection PRIVATE(major_gc);
extern void **ghc_collector_threads PRIVATE(gc_threads);
extern FILE *ghc_hp_file PRIVATE(hp_file);
extern CostCentreStack ghc_pinned_stack PRIVATE(CCS_PINNED);
extern const char ghc_checks_sanity PRIVATE(checkSanity); /* only in a debugging runtime */
extern struct address_range {
    StgWord begin, end;
} ghc_heap PRIVATE(mblock_address_space);

static inline bool is_in_heap(const void *address)
{
    return (StgWord)address >= ghc_heap.begin && (StgWord)address < ghc_heap.end;
}

/* Of an address in the heap, or of its end. */
static inline size_t megablock_number(StgWord address)
{
    return (address - ghc_heap.begin) >> MBLOCK_SHIFT;
}

/* One step of a hash, whose upper half is the good one. */
static inline uint64_t mix_in(uint64_t hash, const void *address)
{
    return (hash + (uintptr_t)address) * UINT64_C(0x9e3779b97f4a7c15);
}

/* `generations` cannot be indexed: its elements are larger in a threaded runtime. */
static inline generation *next_generation(const generation *younger)
{
    return younger == oldest_gen ? NULL : younger->to;
}

#endif
