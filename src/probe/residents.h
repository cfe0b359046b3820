/* Keeps the collector right about the closures on the probe's pages.
 *
 * A page is passed off as a large object, which the collector never moves. When its closure leaves
 * the sample it becomes an ordinary block, which the collector empties and frees. */
#ifndef LDV_PROBE_RESIDENTS_H
#define LDV_PROBE_RESIDENTS_H

#include "pages.h"

/* Copies a closure to the page, as a large object of the youngest generation that has not been
 * reached yet. Returns the copy. */
SHARED StgClosure *move_in(struct page *page, const StgClosure *closure, size_t words);

/* Call it before the generations up to `oldest` are collected. It opens their pages, and moves out
 * the closures that have left the sample: all of them, once tracing has stopped. */
SHARED void prepare_residents(uint32_t oldest);

#endif
