/* The search for holders: when it is made, and from which roots. */
#ifndef LDV_PROBE_ROOTS_H
#define LDV_PROBE_ROOTS_H

#include "runtime.h"

/* Call it at each census, once the new samples are written. It searches at some of them. */
SHARED void find_holders(uint64_t heap_bytes);

#endif
