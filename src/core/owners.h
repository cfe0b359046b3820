/* Per-identity aggregation: a trace's waste as one band for each of its owners. */
#ifndef LDV_CORE_OWNERS_H
#define LDV_CORE_OWNERS_H

#include "core/profile.h"

#include <ldvplot/analysis.h>

/* What an owner wasted within a window. */
typedef struct {
    double void_area, drag_area;
    double dragged; /* the bytes that were drag at any census */
} ldv_owner;

typedef struct {
    ldv_series series; /* a band's location is that of its most wasteful site */
    ldv_owner *list;   /* by band */
} ldv_owners;

/* The profile is a trace. False if there is no memory. */
bool ldv_owners_build(ldv_owners *owners, const ldv_profile *profile, ldv_identity by,
                      ldv_waste_kinds kinds, ldv_window window);
void ldv_owners_free(ldv_owners *owners);

#endif
