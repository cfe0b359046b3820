/* Finding the censuses whose very total GHC has miscounted. */
#ifndef LDV_CORE_TOTALS_H
#define LDV_CORE_TOTALS_H

#include "core/profile.h"

/* Adds a violation for each such census of a heap series with no negative value, and sets
 * `totals_wrong` and `overcounted` if there is one. False if there is no memory. */
bool ldv_check_totals(ldv_profile *profile);

#endif
