/* The kinds of event that an eventlog's header declares, and how long an event of each is. */
#ifndef LDV_READ_EVENT_TYPES_H
#define LDV_READ_EVENT_TYPES_H

#include "base/input.h"
#include "read/event.h"

enum {
    LDV_VARIABLE_SIZE = 0xffff,
    LDV_END_MARK = 0xffff,
    LDV_RESTART = 0x6864, /* "hd", as the next header reads where an id is due */
    LDV_FIXED_HEAD = 10,  /* id and time */
    LDV_VARIABLE_HEAD = 12,
    LDV_NO_CAPABILITY = 0xffff,
};

typedef struct {
    uint32_t sizes[65536]; /* by id: the declared size + 1, or 0 if undeclared */
} ldv_event_types;

/* Adds what a header declares. False if it is malformed or cut short. */
bool ldv_event_types_read(ldv_event_types *types, ldv_input *input);

static inline bool ldv_event_is_declared(const ldv_event_types *types, uint16_t id)
{
    return types->sizes[id] != 0;
}

/* True if the two bytes at `at` can stand where an event is due. */
static inline bool ldv_event_can_start(const ldv_event_types *types, const char *at)
{
    uint16_t id = ldv_be16(at);
    return ldv_event_is_declared(types, id) || id == LDV_END_MARK || id == LDV_RESTART;
}

typedef struct {
    size_t head, payload;
} ldv_event_size;

/* Of the event at `at`, in an input's window, whose id is declared. */
static inline ldv_event_size ldv_event_declared_size(const ldv_event_types *types, const char *at)
{
    size_t size = types->sizes[ldv_be16(at)] - 1;
    return size == LDV_VARIABLE_SIZE
               ? (ldv_event_size){LDV_VARIABLE_HEAD, ldv_be16(at + LDV_FIXED_HEAD)}
               : (ldv_event_size){LDV_FIXED_HEAD, size};
}

size_t ldv_info_table_length(const char *payload, size_t declared);

/* GHC from about 9.10 declares one byte more for an info table than it writes. */
static inline size_t ldv_event_true_length(uint16_t id, const char *payload, size_t declared)
{
    return id == LDV_EVENT_INFO_TABLE ? ldv_info_table_length(payload, declared) : declared;
}

#endif
