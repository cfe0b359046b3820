/* Allocation sites and cost-centre stacks, each written to the trace when it is first needed. */
#ifndef LDV_PROBE_SITES_H
#define LDV_PROBE_SITES_H

#include "runtime.h"

/* The closures that share an info table and a cost-centre stack. */
struct site {
    const StgInfoTable *info;
    const CostCentreStack *stack;
    uint64_t id;
    struct site *next; /* in the list of all sites */

    /* Its unwatched closures: their bytes in this census, and the sample that stands for them. */
    uint64_t counted, sample, sample_bytes;
    struct share *shares; /* the parts that have holders, and samples of their own */
    uint64_t unshared;    /* bytes whose holders found no room among those */
};

SHARED struct site *all_sites(void);

/* NULL when memory has run out. Call it only while the runtime is up, and between lines. */
SHARED struct site *site_of(const StgInfoTable *info, const CostCentreStack *stack);

#endif
