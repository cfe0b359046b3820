/* An eventlog's cost centres and info tables, which give its bands their parts. */
#ifndef LDV_READ_SYMBOLS_H
#define LDV_READ_SYMBOLS_H

#include "core/profile.h"
#include "read/event.h"

/* Definitions by a 64-bit key. */
typedef struct {
    ldv_name_table keys;
    LDV_ARRAY(const void *) definitions;
} ldv_symbol_table;

typedef struct {
    ldv_symbol_table cost_centres; /* each an ldv_frame, which the profile keeps */
    ldv_symbol_table info_tables;  /* each the strings of its event, which `text` keeps */
    ldv_arena text;
} ldv_symbols;

/* A stack's label, until it is named, is a NUL and then the ids as the event has them. */
#define LDV_STACK_KEY_MAX (1 + 255 * 4)

/* These return false if there is no memory. */
bool ldv_symbols_read_cost_centre(ldv_symbols *symbols, ldv_profile *profile, ldv_event *event);
bool ldv_symbols_read_info_table(ldv_symbols *symbols, ldv_event *event);

/* Gives stacks and addresses their parts and names. Definitions may follow their use, so this comes
 * last. */
bool ldv_symbols_name_bands(const ldv_symbols *symbols, ldv_profile *profile);

void ldv_symbols_free(ldv_symbols *symbols);

#endif
