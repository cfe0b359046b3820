#include "read/event_stream.h"

#include "base/error.h"
#include "base/memory.h"
#include "read/header.h"

#include <stdlib.h>

enum {
    ID_COUNT = 65536,
    VARIABLE = 0xffff,
    END_MARK = 0xffff,
    RESTART = 0x6864, /* "hd", as the next header reads where an id is due */
    FIXED_HEAD = 10,  /* id and time */
    VARIABLE_HEAD = 12,
    BLOCK_EVENT = 24,
    MAX_BLOCK = 1 << 28,
    NO_CAPABILITY = 0xffff,
    INFO_TABLE_STRINGS = 6
};

static bool skip_sized_text(ldv_input *input)
{
    if (!ldv_input_has(input, 4))
        return false;
    size_t size = ldv_be32(input->at);
    if (size > VARIABLE || !ldv_input_has(input, 4 + size))
        return false;
    input->at += 4 + size;
    return true;
}

static bool read_types(ldv_event_stream *stream)
{
    ldv_input *input = stream->input;
    if (!ldv_input_skip(input, "hdrbhetb", 8))
        return false;
    while (ldv_input_skip(input, "etb\0", 4)) {
        if (!ldv_input_has(input, 4))
            return false;
        uint16_t id = ldv_be16(input->at);
        if (id != END_MARK && id != RESTART)
            stream->sizes[id] = ldv_be16(input->at + 2) + 1U;
        input->at += 4;
        for (int text = 0; text < 2; text++)
            if (!skip_sized_text(input))
                return false;
        if (!ldv_input_skip(input, "ete\0", 4))
            return false;
    }
    return ldv_input_skip(input, "hetehdredatb", 12);
}

bool ldv_event_stream_open(ldv_event_stream *stream, ldv_input *input, ldv_error *error)
{
    *stream = (ldv_event_stream){.input = input, .error = error, .capability = NO_CAPABILITY};
    stream->sizes = calloc(ID_COUNT, sizeof *stream->sizes);
    if (!stream->sizes)
        return ldv_fail_memory(error);
    if (read_types(stream))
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
    free(stream->sizes);
}

static bool can_follow(const ldv_event_stream *stream, const char *at)
{
    uint16_t id = ldv_be16(at);
    return ldv_event_is_declared(stream, id) || id == END_MARK || id == RESTART;
}

static bool looks_like_block(const ldv_event_stream *stream, const char *at)
{
    if (ldv_be16(at) != LDV_EVENT_BLOCK)
        return false;
    uint64_t start = ldv_be64(at + 2), end = ldv_be64(at + 14);
    uint32_t size = ldv_be32(at + FIXED_HEAD);
    uint16_t capability = ldv_be16(at + 22);
    return size >= BLOCK_EVENT && size <= MAX_BLOCK && start > 0 && start <= end &&
           end - start < (uint64_t)1 << 52 && (capability < 1024 || capability == NO_CAPABILITY) &&
           can_follow(stream, at + BLOCK_EVENT);
}

/* Looks for the next block byte by byte: the current block's size cannot be trusted, since bytes
 * may have been lost or added. */
static ldv_stream_step recover(ldv_event_stream *stream)
{
    ldv_input *input = stream->input;
    if (stream->damage_offset == 0)
        stream->damage_offset = ldv_input_offset(input);
    stream->block_end = 0;
    stream->complete = false;
    for (input->at++; ldv_input_has(input, BLOCK_EVENT + 2); input->at++)
        if (looks_like_block(stream, input->at) || memcmp(input->at, "hdrbhetb", 8) == 0)
            return LDV_STREAM_GAP;
    stream->complete = ldv_input_available(input) >= 2 && ldv_be16(input->end - 2) == END_MARK;
    input->at = input->end;
    return LDV_STREAM_GAP;
}

/* What stands where an event was due: the end mark, a new header, or damage. */
static bool pass_boundary(ldv_event_stream *stream)
{
    ldv_input *input = stream->input;
    bool at_block_end = ldv_input_offset(input) + 2 >= stream->block_end;
    if (at_block_end && ldv_input_skip(input, "\xff\xff", 2)) {
        /* GHC 9.0.2 puts the header of a restarted log inside a block. */
        if (ldv_input_starts_with(input, "\0\22", 2))
            return ldv_event_is_declared(stream, LDV_EVENT_BLOCK);
        ldv_input_skip_blanks(input);
        stream->complete = !ldv_input_has(input, 1);
        if (stream->complete)
            return true;
    }
    stream->restarted = true;
    stream->block_end = 0;
    return ldv_input_starts_with(input, "hdrb", 4) &&
           (read_types(stream) || !ldv_input_has(input, 1));
}

static bool enter_block(ldv_event_stream *stream, ldv_event *event)
{
    /* The clock keeps running through a restart; only another run starts it again. */
    if (stream->restarted && event->time < stream->latest_time / 2)
        return ldv_fail_second_run(stream->error, "a second header, with the clock set back");
    stream->restarted = false;
    stream->block_end = stream->event_offset + ldv_event_u32(event);
    uint64_t end_time = ldv_event_u64(event);
    stream->latest_time = LDV_MAX(stream->latest_time, end_time);
    stream->capability = ldv_be16(ldv_event_take(event, 2));
    return true;
}

/* GHC from about 9.10 declares one byte more for this event than it writes. */
static size_t info_table_length(const char *payload, size_t declared)
{
    ldv_event event = {.at = payload, .end = payload + declared};
    ldv_event_u64(&event);
    for (int i = 0; i < INFO_TABLE_STRINGS; i++)
        ldv_event_string(&event);
    return !event.overrun && event.end - event.at == 1 ? declared - 1 : declared;
}

/* An event is believed only if it stays inside its block, and what follows it makes sense. */
static bool is_framed(const ldv_event_stream *stream, const ldv_event *event, size_t size)
{
    uint64_t offset = stream->event_offset;
    if (offset < stream->block_end && offset + size > stream->block_end)
        return false;
    return stream->input->end - event->end < 2 || can_follow(stream, event->end) ||
           offset + size == stream->block_end;
}

ldv_stream_step ldv_event_stream_run(ldv_event_stream *stream, ldv_event_visitor *visit,
                                     void *context)
{
    ldv_input *input = stream->input;
    while (ldv_input_has(input, VARIABLE_HEAD) || ldv_input_has(input, 2)) {
        uint16_t id = ldv_be16(input->at);
        if (!ldv_event_is_declared(stream, id)) {
            if (!pass_boundary(stream))
                return ldv_input_has(input, 1) ? recover(stream) : LDV_STREAM_END;
            continue;
        }
        size_t head = FIXED_HEAD, length = stream->sizes[id] - 1;
        if (length == VARIABLE) {
            head = VARIABLE_HEAD;
            length = ldv_be16(input->at + FIXED_HEAD);
        }
        if (!ldv_input_has(input, head + length + 2) && !ldv_input_has(input, head + length))
            break;
        const char *payload = input->at + head;
        if (id == LDV_EVENT_INFO_TABLE)
            length = info_table_length(payload, length);
        ldv_event event = {id,      stream->capability, ldv_be64(input->at + 2),
                           payload, payload + length,   false};
        stream->event_offset = ldv_input_offset(input);
        ldv_event_result result;
        if (id == LDV_EVENT_BLOCK)
            result = enter_block(stream, &event) ? LDV_EVENT_TAKEN : LDV_EVENT_FAILED;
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
