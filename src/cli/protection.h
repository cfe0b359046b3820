/* The files that an output must not replace. Each call returns false and describes the reason. */
#ifndef LDV_CLI_PROTECTION_H
#define LDV_CLI_PROTECTION_H

#include <ldvplot/base.h>

/* A profile is known by its name or its first bytes. */
bool spares_profile(const char *path, ldv_error *error);

/* For a page whose name the user did not choose: only one that ldvplot wrote may be replaced. */
bool spares_foreign_page(const char *path, ldv_error *error);

#endif
