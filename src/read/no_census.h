/* Why a run has no census. */
#ifndef LDV_READ_NO_CENSUS_H
#define LDV_READ_NO_CENSUS_H

#include "core/profile.h"

/* Describes the likely reason why a run has no census with a value in it. `maybe_ghc_9_0` is false
 * if the input shows that another release wrote it. */
bool ldv_fail_no_census(const ldv_profile *profile, bool maybe_ghc_9_0, ldv_error *error);

#endif
