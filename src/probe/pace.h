/* Decides at which censuses holders are searched for. It counts work rather than time, so that a
 * run with a seed repeats. */
#ifndef LDV_PROBE_PACE_H
#define LDV_PROBE_PACE_H

#include "runtime.h"

/* Call it once at each census. */
SHARED bool is_search_due(uint64_t heap_bytes);

/* A step is the work of following one ordinary closure. */
SHARED void charge_steps(uint64_t steps);

#endif
