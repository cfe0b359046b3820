#include "read/event_stream.h"

#include "base/error.h"
#include "base/memory.h"
#include "read/event_recovery.h"
#include "read/header.h"

#include <stdlib.h>

bool ldv_event_stream_open(ldv_event_stream *stream, ldv_input *input, ldv_error *error)
{
    *stream = (ldv_event_stream){.input = input,
                                 .error = error,
                                 .capability = LDV_NO_CAPABILITY,
                                 .earliest_time = UINT64_MAX};
    stream->types = calloc(1, sizeof *stream->types);
    if (!stream->types)
        return ldv_fail_memory(error);
    if (ldv_event_types_read(stream->types, input))
        return true;
    if (!ldv_input_has(input, 256))
        ldv_fail(error, LDV_ERROR_INPUT, "Copy the file again, or let the program finish.",
                 "the eventlog is cut short in its header");
    else
        ldv_fail(error, LDV_ERROR_INPUT,
                 "It is from before GHC 7, or was copied as text: copy it in binary mode.",
                 "the eventlog's header is malformed");
    return ldv_at_offset(error, ldv_input_offset(input));
}

void ldv_event_stream_close(ldv_event_stream *stream)
{
    free(stream->types);
}

static ldv_stream_step note_gap(ldv_event_stream *stream, uint64_t offset)
{
    if (stream->damage_offset == 0)
        stream->damage_offset = offset;
    stream->block_end = 0;
    stream->capability_lost = true;
    return LDV_STREAM_GAP;
}

static ldv_stream_step recover(ldv_event_stream *stream)
{
    ldv_input *input = stream->input;
    uint64_t offset = ldv_input_offset(input);
    bool found = ldv_find_sound_event(input, stream->types, stream->latest_time);
    stream->complete = !found && ldv_input_starts_with(input, "\xff\xff", 2);
    if (!found)
        input->at = input->end;
    return note_gap(stream, offset);
}

/* An event that runs past the end was cut short, unless sound ones follow its start. */
static ldv_stream_step pass_overrun(ldv_event_stream *stream)
{
    uint64_t offset = ldv_input_offset(stream->input);
    return ldv_find_sound_event(stream->input, stream->types, stream->latest_time)
               ? note_gap(stream, offset)
               : LDV_STREAM_END;
}

/* What stands where an event was due: the end mark, a new header, or damage. */
static bool pass_boundary(ldv_event_stream *stream)
{
    ldv_input *input = stream->input;
    bool at_block_end = ldv_input_offset(input) + 2 >= stream->block_end;
    if (at_block_end && ldv_input_skip(input, "\xff\xff", 2)) {
        /* GHC 9.0.2 puts the header of a restarted log inside a block. */
        if (ldv_input_starts_with(input, "\0\22", 2))
            return ldv_event_is_declared(stream->types, LDV_EVENT_BLOCK);
        ldv_input_skip_blanks(input);
        stream->complete = !ldv_input_has(input, 1);
        if (stream->complete)
            return true;
    }
    if (!ldv_input_starts_with(input, "hdrb", 4))
        return false;
    stream->restarted = true;
    stream->block_end = 0;
    return ldv_event_types_read(stream->types, input) || !ldv_input_has(input, 1);
}

static bool enter_block(ldv_event_stream *stream, ldv_event *event)
{
    /* The clock keeps running through a restart; only another run starts it again. */
    if (stream->restarted && event->time < stream->latest_time / 2)
        return ldv_fail_second_run(stream->error, "a second header, with the clock set back");
    stream->restarted = stream->capability_lost = false;
    stream->earliest_time = LDV_MIN(stream->earliest_time, event->time);
    stream->block_end = stream->event_offset + ldv_event_u32(event);
    uint64_t end_time = ldv_event_u64(event);
    stream->latest_time = LDV_MAX(stream->latest_time, end_time);
    stream->capability = ldv_be16(ldv_event_take(event, 2));
    return true;
}

/* An event is believed only if it stays inside its block, and what follows it makes sense. */
static bool is_framed(const ldv_event_stream *stream, const ldv_event *event, size_t size)
{
    uint64_t offset = stream->event_offset;
    if (offset < stream->block_end && offset + size > stream->block_end)
        return false;
    return stream->input->end - event->end < 2 || ldv_event_can_start(stream->types, event->end) ||
           offset + size == stream->block_end;
}

ldv_stream_step ldv_event_stream_run(ldv_event_stream *stream, ldv_event_visitor *visit,
                                     void *context)
{
    ldv_input *input = stream->input;
    while (ldv_input_has(input, LDV_VARIABLE_HEAD) || ldv_input_has(input, 2)) {
        uint16_t id = ldv_be16(input->at);
        if (!ldv_event_is_declared(stream->types, id)) {
            if (!pass_boundary(stream))
                return ldv_input_has(input, 1) ? recover(stream) : LDV_STREAM_END;
            continue;
        }
        ldv_event_size size = ldv_event_declared_size(stream->types, input->at);
        size_t head = size.head, length = size.payload;
        if (!ldv_input_has(input, head + length + 2) && !ldv_input_has(input, head + length))
            return pass_overrun(stream);
        const char *payload = input->at + head;
        length = ldv_event_true_length(id, payload, length);
        ldv_event event = {id,      stream->capability, ldv_be64(input->at + 2),
                           payload, payload + length,   false};
        stream->event_offset = ldv_input_offset(input);
        ldv_event_result result;
        if (id == LDV_EVENT_BLOCK)
            result = ldv_event_result_of(enter_block(stream, &event));
        else if (is_framed(stream, &event, head + length))
            result = visit(context, &event);
        else
            result = LDV_EVENT_MALFORMED;
        if (result == LDV_EVENT_MALFORMED)
            return recover(stream);
        if (result == LDV_EVENT_FAILED) {
            ldv_at_offset(stream->error, stream->event_offset);
            return LDV_STREAM_FAILED;
        }
        input->at = payload + length;
    }
    return LDV_STREAM_END;
}
