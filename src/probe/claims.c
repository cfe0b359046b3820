#include "claims.h"

#include "pace.h"
#include "pages.h"
#include "pointers.h"
#include "shares.h"

enum {
    BYTES_PER_MARK = 2 * sizeof(StgWord), /* no closure is smaller */
    MARK_WORDS = MBLOCK_SIZE / BYTES_PER_MARK / 64,
    SLICE = 128, /* so many elements of an array are on the agenda at a time */
    LEAST_AGENDA_LIMIT = 1 << 19,
};

struct marks {
    uint64_t bits[MARK_WORDS];
    struct marks *next;
};

/* An entry of the agenda is a pointer, with one of these added. */
enum task {
    CLAIM_CLOSURE,
    RETURN_TO_HOLDER,
    CONTINUE_ARRAY, /* the entry below is its next element */
    TASK_BITS = 3
};

static struct {
    struct marks **by_megablock, *newest;
    const char **agenda;
    size_t length, capacity, limit;
    struct holder *holder;
} claims;

bool begin_claims(uint64_t heap_bytes)
{
    /* Sparse, like the table of pages. */
    if (!claims.by_megablock)
        claims.by_megablock = calloc(megablock_number(ghc_heap.end) + 1, sizeof(struct marks *));
    for (struct marks *marks = claims.newest; marks; marks = marks->next)
        memset(marks->bits, 0, sizeof marks->bits);
    claims.limit = LEAST_AGENDA_LIMIT + heap_bytes / 8 / sizeof *claims.agenda;
    return claims.by_megablock != NULL;
}

void end_claims(void)
{
    free(claims.agenda);
    claims.agenda = NULL;
    claims.capacity = 0;
}

static struct marks *new_marks(void)
{
    struct marks *marks = calloc(1, sizeof *marks);
    if (marks) {
        marks->next = claims.newest;
        claims.newest = marks;
    }
    return marks;
}

static inline bool set_mark(const StgClosure *closure)
{
    if (!is_in_heap(closure))
        return false;
    struct marks **marks = &claims.by_megablock[megablock_number((StgWord)closure)];
    if (!*marks && !(*marks = new_marks()))
        return false;
    size_t index = ((StgWord)closure & MBLOCK_MASK) / BYTES_PER_MARK;
    uint64_t *word = &(*marks)->bits[index / 64], bit = UINT64_C(1) << index % 64;
    if (*word & bit)
        return false;
    *word |= bit;
    return true;
}

bool reserve_closure(const StgClosure *closure)
{
    return set_mark(closure);
}

static bool grow_agenda(void)
{
    size_t capacity = claims.capacity ? 2 * claims.capacity : 4096;
    if (capacity > claims.limit)
        capacity = claims.limit;
    const char **agenda =
        capacity > claims.capacity ? realloc(claims.agenda, capacity * sizeof *agenda) : NULL;
    if (!agenda) {
        claims.limit = claims.capacity;
        return false;
    }
    claims.agenda = agenda;
    claims.capacity = capacity;
    return true;
}

/* What finds no room on the agenda is left without a holder. */
static inline bool has_room(size_t entries)
{
    return claims.capacity - claims.length >= entries ||
           (grow_agenda() && claims.capacity - claims.length >= entries);
}

static inline void add_task(const void *pointer, enum task task)
{
    claims.agenda[claims.length++] = (const char *)pointer + task;
}

static inline void reach(const StgClosure *pointer)
{
    const StgClosure *closure = UNTAG_CONST_CLOSURE(pointer);
    if (has_room(1) && set_mark(closure)) {
        __builtin_prefetch(closure);
        add_task(closure, CLAIM_CLOSURE);
    }
}

/* The last field is followed last, so a list needs no room however long it is. */
static inline void reach_fields(struct fields fields)
{
    while (fields.count-- > 0)
        reach(fields.first[fields.count]);
}

static void reach_slice(const StgClosure *array, StgClosure *const *next)
{
    struct fields all = elements_of(array);
    struct fields slice = {next, (size_t)(all.first + all.count - next)};
    if (slice.count > SLICE && has_room(2)) {
        slice.count = SLICE;
        add_task(next + SLICE, CLAIM_CLOSURE);
        add_task(array, CONTINUE_ARRAY);
    }
    charge_steps(slice.count / 4);
    reach_fields(slice);
}

void claim_alone(const StgClosure *closure, struct holder *holder)
{
    const bdescr *block = Bdescr((StgPtr)closure);
    struct page *page = block->flags & BF_LARGE ? page_at(closure) : NULL;
    if (page) {
        if (page->sample.id && page->sample.holder != holder)
            put_held(page->sample.id, page->sample.holder = holder);
        return;
    }
    size_t words = counted_words(closure);
    charge_steps(2);
    if (block->flags & BF_LARGE || !is_watchable(closure, words))
        weigh_unwatched(closure, words, block->flags & BF_PINNED, holder);
}

/* A compact region lives or dies whole, and points to nothing outside itself. */
static void claim_region(const StgClosure *closure, const bdescr *block)
{
    const bdescr *head = block->blocks ? block : block->link;
    const StgClosure *region = region_of(head);
    if (region == closure || set_mark(region))
        weigh_unwatched(region, region_words(region), false, claims.holder);
}

static void enter_holder(struct holder *inner)
{
    if (inner == claims.holder)
        return;
    /* The present holder need not be returned to if it has nothing left to do. */
    bool busy = claims.length > 0 &&
                ((StgWord)claims.agenda[claims.length - 1] & TASK_BITS) != RETURN_TO_HOLDER;
    if (busy && !has_room(1))
        return;
    if (busy)
        add_task(claims.holder, RETURN_TO_HOLDER);
    claims.holder = inner;
}

/* A variable's own bytes go with its contents. */
static void claim_unusual(const StgClosure *closure)
{
    const bdescr *block = Bdescr((StgPtr)closure);
    if (block->flags & BF_COMPACT) {
        claim_region(closure, block);
        return;
    }
    enter_holder(holder_within(claims.holder, closure));
    claim_alone(closure, claims.holder);
    struct fields elements = elements_of(closure);
    if (elements.count)
        reach_slice(closure, elements.first);
    else
        visit_pointers(closure, reach);
}

static inline void claim_closure(const StgClosure *closure)
{
    const StgInfoTable *info = closure->header.info;
    if (is_plain(info) && !(Bdescr((StgPtr)closure)->flags & (BF_LARGE | BF_COMPACT)))
        reach_fields(plain_fields(closure, table_of(info)));
    else
        claim_unusual(closure);
}

void claim_reserved(const StgClosure *closure, struct holder *holder)
{
    claims.holder = holder;
    claim_closure(closure);
    uint64_t steps = 1;
    for (; claims.length > 0; steps++) {
        const char *entry = claims.agenda[--claims.length];
        StgWord task = (StgWord)entry & TASK_BITS;
        if (task == CLAIM_CLOSURE)
            claim_closure((const StgClosure *)entry);
        else if (task == RETURN_TO_HOLDER)
            claims.holder = (struct holder *)(entry - task);
        else
            reach_slice((const StgClosure *)(entry - task),
                        (StgClosure *const *)claims.agenda[--claims.length]);
    }
    charge_steps(steps);
}

void claim(const StgClosure *pointer, struct holder *holder)
{
    const StgClosure *closure = UNTAG_CONST_CLOSURE(pointer);
    if (set_mark(closure))
        claim_reserved(closure, holder);
}
