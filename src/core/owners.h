/* A trace's heap, in some of its states, as one band for each group of its sites. */
#ifndef LDV_CORE_OWNERS_H
#define LDV_CORE_OWNERS_H

#include "core/grouping.h"
#include "core/profile.h"

typedef struct {
    ldv_series series; /* a band has a location if all of it comes from there */
    ldv_owner *list;   /* by band, within the window; each one's `band` is left NULL */
    double unobserved[LDV_CLOSURE_COUNT]; /* the area of INHERENT_USE, by kind of closure */
    ldv_arena text;
} ldv_owners;

typedef struct {
    ldv_owners *owners;     /* zeroed; they must be freed in any case */
    ldv_grouping_rule rule; /* with no `by`, each site has a band of its own, which has no name */
    ldv_state_set states;
} ldv_owners_request;

/* Meets all the requests in one walk of the profile, which is a trace. False if there is no memory.
 */
bool ldv_owners_build(const ldv_owners_request *requests, size_t count, const ldv_profile *profile,
                      ldv_window window);
void ldv_owners_free(ldv_owners *owners);

/* The place that a site has within a grouping, which may be NULL. */
const char *ldv_site_location(const ldv_parts *parts, const ldv_grouping_info *by);

/* The finest split of a trace: a band for each state of each site, with that site's parts. */
typedef struct {
    ldv_series series;
    LDV_ARRAY(ldv_state) states; /* by band */
} ldv_cells;

/* Fills zeroed cells up to the end of the window. False if there is no memory. */
bool ldv_cells_build(ldv_cells *cells, const ldv_profile *profile, ldv_window window);
void ldv_cells_free(ldv_cells *cells);

#endif
