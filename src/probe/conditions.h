/* Where the probe can work. */
#ifndef LDV_PROBE_CONDITIONS_H
#define LDV_PROBE_CONDITIONS_H

#include "runtime.h"

/* Each gives up if the probe cannot work. A program can change the collector's flags as it runs. */
SHARED void check_build(void);
SHARED void check_flags(void);

SHARED void warn_if_untested(void);

#endif
