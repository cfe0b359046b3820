/* The state of the run, which every part may consult. */
#ifndef LDV_PROBE_RUN_H
#define LDV_PROBE_RUN_H

#include "runtime.h"

struct run {
    bool on;         /* the probe has started, so the heap may hold its pages */
    bool tracing;    /* and it has not stopped since */
    bool collecting; /* a fault now is the collector's, and no read by the program */
    uint32_t era;    /* counts from 1; each census closes one */

    /* What went wrong, if anything. The probe stops at the next safe moment. */
    const char *problem;
    int error; /* an errno that goes with it, or 0 */
};

SHARED_DATA struct run run;

/* Keeps the first problem. Safe in a signal handler. */
SHARED void give_up(const char *problem, int error);

/* As calloc, and gives up if that fails. */
SHARED void *allocate_zeros(size_t count, size_t size);

#endif
