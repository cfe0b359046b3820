#include "residents.h"

#include "closures.h"
#include "lives.h"
#include "rate.h"
#include "run.h"

/* At the start of their pages, the samples would all compete for a few lines of the processor's
 * caches. So each block starts somewhere else, and ends with its page. */
static StgWord *place_in(const struct page *page, size_t words)
{
    enum {
        LINE_WORDS = 8
    };
    size_t places = (BLOCK_SIZE_W - words) / LINE_WORDS + 1;
    return page->address + (size_t)((1 - random_fraction()) * (double)places) * LINE_WORDS;
}

StgClosure *move_in(struct page *page, const StgClosure *closure, size_t words)
{
    bdescr *block = Bdescr(page->address);
    block->start = memcpy(place_in(page, words), closure, words * sizeof(StgWord));
    block->gen = g0;
    block->gen_no = block->dest_no = 0;
    block->flags = BF_LARGE;
    block->free = block->start + words;
    dbl_link_onto(block, &g0->large_objects);
    page->cafs_kept = false;
    return resident_of(page);
}

static void move_out(bdescr *block)
{
    generation *home = block->gen;
    dbl_link_remove(block, &home->large_objects);
    home->n_large_blocks--;
    home->n_large_words -= (StgWord)(block->free - block->start);

    /* An evaluated thunk has shrunk, and whoever walks the block must not meet its remains. */
    block->free = block->start + counted_words((StgClosure *)block->start) + profiling_words;
    block->flags = BF_EVACUATED;
    block->link = home->blocks;
    home->blocks = block;
    home->n_blocks++;
    home->n_words += (StgWord)(block->free - block->start);
}

/* An evaluated thunk must be out before it is collected. As a large object it would stay in the
 * heap as an indirection, and a weak pointer to it would die while its value lives. */
static void prepare_resident(struct page *page, bdescr *block)
{
    if (page->shut)
        open_page(page);
    if (resident_of(page)->header.info != page->sample.info)
        end_life(&page->sample);
    if (!page->sample.info || !run.tracing)
        move_out(block);
    page->cafs_kept = false;
}

void prepare_residents(uint32_t oldest)
{
    if (oldest == oldest_gen->no && run.tracing)
        open_all_pages();
    for (generation *gen = g0; gen && gen->no <= oldest; gen = next_generation(gen)) {
        for (bdescr *block = gen->large_objects, *next; block; block = next) {
            next = block->link;
            struct page *page = page_at(block->start);
            if (page)
                prepare_resident(page, block);
        }
    }
}

/* Returns whether there was anything new to keep. */
static bool keep_cafs_of(struct page *page)
{
    const StgInfoTable *info = page->sample.info;
    if (!info || page->cafs_kept)
        return false;
    const StgInfoTable *table = table_of(info);
    if (!(is_function(table->type) || is_plain_thunk(table->type)) || !table->srt ||
        !(Bdescr(page->address)->flags & BF_EVACUATED))
        return false;
    StgClosure *references = (StgClosure *)((const char *)info + (int32_t)table->srt);
    (ghc_evacuate_alone ? ghc_evacuate_alone : ghc_evacuate)(&references);
    page->cafs_kept = true;
    return true;
}

/* The collector does not expect code in a large object, and would free the CAFs that it needs.
 * Only samples that were reached may keep theirs, or a CAF that holds a sample would never die.
 * The collector calls this whenever it runs out of work, and goes on if it returns true. */
bool ldv_probe_traverse_weaks(StgWeak **dead, StgTSO **resurrected) WRAP(traverseWeakPtrList);
bool ldv_probe_traverse_weaks(StgWeak **dead, StgTSO **resurrected)
{
    bool more = false;
    if (run.tracing && ghc_major_collection)
        for (struct page *page = NULL; (page = next_page(page));)
            more |= keep_cafs_of(page);
    return more || ghc_traverse_weaks(dead, resurrected);
}

/* A page that the collector frees has a dead closure, or none. It goes back to the pool. */
void ldv_probe_free_chain(bdescr *chain) WRAP(freeChain);
void ldv_probe_free_chain(bdescr *chain)
{
    for (bdescr **link = &chain; run.on && *link;) {
        struct page *page = page_at((*link)->start);
        if (page) {
            *link = (*link)->link;
            end_life(&page->sample);
            release_page(page);
        } else {
            link = &(*link)->link;
        }
    }
    ghc_free_chain(chain);
}

/* A debugging runtime accounts for every block, and idle pages are on none of its lists. */
unsigned long ldv_probe_arena_blocks(void) WRAP(arenaBlocks);
unsigned long ldv_probe_arena_blocks(void)
{
    return ghc_arena_blocks() + idle_page_count();
}
