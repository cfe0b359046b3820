/* The inside of a ledger, for the trace reader. */
#ifndef LDV_CORE_LEDGER_H
#define LDV_CORE_LEDGER_H

#include "core/builder.h"
#include "core/deaths.h"

typedef struct {
    double time;
    int64_t not_used, used, inherent;
} ldv_census;

struct ldv_ledger {
    ldv_builder builder;
    ldv_deaths *deaths;
    LDV_ARRAY(ldv_census) censuses;
    int64_t recorded; /* the bytes of all deaths */

    /* Some faults show only at the end. A reader keeps `line` current, so they can be placed. */
    uint64_t line;
    LDV_ARRAY(uint64_t) site_lines; /* where each site was first mentioned */
    uint64_t latest_death, latest_death_line;
};

#endif
