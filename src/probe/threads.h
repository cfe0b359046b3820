/* Threads as roots. */
#ifndef LDV_PROBE_THREADS_H
#define LDV_PROBE_THREADS_H

#include "runtime.h"

/* Keeps each unfinished thread and its stack from whoever else points to it. */
SHARED void reserve_threads(void);

/* Then lets the variables near the stacks claim their contents, and the frames what is left. */
SHARED void claim_from_threads(void);

#endif
