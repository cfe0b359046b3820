/* The inside of a ledger, for the trace reader. */
#ifndef LDV_CORE_LEDGER_H
#define LDV_CORE_LEDGER_H

#include "core/builder.h"
#include "core/estimate.h"

#include <ldvplot/ledger.h>

typedef struct {
    double time;
    int64_t not_used, used, inherent;
} ldv_census;

struct ldv_ledger {
    ldv_builder builder;
    ldv_deaths *deaths;
    ldv_estimate *estimate; /* NULL unless it records samples */
    LDV_ARRAY(ldv_census) censuses;
    int64_t recorded; /* the bytes of all deaths */

    /* A stack has a site for each closure that it allocates, and they share its frames. */
    ldv_name_table stack_names;
    LDV_ARRAY(const ldv_stack *) stacks; /* by name; each is kept in deaths->text */

    /* Some faults show only at the end. A reader keeps `line` current, so they can be placed. */
    uint64_t line;
    LDV_ARRAY(uint64_t) site_lines; /* where each site was first mentioned */
    uint64_t latest_death, latest_death_line;
};

/* As ldv_ledger_add_site(). The parts' text is kept in deaths->text. */
bool ldv_ledger_declare_site(ldv_ledger *ledger, uint64_t id, const ldv_parts *parts,
                             ldv_error *error);

/* The number of the site with this id, which must be declared by the end. */
bool ldv_ledger_find_site(ldv_ledger *ledger, uint64_t id, uint32_t *site, ldv_error *error);

/* In a ledger of samples, the ids from here up stand for a site together with a holder. */
#define LDV_HELD_SITES ((uint64_t)1 << 63)

/* Replaces a declared site with the part of it that the holder with this number keeps alive. */
bool ldv_ledger_hold_site(ldv_ledger *ledger, uint32_t *site, uint32_t holder, ldv_error *error);

/* Makes a new ledger one of samples. It then takes lives in place of deaths, and a census gives its
 * whole total as `not_used`. */
bool ldv_ledger_expect_samples(ldv_ledger *ledger, ldv_error *error);

/* A sampled closure. Its eras are in order, as a death's are. */
typedef struct {
    uint64_t born, first_read, last_read, died; /* the reads are 0 if there was none */
    int64_t bytes;
    double chance; /* with which it was picked */
    uint32_t site; /* as ldv_ledger_find_site() numbers it */
    bool watched;  /* otherwise its reads could not be seen */
} ldv_life;

bool ldv_ledger_add_life(ldv_ledger *ledger, const ldv_life *life, ldv_error *error);

#endif
