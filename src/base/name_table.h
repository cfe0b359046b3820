/* Interning: numbers byte strings from 0, in the order in which they are first seen. */
#ifndef LDV_BASE_NAME_TABLE_H
#define LDV_BASE_NAME_TABLE_H

#include "base/memory.h"

#define LDV_NO_NAME UINT32_MAX

typedef struct {
    const char *text; /* in an arena, and followed by a NUL */
    uint32_t length, hash;
} ldv_name;

/* A zeroed struct is an empty table. */
typedef struct {
    LDV_ARRAY(ldv_name) list;
    uint32_t *slots; /* open addressing; a name's number + 1 */
    size_t slot_count;
    ldv_arena text;
} ldv_name_table;

/* Eight bytes in a fixed order. Compilers make this one load. */
static inline uint64_t ldv_little_endian(const void *data)
{
    const uint8_t *b = data;
    return (uint64_t)b[0] | (uint64_t)b[1] << 8 | (uint64_t)b[2] << 16 | (uint64_t)b[3] << 24 |
           (uint64_t)b[4] << 32 | (uint64_t)b[5] << 40 | (uint64_t)b[6] << 48 |
           (uint64_t)b[7] << 56;
}

/* The same on every machine, since colours are picked by it. */
uint64_t ldv_hash(const void *data, size_t length);

/* LDV_NO_NAME if the name is not there. */
uint32_t ldv_names_find(const ldv_name_table *names, const void *text, size_t length);

/* LDV_NO_NAME if there is no memory. */
uint32_t ldv_names_intern(ldv_name_table *names, const void *text, size_t length);
uint32_t ldv_names_intern_string(ldv_name_table *names, const char *text);

/* Empties the table, but leaves the text of its names in place until it is freed. */
void ldv_names_forget(ldv_name_table *names);
void ldv_names_free(ldv_name_table *names);

#endif
