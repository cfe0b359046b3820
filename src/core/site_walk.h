/* Walks the censuses of a trace of samples, with each site's part of each state scaled to the
 * total. */
#ifndef LDV_CORE_SITE_WALK_H
#define LDV_CORE_SITE_WALK_H

#include "core/estimate.h"

/* The bytes of one kind at one site. */
typedef struct {
    uint32_t site;
    unsigned kind;
    int64_t weight, new_weight; /* `new_weight` came in at this census */
    int64_t bytes, difference;  /* as scaled, and their change since the last census */
    double arrived;             /* the part of `bytes` that is new */
} ldv_site_cell;

/* Set the first two fields, and zero the rest. */
typedef struct {
    const ldv_deaths *deaths;
    const ldv_estimate *estimate;
    LDV_ARRAY(ldv_site_cell) cells; /* those that have bytes, or that had at the last census */
    uint32_t *places;               /* by site and kind: the cell + 1 */
    int64_t weights[LDV_KIND_COUNT];
    size_t era;
} ldv_site_walk;

/* Moves to the next census. False if there is no memory. */
bool ldv_site_walk_next(ldv_site_walk *walk);
void ldv_site_walk_free(ldv_site_walk *walk);

#endif
