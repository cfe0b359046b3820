/* Naming the info tables that a profile knows only by their address. */
#ifndef LDV_READ_ADDRESSES_H
#define LDV_READ_ADDRESSES_H

#include "core/profile.h"

/* Fails if the profile has no addresses, or was not made by this executable. */
bool ldv_name_addresses(ldv_profile *profile, const char *path, ldv_error *error);

#endif
