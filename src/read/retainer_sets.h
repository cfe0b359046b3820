/* The retainer sets of a -hr run, as its .prof file lists them. */
#ifndef LDV_READ_RETAINER_SETS_H
#define LDV_READ_RETAINER_SETS_H

#include "core/profile.h"

/* Renames the profile's bands, and joins those that are one set. A file that is missing changes
 * nothing, and one of another run gives a warning. */
bool ldv_name_retainer_sets(ldv_profile *profile, const char *path, ldv_error *error);

#endif
