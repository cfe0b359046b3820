#include "shares.h"

#include "closures.h"
#include "lives.h"

enum {
    SHARE_BUCKETS = 4096,
    MOST_SHARES = 32768,
    /* A part that is less than the heap divided by this is not worth lines of its own. */
    FINEST_SPLIT = 8192,
};

/* One holder's part of one site. */
struct share {
    const struct site *site;
    struct holder *holder;
    struct share *next_in_bucket, *next_of_site;
    uint64_t movable, pinned; /* bytes, at the last search */
    uint64_t sample, sample_bytes;
};

static struct {
    struct share *buckets[SHARE_BUCKETS];
    size_t count;
} shares;

static struct share *share_of(struct site *site, struct holder *holder)
{
    struct share **link = &shares.buckets[(mix_in(mix_in(0, site), holder) >> 32) % SHARE_BUCKETS];
    while (*link && ((*link)->site != site || (*link)->holder != holder))
        link = &(*link)->next_in_bucket;
    if (!*link && shares.count < MOST_SHARES && (*link = malloc(sizeof **link))) {
        **link = (struct share){.site = site, .holder = holder, .next_of_site = site->shares};
        site->shares = *link;
        shares.count++;
    }
    return *link;
}

void forget_weights(void)
{
    for (struct site *site = all_sites(); site; site = site->next) {
        site->unshared = 0;
        for (struct share *share = site->shares; share; share = share->next_of_site)
            share->movable = share->pinned = 0;
    }
}

static void add_weight(struct site *site, struct holder *holder, uint64_t bytes, bool pinned)
{
    struct share *share = site ? share_of(site, holder) : NULL;
    if (share)
        *(pinned ? &share->pinned : &share->movable) += bytes;
    else if (site)
        site->unshared += bytes;
}

/* A mutable closure has one info table when it has just been written, and another when not. */
static const StgInfoTable *twin_of(const StgInfoTable *info)
{
    static const StgInfoTable *const twins[] = {
        &stg_MUT_VAR_CLEAN_info,
        &stg_MUT_VAR_DIRTY_info,
        &stg_MVAR_CLEAN_info,
        &stg_MVAR_DIRTY_info,
        &stg_TVAR_CLEAN_info,
        &stg_TVAR_DIRTY_info,
        &stg_MUT_ARR_PTRS_CLEAN_info,
        &stg_MUT_ARR_PTRS_DIRTY_info,
        &stg_MUT_ARR_PTRS_FROZEN_CLEAN_info,
        &stg_MUT_ARR_PTRS_FROZEN_DIRTY_info,
        &stg_SMALL_MUT_ARR_PTRS_CLEAN_info,
        &stg_SMALL_MUT_ARR_PTRS_DIRTY_info,
        &stg_SMALL_MUT_ARR_PTRS_FROZEN_CLEAN_info,
        &stg_SMALL_MUT_ARR_PTRS_FROZEN_DIRTY_info,
    };
    for (size_t i = 0; info != &stg_ARR_WORDS_info && i < sizeof twins / sizeof(StgInfoTable *);
         i++)
        if (twins[i] == info)
            return twins[i ^ 1];
    return NULL;
}

void weigh_unwatched(const StgClosure *closure, size_t words, bool pinned, struct holder *holder)
{
    const StgInfoTable *info = closure->header.info, *twin = twin_of(info);
    uint64_t bytes = words * sizeof(StgWord);
    add_weight(site_of(info, stack_of(closure)), holder, bytes, pinned);
    if (twin)
        add_weight(site_of(twin, stack_of(closure)), holder, bytes, pinned);
#if __GLASGOW_HASKELL__ < 902
    /* The gaps between pinned arrays stay alive with them. */
    if (pinned && profiling_words)
        add_weight(site_of(info, &ghc_pinned_stack), holder, bytes, pinned);
#endif
}

/* One certain sample stands for the bytes, for as long as their sum stays the same. */
static void record_share(const struct site *site, struct share *share, uint64_t bytes)
{
    if (bytes == share->sample_bytes)
        return;
    share->sample = replace_unwatched(share->sample, site, bytes);
    share->sample_bytes = bytes;
    if (share->sample)
        put_held(share->sample, share->holder);
}

/* A census counts pinned arrays by their blocks, so it may find far more or less than their own
 * sizes. They get what the site has beyond its movable closures. */
static void rescale_pinned(struct site *site)
{
    uint64_t movable = site->unshared, pinned = 0;
    for (const struct share *share = site->shares; share; share = share->next_of_site) {
        movable += share->movable;
        pinned += share->pinned;
    }
    if (!pinned)
        return;
    double scale = site->counted > movable ? (double)(site->counted - movable) / (double)pinned : 0;
    for (struct share *share = site->shares; share; share = share->next_of_site) {
        share->movable += (uint64_t)((double)share->pinned * scale);
        share->pinned = 0;
    }
}

void record_shares(struct site *site, uint64_t heap_bytes)
{
    rescale_pinned(site);
    uint64_t weight_left = site->unshared, words_left = site->counted / sizeof(StgWord);
    for (const struct share *share = site->shares; share; share = share->next_of_site)
        weight_left += share->movable;
    for (struct share *share = site->shares; share; share = share->next_of_site) {
        double part = share->movable ? (double)share->movable / (double)weight_left : 0;
        uint64_t words = (uint64_t)(part * (double)words_left + 0.5);
        uint64_t bytes = words * sizeof(StgWord);
        words_left -= words;
        weight_left -= share->movable;
        if (bytes < heap_bytes / FINEST_SPLIT)
            bytes = 0;
        record_share(site, share, bytes);
        site->counted -= bytes;
    }
    record_unwatched(site);
}
