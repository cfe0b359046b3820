/* An input: a window on a stream. */
#ifndef LDV_BASE_INPUT_H
#define LDV_BASE_INPUT_H

#include <ldvplot/base.h>

/* This many zero bytes follow `end`, so that a reader may load whole words near it. */
#define LDV_INPUT_PADDING 64

typedef struct ldv_input ldv_input;

struct ldv_input {
    const char *at, *end; /* the unread bytes; a reader moves `at` */
    bool ended;           /* nothing follows `end` */
    bool cut;             /* the compressed stream stopped before its end */
    ldv_error error;      /* why it ended early, if the status is not LDV_OK */

    char *buffer;
    size_t capacity;
    uint64_t total; /* bytes delivered so far */

    /* Gives up to `size` bytes, or 0 at the end or after setting `error`. */
    size_t (*pull)(ldv_input *input, char *out, size_t size);
    void (*close)(ldv_input *input);
    void *state;
    ldv_input *inner;
    int fd;
    bool is_file;    /* a regular one, which can be read again */
    uint64_t origin; /* where in that file the input starts */
    const char *memory;
    size_t memory_size;
};

/* Takes over what `model` holds, even on failure. */
ldv_input *ldv_input_new(ldv_input model, ldv_error *error);
void ldv_input_free(ldv_input *input);

bool ldv_fail_too_large(ldv_error *error);

bool ldv_input_refill(ldv_input *input, size_t needed);

static inline size_t ldv_input_available(const ldv_input *input)
{
    return (size_t)(input->end - input->at);
}

/* True if `needed` bytes are at hand. May move the window, so earlier pointers become invalid. */
static inline bool ldv_input_has(ldv_input *input, size_t needed)
{
    return ldv_input_available(input) >= needed || ldv_input_refill(input, needed);
}

static inline uint64_t ldv_input_offset(const ldv_input *input)
{
    return input->total - ldv_input_available(input);
}

bool ldv_input_starts_with(ldv_input *input, const char *bytes, size_t size);

/* Moves past `bytes` if they come next. */
bool ldv_input_skip(ldv_input *input, const char *bytes, size_t size);

/* Moves on to an offset. False if it is behind, or if the input ends first. */
bool ldv_input_skip_to(ldv_input *input, uint64_t offset);

/* Moves past blanks and line ends, and returns the number of lines passed. NULs count as blanks:
 * a file that was emptied while the program ran starts with as many as it once had bytes. */
uint64_t ldv_input_skip_blanks(ldv_input *input);

#endif
