/* What can be wrong with a trace of samples as a whole. */
#ifndef LDV_CORE_SAMPLE_CHECKS_H
#define LDV_CORE_SAMPLE_CHECKS_H

#include "core/estimate.h"
#include "core/profile.h"

/* Warns if the sample is far from the censuses, or if those are few. Fails if splitting every
 * census among its sites would be too much work. */
bool ldv_check_samples(const ldv_estimate *estimate, const ldv_deaths *deaths, ldv_profile *profile,
                       ldv_error *error);

/* The +RTS -i that would have given this profile, which has a census, enough of them. */
ldv_short ldv_shorter_interval(const ldv_profile *profile);

#endif
