/* An eventlog's cost centres and info tables, which give its bands their parts. */
#ifndef LDV_READ_SYMBOLS_H
#define LDV_READ_SYMBOLS_H

#include "core/profile.h"
#include "read/info_tables.h"

/* Start `info_tables`, and zero the rest. */
typedef struct {
    ldv_name_table ids;                  /* of cost centres */
    LDV_ARRAY(const ldv_frame *) frames; /* numbered as `ids` are; the profile keeps them */
    ldv_info_tables info_tables;
} ldv_symbols;

/* A stack's label, until it is named, is a NUL and then the ids as the event has them. */
#define LDV_STACK_KEY_MAX (1 + 255 * 4)

/* False if there is no memory. */
bool ldv_symbols_read_cost_centre(ldv_symbols *symbols, ldv_profile *profile, ldv_event *event);

/* Gives stacks and addresses their parts and names. Definitions may follow their use, so this comes
 * last. */
bool ldv_symbols_name_bands(const ldv_symbols *symbols, ldv_profile *profile, ldv_error *error);

void ldv_symbols_free(ldv_symbols *symbols);

#endif
