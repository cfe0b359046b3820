/* Walks the censuses of a trace, and gives what changes at each site. In a trace of samples, each
 * site's part of each state is scaled to the census's total. */
#ifndef LDV_CORE_SITE_WALK_H
#define LDV_CORE_SITE_WALK_H

#include "core/estimate.h"

/* What has happened to one state of one site since the last census. There may be several of these
 * for the same state and site, and a difference may be 0. */
typedef struct {
    uint32_t site;
    ldv_state state;
    uint64_t difference; /* modulo 2^64 */
    double arrived;      /* the bytes that are new to the state */
} ldv_site_change;

/* The samples of one kind at one site. */
typedef struct {
    ldv_site_change change;
    unsigned kind;
    int64_t weight, new_weight; /* `new_weight` came in at this census */
    int64_t bytes;              /* as scaled */
} ldv_site_samples;

/* Set the first two fields, and zero the rest. */
typedef struct {
    const ldv_deaths *deaths;
    const ldv_estimate *estimate; /* NULL in a trace of deaths, whose deltas are the changes */
    size_t era;
    ldv_delta_reader deltas;
    LDV_ARRAY(ldv_site_samples) live; /* those that have bytes, or that had at the last census */
    size_t given;                     /* how many of their changes have been read */
    uint32_t *places;                 /* by site and kind: the place in `live` + 1 */
    int64_t weights[LDV_KIND_COUNT];
} ldv_site_walk;

/* Moves to the next census. False if there is no memory. */
bool ldv_site_walk_next(ldv_site_walk *walk);

/* Reads the next change of the present census, or returns false. */
static inline bool ldv_next_site_change(ldv_site_walk *walk, ldv_site_change *change)
{
    ldv_delta delta;
    if (walk->given < walk->live.count)
        *change = walk->live.items[walk->given++].change;
    else if (ldv_next_delta(&walk->deltas, &delta))
        *change =
            (ldv_site_change){delta.site, ldv_state_of_kind(delta.kind),
                              ldv_delta_difference(&delta), delta.ends ? 0 : (double)delta.bytes};
    else
        return false;
    return true;
}

void ldv_site_walk_free(ldv_site_walk *walk);

#endif
