/* Turns a fault on one of the probe's pages into a read, and leaves all others to the program. */
#ifndef LDV_PROBE_FAULTS_H
#define LDV_PROBE_FAULTS_H

#include "runtime.h"

#if defined(__x86_64__) && defined(__GLIBC__)
#define CAN_CATCH_FAULTS 1
#else
#define CAN_CATCH_FAULTS 0
#endif

/* Installs the handler for good, in front of whichever the program has or sets later. */
SHARED void catch_faults(void);

#endif
