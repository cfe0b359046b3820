/* Picks samples among the closures that the collector copies out of the nursery. */
#ifndef LDV_PROBE_PICKER_H
#define LDV_PROBE_PICKER_H

#include "runtime.h"

/* Call it at the start of each collection. */
SHARED void aim_picker(void);

#endif
