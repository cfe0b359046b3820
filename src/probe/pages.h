/* The pages that hold one sampled closure each, and their protection.
 *
 * They come from megablocks that the probe takes from the runtime and keeps. So a protected page
 * is never handed to anyone else, and one system call can open or shut many. */
#ifndef LDV_PROBE_PAGES_H
#define LDV_PROBE_PAGES_H

#include "runtime.h"

struct sample {
    const StgInfoTable *info; /* NULL once the closure has left the sample */
    uint64_t id;              /* 0 until it reaches a census */
    uint64_t spacing;
    struct holder *holder; /* as last written */
    uint32_t bytes;
    uint32_t busy_since, rests_until; /* eras */
    bool read;                        /* in this era */
};

struct page {
    StgWord *address;
    struct sample sample;
    bool idle, shut;
    bool cafs_kept; /* in this major collection */
    struct page *next_idle;
};

static inline StgClosure *resident_of(const struct page *page)
{
    return (StgClosure *)Bdescr(page->address)->start;
}

SHARED void start_pages(void);

/* The page that holds an address, or NULL. Safe in a signal handler. */
SHARED struct page *page_at(const void *address);

/* Goes through all pages, idle ones too: NULL comes before the first and after the last. */
SHARED struct page *next_page(struct page *page);

/* An open page, or NULL after a problem. Only for use during a collection. */
SHARED struct page *take_page(void);
SHARED void release_page(struct page *page);
SHARED size_t idle_page_count(void);

/* These two are safe in a signal handler. */
SHARED void open_page(struct page *page);
SHARED void open_all_pages(void);

/* Shuts the page of every sample whose next read is wanted. */
SHARED void shut_watched_pages(void);

#endif
