#include "base/input.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    WINDOW = 128 * 1024,  /* small enough to stay in the processor's cache */
    WIDEST_CHARACTER = 4, /* a decoder needs room for one */
};

bool ldv_fail_too_large(ldv_error *error)
{
    return ldv_fail(error, LDV_ERROR_LIMIT, "Profile with a longer interval (+RTS -i).",
                    "the input is over the limit of 64 GiB");
}

bool ldv_input_refill(ldv_input *input, size_t needed)
{
    size_t held = ldv_input_available(input);
    if (input->ended)
        return held >= needed;
    memmove(input->buffer, input->at, held);
    if (needed + WIDEST_CHARACTER > input->capacity) {
        char *buffer = realloc(input->buffer, needed * 2 + LDV_INPUT_PADDING);
        if (buffer) {
            input->buffer = buffer;
            input->capacity = needed * 2;
        } else {
            input->ended = !ldv_fail_memory(&input->error);
        }
    }
    while (held < needed && !input->ended) {
        size_t count = input->pull(input, input->buffer + held, input->capacity - held);
        held += count;
        input->total += count;
        if (input->total > LDV_MAX_INPUT)
            ldv_fail_too_large(&input->error);
        input->ended = count == 0 || input->error.status != LDV_OK;
    }
    memset(input->buffer + held, 0, LDV_INPUT_PADDING);
    input->at = input->buffer;
    input->end = input->buffer + held;
    return held >= needed;
}

bool ldv_input_starts_with(ldv_input *input, const char *bytes, size_t size)
{
    return ldv_input_has(input, size) && memcmp(input->at, bytes, size) == 0;
}

bool ldv_input_skip(ldv_input *input, const char *bytes, size_t size)
{
    bool found = ldv_input_starts_with(input, bytes, size);
    if (found)
        input->at += size;
    return found;
}

bool ldv_input_skip_to(ldv_input *input, uint64_t offset)
{
    while (ldv_input_offset(input) < offset && ldv_input_has(input, 1))
        input->at += LDV_MIN(offset - ldv_input_offset(input), ldv_input_available(input));
    return ldv_input_offset(input) == offset;
}

uint64_t ldv_input_skip_blanks(ldv_input *input)
{
    static const char zeros[16];
    uint64_t lines = 0;
    for (; ldv_input_has(input, 1); input->at++) {
        while (ldv_input_available(input) > sizeof zeros &&
               memcmp(input->at, zeros, sizeof zeros) == 0)
            input->at += sizeof zeros;
        char c = *input->at;
        if (c != '\0' && c != ' ' && c != '\t' && c != '\r' && c != '\n')
            break;
        lines += c == '\n';
    }
    return lines;
}

ldv_input *ldv_input_new(ldv_input model, ldv_error *error)
{
    ldv_input *input = malloc(sizeof *input);
    char *buffer = malloc(WINDOW + LDV_INPUT_PADDING);
    if (!input || !buffer) {
        if (model.close)
            model.close(&model);
        ldv_input_free(model.inner);
        free(input);
        free(buffer);
        ldv_fail_memory(error);
        return NULL;
    }
    *input = model;
    input->at = input->end = input->buffer = buffer;
    input->capacity = WINDOW;
    return input;
}

void ldv_input_free(ldv_input *input)
{
    while (input) {
        ldv_input *inner = input->inner;
        if (input->close)
            input->close(input);
        free(input->buffer);
        free(input);
        input = inner;
    }
}
