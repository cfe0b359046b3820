/* An eventlog's framing: headers, blocks, restarts, and recovery after damage. */
#ifndef LDV_READ_EVENT_STREAM_H
#define LDV_READ_EVENT_STREAM_H

#include "read/event_types.h"

typedef enum {
    LDV_STREAM_GAP, /* damaged bytes were skipped; events follow */
    LDV_STREAM_END,
    LDV_STREAM_FAILED,
} ldv_stream_step;

typedef struct {
    ldv_input *input;
    ldv_error *error;
    ldv_event_types *types;
    uint16_t capability;
    bool capability_lost;   /* to damage, until the next block */
    uint64_t block_end;     /* an offset */
    uint64_t earliest_time; /* at which a block began; UINT64_MAX before the first */
    uint64_t latest_time;   /* at which a block ended */
    bool restarted;         /* and no block has come since */
    bool complete;          /* the end mark came last */
    uint64_t event_offset;
    uint64_t damage_offset; /* of the first damage, or 0 */
} ldv_event_stream;

/* Reads the header. */
bool ldv_event_stream_open(ldv_event_stream *stream, ldv_input *input, ldv_error *error);
void ldv_event_stream_close(ldv_event_stream *stream);

typedef enum {
    LDV_EVENT_TAKEN,
    LDV_EVENT_MALFORMED, /* treated as damage */
    LDV_EVENT_FAILED,
} ldv_event_result;

static inline ldv_event_result ldv_event_result_of(bool ok)
{
    return ok ? LDV_EVENT_TAKEN : LDV_EVENT_FAILED;
}

typedef ldv_event_result ldv_event_visitor(void *context, ldv_event *event);

/* Hands each event to `visit`, up to the next gap or the end. The payload lasts for that call. */
ldv_stream_step ldv_event_stream_run(ldv_event_stream *stream, ldv_event_visitor *visit,
                                     void *context);

#endif
