/* An eventlog's records of info tables.
 *
 * A large program has millions, and GHC writes them before it says whether the profile has any use
 * for them. So if the input can be read again, only their places are kept until the end. */
#ifndef LDV_READ_INFO_TABLES_H
#define LDV_READ_INFO_TABLES_H

#include "base/input.h"
#include "base/name_table.h"
#include "read/event.h"

typedef struct {
    uint64_t address;
    uint64_t place; /* of its payload, in the input or in `payloads`: offset << 16 | size */
} ldv_info_record;

/* Start with ldv_info_tables_start(). */
typedef struct {
    const ldv_input *input; /* NULL if it can be read only once */
    LDV_ARRAY(ldv_info_record) records;
    LDV_ARRAY(char) payloads;
} ldv_info_tables;

ldv_info_tables ldv_info_tables_start(const ldv_input *input);

/* The event is the one at hand in the input's window. False if there is no memory. */
bool ldv_info_tables_add(ldv_info_tables *tables, const ldv_event *event);

/* The strings of a record, in order. */
typedef struct {
    const char *name, *closure_type, *type, *binding, *module, *location;
} ldv_info_table;

/* `addresses` has 64-bit keys, and `found` has a zeroed place for each. The first record with an
 * address fills its place, with strings that are kept in `text`. */
bool ldv_info_tables_fetch(const ldv_info_tables *tables, const ldv_name_table *addresses,
                           ldv_info_table *found, ldv_arena *text, ldv_error *error);

void ldv_info_tables_free(ldv_info_tables *tables);

#endif
