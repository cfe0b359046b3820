/* A trace's heap by owner, with its figures. */
#ifndef LDV_ANALYSIS_ATTRIBUTION_H
#define LDV_ANALYSIS_ATTRIBUTION_H

#include "analysis/measure.h"
#include "core/owners.h"

typedef struct ldv_attribution {
    ldv_grouping_rule rule;
    ldv_state_set states;
    ldv_owners owners;
    ldv_measure measure;
    const ldv_band **ranked; /* by area */
    struct ldv_attribution *next;
} ldv_attribution;

/* The attribution of these states by this grouping. It is added to the list if it is not there yet,
 * and stays empty until the list is built. All of a list have the same groups or none. NULL if
 * there is no memory. */
const ldv_attribution *ldv_attribution_ask(ldv_attribution **list,
                                           const ldv_grouping_rule *grouping, ldv_state_set states,
                                           ldv_arena *arena);

/* Fills all that were asked for, in one walk of the trace. False if there is no memory. */
bool ldv_attributions_build(ldv_attribution *list, const ldv_profile *profile, ldv_window window,
                            ldv_arena *arena);

/* The one that has a band for each site, or NULL. */
const ldv_attribution *ldv_attribution_of_sites(const ldv_attribution *list);

/* Call this before the arena is freed. */
void ldv_attributions_free(ldv_attribution *list);

static inline const ldv_owner *ldv_owner_of(const ldv_attribution *attribution,
                                            const ldv_band *band)
{
    return &attribution->owners.list[ldv_band_number(&attribution->measure, band)];
}

#endif
