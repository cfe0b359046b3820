#include "pages.h"

#include "run.h"

#include <sys/mman.h>

/* A megablock's last page is left out. It stays open like the first ones, which hold the block
 * descriptors, so opening all between them only ever joins mappings and cannot run out of them. */
enum {
    CHUNK_PAGES = BLOCKS_PER_MBLOCK - 1
};

struct chunk {
    struct page pages[CHUNK_PAGES];
    struct chunk *next;
};

static struct {
    struct chunk **by_megablock, *newest;
    struct page *idle;
    size_t idle_count;
    bool needs_review; /* a watched page may be open */
} pool;

static struct chunk **chunk_at(const void *address)
{
    return &pool.by_megablock[megablock_number((StgWord)address)];
}

void start_pages(void)
{
    /* Sparse: the system provides only the parts that are written. */
    pool.by_megablock = allocate_zeros(megablock_number(ghc_heap.end) + 1, sizeof(struct chunk *));
}

struct page *page_at(const void *address)
{
    struct chunk *chunk = is_in_heap(address) ? *chunk_at(address) : NULL;
    StgWord index = (((StgWord)address & MBLOCK_MASK) - FIRST_BLOCK_OFF) >> BLOCK_SHIFT;
    return chunk && index < CHUNK_PAGES ? &chunk->pages[index] : NULL;
}

struct page *next_page(struct page *page)
{
    struct chunk *chunk = page ? *chunk_at(page->address) : NULL;
    if (page && page + 1 < chunk->pages + CHUNK_PAGES)
        return page + 1;
    chunk = chunk ? chunk->next : pool.newest;
    return chunk ? chunk->pages : NULL;
}

void release_page(struct page *page)
{
    page->idle = true;
    page->next_idle = pool.idle;
    pool.idle = page;
    pool.idle_count++;
}

size_t idle_page_count(void)
{
    return pool.idle_count;
}

static bool add_chunk(void)
{
    struct chunk *chunk = allocate_zeros(1, sizeof *chunk);
    if (!chunk)
        return false;
    bdescr *blocks = allocGroup(BLOCKS_PER_MBLOCK);
    for (size_t i = CHUNK_PAGES; i-- > 0;) {
        blocks[i].blocks = 1;
        blocks[i].node = blocks->node;
        chunk->pages[i].address = blocks[i].start;
        release_page(&chunk->pages[i]);
    }
    pool.idle_count += BLOCKS_PER_MBLOCK - CHUNK_PAGES;
    chunk->next = pool.newest;
    pool.newest = *chunk_at(blocks->start) = chunk;
    return true;
}

struct page *take_page(void)
{
    if (run.problem || (!pool.idle && !add_chunk()))
        return NULL;
    struct page *page = pool.idle;
    pool.idle = page->next_idle;
    pool.idle_count--;
    page->idle = false;
    if (page->shut)
        open_page(page);
    return page;
}

static void protect(struct page *first, size_t count, bool shut)
{
    int access = shut ? PROT_NONE : PROT_READ | PROT_WRITE;
    bool done = mprotect(first->address, count * BLOCK_SIZE, access) == 0;
    if (!done)
        give_up("mprotect failed", errno);
    /* A call that fails may have changed some of its pages. */
    for (size_t i = 0; i < count; i++)
        first[i].shut = shut || !done;
}

void open_all_pages(void)
{
    for (struct chunk *chunk = pool.newest; chunk; chunk = chunk->next)
        protect(chunk->pages, CHUNK_PAGES, false);
    pool.needs_review = true;
}

void open_page(struct page *page)
{
    protect(page, 1, false);
    if (run.problem)
        open_all_pages();
    else if (run.collecting && page->sample.id)
        pool.needs_review = true;
}

static bool is_watched(const struct sample *sample)
{
    return sample->info && sample->id && !sample->read && sample->rests_until < run.era;
}

/* One call shuts a whole row of watched pages, with any idle or shut ones between them. */
static void shut_chunk(struct chunk *chunk)
{
    struct page *first = NULL, *last = NULL, *end = chunk->pages + CHUNK_PAGES;
    for (struct page *page = chunk->pages; page <= end && !run.problem; page++) {
        if (page < end && (page->idle || page->shut))
            continue;
        if (page < end && is_watched(&page->sample)) {
            first = first ? first : page;
            last = page;
        } else if (first) {
            protect(first, (size_t)(last - first) + 1, true);
            first = NULL;
        }
    }
}

void shut_watched_pages(void)
{
    if (!pool.needs_review)
        return;
    pool.needs_review = false;
    for (struct chunk *chunk = pool.newest; chunk; chunk = chunk->next)
        shut_chunk(chunk);
}
