/* Keeps the time that the probe causes out of the program's own. Otherwise it would bring censuses
 * sooner, and with them more faults, and an era in which much is read would weigh too much. */
#ifndef LDV_PROBE_CLOCK_H
#define LDV_PROBE_CLOCK_H

#include "runtime.h"

/* The calling thread's CPU time. These two are safe in a signal handler. */
SHARED Time thread_time(void);
SHARED void discount_fault(Time handler_start);

SHARED void begin_collection_time(void);
SHARED void end_collection_time(void);

/* Call it once for each census, with the runtime's mutator time. */
SHARED Time programs_own_time(Time mutator_time);

#endif
