/* Splits each site's unwatched bytes among their holders, and writes a sample for each part. */
#ifndef LDV_PROBE_SHARES_H
#define LDV_PROBE_SHARES_H

#include "holders.h"
#include "sites.h"

/* A search for holders forgets the last proportions, and weighs each unwatched closure. */
SHARED void forget_weights(void);
SHARED void weigh_unwatched(const StgClosure *closure, size_t words, bool pinned,
                            struct holder *holder);

/* At every census: writes what has changed in the site's unwatched bytes, and clears their count.
 * They are split in the proportions that were last seen. */
SHARED void record_shares(struct site *site, uint64_t heap_bytes);

#endif
