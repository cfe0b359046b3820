/* How densely closures are sampled.
 *
 * Think of points scattered at random over the bytes, one in every `spacing` on average. A closure
 * that is hit is a sample, and stands for its size divided by its chance of being hit. */
#ifndef LDV_PROBE_RATE_H
#define LDV_PROBE_RATE_H

#include "runtime.h"

/* Reads LDV_PROBE_SEED and LDV_PROBE_SAMPLES. */
SHARED void start_rate(void);

/* In (0, 1]. */
SHARED double random_fraction(void);

SHARED double chance(uint32_t bytes, uint64_t spacing);

/* Keep the account of the live samples, and so of the size of the heap. */
SHARED void count_in(uint32_t bytes, uint64_t spacing);
SHARED void count_out(uint32_t bytes, uint64_t spacing);

/* Call these at the start of each collection, and at each pick. */
SHARED void budget_picks(void);
SHARED void charge_pick(uint32_t bytes, uint64_t spacing);

SHARED uint64_t spacing_for_picks(void);

/* The spacing that the live samples should be thinned to, or 0 if they are not too many. */
SHARED uint64_t spacing_for_thinning(void);

#endif
