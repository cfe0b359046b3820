/* Reads closures and info tables, in an ordinary or a profiled build. GHC's own macros would be
 * right for only one of the two. */
#ifndef LDV_PROBE_CLOSURES_H
#define LDV_PROBE_CLOSURES_H

#include "runtime.h"

/* The words that profiling adds to each closure's header: 0 in an ordinary build. */
SHARED_DATA uint32_t profiling_words;

uint32_t ghc_closure_words(const StgClosure *closure, const void *table) PRIVATE(closure_sizeW_);

/* An info pointer is the address of code, and the table lies just before it. Profiling adds to
 * the table's far end, so these fields are in the same place in both builds. */
static inline const StgInfoTable *table_of(const StgInfoTable *info)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): GCC takes `info - 1` to be out of bounds */
    return (const StgInfoTable *)((StgWord)info - sizeof *info);
}

/* Where the runtime takes the table to start. */
static inline const void *table_start(const StgInfoTable *info)
{
    return (const char *)table_of(info) - (profiling_words ? sizeof(StgProfInfo) : 0);
}

/* Info tables give their strings as offsets from the info pointer. */
static inline const char *text_at(const StgInfoTable *info, ptrdiff_t offset)
{
    return (const char *)info + offset;
}

/* Only in a profiled build. */
static inline const char *profiled_description(const StgInfoTable *info)
{
    return text_at(info, ((const StgProfInfo *)table_start(info))->closure_desc_off);
}

/* The closure, shifted so that an ordinary build's structures fit all but its header. */
static inline void *body_of(const StgClosure *closure)
{
    return (StgWord *)closure + profiling_words;
}

static inline StgProfHeader *profiling_header(const StgClosure *closure)
{
    return (StgProfHeader *)((StgWord *)closure + sizeofW(StgHeader));
}

/* NULL in an ordinary build. */
static inline const CostCentreStack *stack_of(const StgClosure *closure)
{
    return profiling_words ? profiling_header(closure)->ccs : NULL;
}

static inline bool is_constructor(uint32_t type)
{
    return type >= CONSTR && type <= CONSTR_NOCAF;
}

static inline bool is_function(uint32_t type)
{
    return type >= FUN && type <= FUN_0_2;
}

static inline bool is_plain_thunk(uint32_t type)
{
    return type >= THUNK && type <= THUNK_0_2;
}

static inline bool is_array(uint32_t type)
{
    return type >= MUT_ARR_PTRS_CLEAN && type <= MUT_ARR_PTRS_FROZEN_CLEAN;
}

static inline bool is_small_array(uint32_t type)
{
    return type >= SMALL_MUT_ARR_PTRS_CLEAN && type <= SMALL_MUT_ARR_PTRS_FROZEN_CLEAN;
}

/* Most closures are constructors, functions or plain thunks, whose types are numbered in a row. A
 * dead weak pointer only looks like a constructor. */
static inline bool is_plain(const StgInfoTable *info)
{
    return table_of(info)->type <= THUNK_0_2 && info != &stg_DEAD_WEAK_info;
}

/* A thunk has a word for its result. */
static inline size_t plain_words(const StgInfoTable *table)
{
    return sizeofW(StgHeader) + (table->type >= THUNK) + table->layout.payload.ptrs +
           table->layout.payload.nptrs;
}

/* The size as a census counts it, which leaves out what profiling adds. */
static inline size_t counted_words(const StgClosure *closure)
{
    const StgInfoTable *table = table_of(closure->header.info);
    if (is_plain(closure->header.info))
        return plain_words(table);
    if (table->type == ARR_WORDS) /* the runtime's function stops at 32 bits */
        return sizeofW(StgArrBytes) +
               ROUNDUP_BYTES_TO_WDS(((StgArrBytes *)body_of(closure))->bytes);
    return ghc_closure_words(closure, table_start(closure->header.info)) - profiling_words;
}

/* The compact region that a group of blocks belongs to. */
static inline const StgClosure *region_of(const bdescr *head)
{
    return (StgClosure *)((StgCompactNFDataBlock *)head->start)->owner;
}

/* A census counts a compact region whole. */
static inline size_t region_words(const StgClosure *region)
{
    return ((StgCompactNFData *)body_of(region))->totalW - profiling_words;
}

/* Whether a closure that is no large object can have a protected page. An array cannot, since a
 * system call that is given its address would fail. The runtime itself works on threads and
 * mutable variables, and the collector must be free to evaluate a selector thunk. */
static inline bool is_watchable(const StgClosure *closure, size_t words)
{
    uint32_t type = table_of(closure->header.info)->type;
    return (is_plain(closure->header.info) || type == PAP || type == AP) &&
           words + profiling_words <= BLOCK_SIZE_W;
}

#endif
