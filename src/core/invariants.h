/* The invariants of a profile: checking them, and keeping what is still true when they fail. */
#ifndef LDV_CORE_INVARIANTS_H
#define LDV_CORE_INVARIANTS_H

#include "core/profile.h"

/* Lists the violations, and rewrites the heap series so that no value is negative. A biography's
 * values are clamped within their pair, which keeps the total. `has_negative` says whether any is.
 * False if there is no memory. */
bool ldv_enforce_invariants(ldv_profile *profile, bool has_negative);

/* How many eras have a violation. */
size_t ldv_broken_eras(const ldv_profile *profile);

/* One sentence on what the gravest of a profile's violations does to its chart. */
const char *ldv_violations_effect(const ldv_profile *profile);

#endif
