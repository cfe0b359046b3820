/* One event of an eventlog, and the fields of its payload. */
#ifndef LDV_READ_EVENT_H
#define LDV_READ_EVENT_H

#include <ldvplot/base.h>

#include <string.h>

/* The events that are read. All others are skipped unseen, among them the process's environment. */
enum {
    LDV_EVENT_CREATE_THREAD = 0,
    LDV_EVENT_BLOCK = 18,
    LDV_EVENT_MESSAGE = 19,
    LDV_EVENT_RTS_IDENTIFIER = 29,
    LDV_EVENT_PROGRAM_ARGS = 30,
    LDV_EVENT_SPARK_COUNTERS = 34,
    LDV_EVENT_WALL_CLOCK = 43,
    LDV_EVENT_HEAP_SIZE = 50,
    LDV_EVENT_HEAP_LIVE = 51,
    LDV_EVENT_MARKER = 58,
    LDV_EVENT_BLOCKS_SIZE = 91,
    LDV_EVENT_PROFILE_BEGIN = 160,
    LDV_EVENT_COST_CENTRE = 161,
    LDV_EVENT_SAMPLE_BEGIN = 162,
    LDV_EVENT_SAMPLE_STACK = 163,
    LDV_EVENT_SAMPLE_STRING = 164,
    LDV_EVENT_SAMPLE_END = 165,
    LDV_EVENT_BIOGRAPHY_BEGIN = 166,
    LDV_EVENT_INFO_TABLE = 169,
    LDV_EVENT_TICKY_COUNTER = 210,
    LDV_EVENT_TICKY_SAMPLE = 211,
    LDV_EVENT_TICKY_BEGIN = 212,
};

enum {
    LDV_INFO_TABLE_STRINGS = 6
};

typedef struct {
    uint16_t id, capability;
    uint64_t time;        /* nanoseconds */
    const char *at, *end; /* what is left of the payload */
    bool overrun;         /* a field was asked for that is not there */
} ldv_event;

static inline uint16_t ldv_be16(const char *at)
{
    return (uint16_t)((uint8_t)at[0] << 8 | (uint8_t)at[1]);
}

static inline uint32_t ldv_be32(const char *at)
{
    const uint8_t *b = (const uint8_t *)at;
    return (uint32_t)b[0] << 24 | (uint32_t)b[1] << 16 | (uint32_t)b[2] << 8 | b[3];
}

static inline uint64_t ldv_be64(const char *at)
{
    return (uint64_t)ldv_be32(at) << 32 | ldv_be32(at + 4);
}

static inline double ldv_seconds(uint64_t nanoseconds)
{
    return (double)nanoseconds / 1e9;
}

/* Takes a field of up to 8 bytes. One that is not there reads as zeros. */
static inline const char *ldv_event_take(ldv_event *event, size_t size)
{
    if ((size_t)(event->end - event->at) < size) {
        event->overrun = true;
        return "\0\0\0\0\0\0\0";
    }
    event->at += size;
    return event->at - size;
}

static inline uint32_t ldv_event_u32(ldv_event *event)
{
    return ldv_be32(ldv_event_take(event, 4));
}

static inline uint64_t ldv_event_u64(ldv_event *event)
{
    return ldv_be64(ldv_event_take(event, 8));
}

static inline const char *ldv_event_string(ldv_event *event)
{
    const char *text = event->at, *nul = memchr(text, '\0', (size_t)(event->end - text));
    if (!nul) {
        event->overrun = true;
        return "";
    }
    event->at = nul + 1;
    return text;
}

#endif
