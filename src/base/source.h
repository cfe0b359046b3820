/* The byte source: a window on a stream, with compression and UTF-16 undone. */
#ifndef LDV_BASE_SOURCE_H
#define LDV_BASE_SOURCE_H

#include <ldvplot/base.h>

/* This many zero bytes follow `end`, so that a reader may load whole words near it. */
#define LDV_SOURCE_PADDING 32

typedef struct ldv_source ldv_source;

struct ldv_source {
    const char *at, *end; /* the unread bytes; a reader moves `at` */
    bool ended;           /* nothing follows `end` */
    bool cut;             /* the compressed stream stopped before its end */
    ldv_error error;      /* why it ended early, if the status is not LDV_OK */

    char *buffer;
    size_t capacity;
    uint64_t total; /* bytes delivered so far */

    /* Gives up to `size` bytes, or 0 at the end or after setting `error`. */
    size_t (*pull)(ldv_source *source, char *out, size_t size);
    void (*close)(ldv_source *source);
    void *state;
    ldv_source *inner;
    int fd;
    const char *memory;
    size_t memory_size;
};

ldv_source *ldv_source_open_file(const char *path, ldv_error *error);
ldv_source *ldv_source_open_fd(int fd, ldv_error *error);
ldv_source *ldv_source_open_memory(const void *data, size_t size, ldv_error *error);
void ldv_source_free(ldv_source *source);

bool ldv_source_refill(ldv_source *source, size_t needed);

static inline size_t ldv_source_available(const ldv_source *source)
{
    return (size_t)(source->end - source->at);
}

/* True if `needed` bytes are at hand. May move the window, so earlier pointers become invalid. */
static inline bool ldv_source_has(ldv_source *source, size_t needed)
{
    return ldv_source_available(source) >= needed || ldv_source_refill(source, needed);
}

static inline uint64_t ldv_source_offset(const ldv_source *source)
{
    return source->total - ldv_source_available(source);
}

bool ldv_source_starts_with(ldv_source *source, const char *bytes, size_t size);

/* Moves past `bytes` if they come next. */
bool ldv_source_skip(ldv_source *source, const char *bytes, size_t size);

/* Moves past blanks and line ends, and returns the number of lines passed. NULs count as blanks:
 * a file that was emptied while the program ran starts with as many as it once had bytes. */
uint64_t ldv_source_skip_blanks(ldv_source *source);

#endif
