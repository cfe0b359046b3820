/* Keeps the collector right about the closures on the probe's pages.
 *
 * A page is passed off as a large object, which the collector never moves. When its closure leaves
 * the sample it becomes an ordinary block, which the collector empties and frees. */
#ifndef LDV_PROBE_RESIDENTS_H
#define LDV_PROBE_RESIDENTS_H

#include "pages.h"

/* Makes the page a large object of the youngest generation, which has not been reached yet. */
SHARED void move_in(struct page *page, size_t words);

/* Call it at the start of each collection. */
SHARED void prepare_residents(void);

#endif
