#include "census.h"

#include "closures.h"
#include "pages.h"
#include "run.h"
#include "sites.h"

/* A collector thread's blocks of one generation: gen_workspace, which is in no installed header. */
struct workspace {
    generation *gen;
    void *thread;
    bdescr *filling;
    StgWord unused[7];
    bdescr *scavenged;
    StgWord scavenged_sizes[2];
    bdescr *part_filled;
    StgWord part_filled_sizes[2];
};

/* They follow the thread's other fields, whose size depends on the runtime. The first is known by
 * its own first two fields. */
static const struct workspace *workspaces_of(void *thread)
{
    enum {
        ALIGNMENT = 64,
        FARTHEST = 1024
    };
    for (size_t offset = 0; offset < FARTHEST; offset += ALIGNMENT) {
        const struct workspace *first = (const void *)((char *)thread + offset);
        if (first->gen == g0 && first->thread == thread)
            return first;
    }
    give_up("this GHC's collector is not laid out as the probe expects", 0);
    return NULL;
}

static uint64_t count_unwatched(const StgInfoTable *info, const CostCentreStack *stack,
                                size_t words)
{
    struct site *site = site_of(info, stack);
    if (site)
        site->counted += words * sizeof(StgWord);
    return words;
}

static const StgClosure *skip_padding(const StgWord *at, const bdescr *block)
{
    while (at < block->free && !*at)
        at++;
    return at < block->free ? (const StgClosure *)at : NULL;
}

static const StgClosure *closure_after(const StgClosure *closure, size_t words, const bdescr *block)
{
    return skip_padding((const StgWord *)closure + words + profiling_words, block);
}

#if __GLASGOW_HASKELL__ < 902

static bool is_left_out(uint32_t type)
{
    return profiling_words && !RtsFlags.ProfFlags.includeTSOs && (type == TSO || type == STACK);
}

/* This census counts a pinned block whole, and gives it to nobody. A profiled build zeroes the
 * gaps, so there the arrays can go to their owners, and only the rest to PINNED. */
static uint64_t count_pinned(const bdescr *block)
{
    uint64_t all = block->blocks * BLOCK_SIZE_W - profiling_words, owned = 0;
    const StgClosure *array = profiling_words ? skip_padding(block->start, block) : NULL;
    while (array && array->header.info == &stg_ARR_WORDS_info) {
        size_t words = counted_words(array);
        owned += count_unwatched(array->header.info, stack_of(array), words);
        array = closure_after(array, words, block);
    }
    return owned + count_unwatched(&stg_ARR_WORDS_info, &ghc_pinned_stack, all - owned);
}

#else

static bool is_left_out(uint32_t type)
{
    (void)type;
    return false;
}

#endif

/* Counts from `start` to the end of the block. */
static uint64_t count_rest(const bdescr *block, const StgWord *start)
{
#if __GLASGOW_HASKELL__ < 902
    if (block->flags & BF_PINNED)
        return count_pinned(block);
#endif
    bool large = block->flags & BF_LARGE;
    bool sampled = !large || page_at(block->start);
    uint64_t total = 0;
    for (const StgClosure *closure = skip_padding(start, block); closure;) {
        size_t words = counted_words(closure);
        uint32_t type = table_of(closure->header.info)->type;
        if (sampled && is_watchable(closure, words))
            total += words;
        else if (!is_left_out(type))
            total += count_unwatched(closure->header.info, stack_of(closure), words);
        /* GHC stops here even in a block of many small pinned arrays. */
        if (large && type == ARR_WORDS)
            break;
        closure = closure_after(closure, words, block);
    }
    return total;
}

/* Where a closure ends is known only after two loads, one behind the other. So several blocks are
 * walked abreast, for as long as they hold nothing but constructors, functions and thunks. */
enum {
    LANES = 4
};

static uint64_t count_abreast(const bdescr *const blocks[LANES])
{
    const size_t header_words = profiling_words;
    const StgWord *at[LANES];
    uint64_t total = 0;
    for (size_t i = 0; i < LANES; i++)
        at[i] = blocks[i]->start;
    for (bool moving = true; moving;) {
        moving = false;
#pragma GCC unroll 4
        for (size_t i = 0; i < LANES; i++) {
            const StgInfoTable *info =
                at[i] < blocks[i]->free ? ((const StgClosure *)at[i])->header.info : NULL;
            if (!info || !is_plain(info))
                continue;
            size_t words = plain_words(table_of(info));
            total += words;
            at[i] += words + header_words;
            moving = true;
        }
    }
    for (size_t i = 0; i < LANES; i++)
        total += count_rest(blocks[i], at[i]);
    return total;
}

static uint64_t count_chain(const bdescr *block)
{
    const bdescr *waiting[LANES];
    size_t count = 0;
    uint64_t total = 0;
    for (; block; block = block->link) {
        if (block->flags & BF_LARGE || block->blocks > 1) {
            total += count_rest(block, block->start);
            continue;
        }
        waiting[count++] = block;
        if (count == LANES) {
            total += count_abreast(waiting);
            count = 0;
        }
    }
    while (count-- > 0)
        total += count_rest(waiting[count], waiting[count]->start);
    return total;
}

static uint64_t count_compact_regions(const bdescr *block)
{
    uint64_t total = 0;
    for (; block; block = block->link) {
        const StgClosure *region = region_of(block);
        total += count_unwatched(region->header.info, stack_of(region), region_words(region));
    }
    return total;
}

uint64_t count_heap(void)
{
    uint64_t words = 0;
    for (const generation *gen = g0; gen; gen = next_generation(gen)) {
        words += count_chain(gen->blocks) + count_chain(gen->large_objects);
        words += count_compact_regions(gen->compact_objects);
        for (uint32_t i = 0; i < n_capabilities; i++) {
            const struct workspace *spaces = workspaces_of(ghc_collector_threads[i]);
            if (!spaces)
                return 0;
            words += count_chain(spaces[gen->no].filling) + count_chain(spaces[gen->no].scavenged);
            words += count_chain(spaces[gen->no].part_filled);
        }
    }
    return words * sizeof(StgWord);
}
