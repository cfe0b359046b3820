/* Walks the heap by the rules of GHC's census, for its total and for the closures that cannot be
 * watched. Those need no sampling, since nothing is to be learnt from following them. */
#ifndef LDV_PROBE_CENSUS_H
#define LDV_PROBE_CENSUS_H

#include "runtime.h"

/* Adds each unwatched closure to its site's count, and returns the bytes of all closures. */
SHARED uint64_t count_heap(void);

#endif
