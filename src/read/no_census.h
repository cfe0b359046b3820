/* Why a run has no census. */
#ifndef LDV_READ_NO_CENSUS_H
#define LDV_READ_NO_CENSUS_H

#include "core/profile.h"

/* Describes the likely reason why a run has no census. `empty` says that it had empty ones. */
bool ldv_fail_no_census(const ldv_profile *profile, bool empty, ldv_error *error);

#endif
