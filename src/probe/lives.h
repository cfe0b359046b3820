/* The life of each sample, from its pick to its death, and the lines that record it. */
#ifndef LDV_PROBE_LIVES_H
#define LDV_PROBE_LIVES_H

#include "pages.h"
#include "sites.h"

/* The closure has just been copied to the page. */
SHARED void begin_life(struct page *page, uint32_t bytes, uint64_t spacing);

/* The closure has died or been evaluated. Does nothing if it had left the sample already. */
SHARED void end_life(struct sample *sample);

/* Drops samples if there are too many. Call it after a major collection, when all are alive. */
SHARED void thin_samples(void);

/* Writes the reads of this era. */
SHARED void record_reads(void);

/* At a census, with all pages open: writes the samples that have reached their first. */
SHARED void record_births(void);

/* Ends an unwatched sample, if any, and returns a new one of that size: 0 for no bytes. */
SHARED uint64_t replace_unwatched(uint64_t sample, const struct site *site, uint64_t bytes);

/* At a census: writes what has changed in the site's unwatched bytes, and clears their count. */
SHARED void record_unwatched(struct site *site);

#endif
