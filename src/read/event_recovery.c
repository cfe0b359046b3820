#include "read/event_recovery.h"

#include "base/memory.h"

enum {
    BLOCK_EVENT = 24,
    MAX_BLOCK = 1 << 28,
    MAX_CAPABILITIES = 1024,
    RUN = 4, /* this many events in a row do not come about by chance */
    LOOKAHEAD = (RUN + 1) * (LDV_VARIABLE_HEAD + LDV_VARIABLE_SIZE),
};

#define DAY ((uint64_t)86400 * 1000000000)

typedef struct {
    const ldv_event_types *types;
    const char *end;
    uint64_t latest_time;
} search;

static bool is_header(const char *at)
{
    return memcmp(at, "hdrbhetb", 8) == 0;
}

static bool is_block(const search *s, const char *at)
{
    if (ldv_be16(at) != LDV_EVENT_BLOCK || s->end - at < BLOCK_EVENT + 2 ||
        !ldv_event_is_declared(s->types, LDV_EVENT_BLOCK))
        return false;
    uint64_t start = ldv_be64(at + 2), end = ldv_be64(at + 14);
    uint32_t size = ldv_be32(at + LDV_FIXED_HEAD);
    uint16_t capability = ldv_be16(at + 22);
    return size >= BLOCK_EVENT && size <= MAX_BLOCK && start > 0 && start <= end &&
           end - start < (uint64_t)1 << 52 &&
           (capability < MAX_CAPABILITIES || capability == LDV_NO_CAPABILITY) &&
           ldv_event_can_start(s->types, at + BLOCK_EVENT);
}

/* The end of the event at `at`, or NULL if it is not likely to be one. */
static const char *skip_event(const search *s, const char *at)
{
    uint16_t id = ldv_be16(at);
    if (!ldv_event_is_declared(s->types, id))
        return NULL;
    uint64_t time = ldv_be64(at + 2);
    ldv_event_size size = ldv_event_declared_size(s->types, at);
    /* Zeros, and lists of small numbers, would pass for events with these marks. */
    bool hollow = (id == 0 && time == 0) || (size.head == LDV_VARIABLE_HEAD && size.payload == 0);
    if (hollow || (time > s->latest_time && time - s->latest_time > DAY) ||
        (size_t)(s->end - at) < size.head + size.payload)
        return NULL;
    return at + size.head + ldv_event_true_length(id, at + size.head, size.payload);
}

static bool starts_run(const search *s, const char *at)
{
    for (int count = 0; count < RUN; count++) {
        if (is_block(s, at) || is_header(at))
            return true;
        /* The rest of one event, cut short in a negative value, can look like an event and this. */
        if (count > 1 && ldv_be16(at) == LDV_END_MARK)
            return s->end - at == 2 || is_header(at + 2);
        if (!(at = skip_event(s, at)))
            return false;
    }
    return true;
}

/* It goes byte by byte, since no size can be trusted where bytes may have been lost or added. The
 * work for each is bounded, and the window moves only after half of it has been passed. */
bool ldv_find_sound_event(ldv_input *input, const ldv_event_types *types, uint64_t latest_time)
{
    for (input->at++;; input->at++) {
        if (ldv_input_available(input) < LOOKAHEAD && !input->ended)
            ldv_input_refill(input, (size_t)2 * LOOKAHEAD);
        if (ldv_input_available(input) <= 2)
            return false;
        if (starts_run(&(search){types, input->end, latest_time}, input->at))
            return true;
    }
}
