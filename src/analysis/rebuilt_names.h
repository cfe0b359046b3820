/* Matches the names of two runs that differ only in what changes from build to build: a package's
 * version, or the tag in the name of a function or a thunk. */
#ifndef LDV_ANALYSIS_REBUILT_NAMES_H
#define LDV_ANALYSIS_REBUILT_NAMES_H

#include "base/name_table.h"

/* Names, and the runs that have each. */
typedef struct {
    ldv_name_table names;
    LDV_ARRAY(uint8_t) runs; /* by name, a bit for each */
} ldv_name_sides;

/* Set `arena` and zero the rest. A lack of memory sets the arena's `failed`. */
typedef struct {
    ldv_arena *arena;
    ldv_name_sides exact, lasting;
} ldv_rebuilt_names;

/* Add the names of both runs, whose sides are 0 and 1, and then settle. */
void ldv_rebuilt_add(ldv_rebuilt_names *rebuilt, int side, const char *name);
void ldv_rebuilt_settle(ldv_rebuilt_names *rebuilt);

/* The name itself, unless the other run has it only as another build would. */
const char *ldv_rebuilt_common_name(const ldv_rebuilt_names *rebuilt, const char *name);
void ldv_rebuilt_free(ldv_rebuilt_names *rebuilt);

#endif
