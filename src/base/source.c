#include "base/source.h"

#include "base/decode.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    WINDOW = 128 * 1024,  /* small enough to stay in the processor's cache */
    WIDEST_CHARACTER = 4, /* a decoder needs room for one */
    MAX_LAYERS = 3
};

static bool fail_too_large(ldv_error *error)
{
    return ldv_fail(error, LDV_ERROR_LIMIT, "Profile with a longer interval (+RTS -i).",
                    "the input is over the limit of 64 GiB");
}

static size_t pull_fd(ldv_source *source, char *out, size_t size)
{
    ssize_t count;
    do
        count = read(source->fd, out, size);
    while (count < 0 && errno == EINTR);
    if (count < 0)
        return ldv_fail_errno(&source->error, errno, "read");
    return (size_t)count;
}

static void close_fd(ldv_source *source)
{
    close(source->fd);
}

static size_t pull_memory(ldv_source *source, char *out, size_t size)
{
    size = LDV_MIN(size, source->memory_size - (size_t)source->total);
    if (size > 0)
        memcpy(out, source->memory + source->total, size);
    return size;
}

bool ldv_source_refill(ldv_source *source, size_t needed)
{
    size_t held = ldv_source_available(source);
    if (source->ended)
        return held >= needed;
    memmove(source->buffer, source->at, held);
    if (needed + WIDEST_CHARACTER > source->capacity) {
        char *buffer = realloc(source->buffer, needed * 2 + LDV_SOURCE_PADDING);
        if (buffer) {
            source->buffer = buffer;
            source->capacity = needed * 2;
        } else {
            source->ended = !ldv_fail_memory(&source->error);
        }
    }
    while (held < needed && !source->ended) {
        size_t count = source->pull(source, source->buffer + held, source->capacity - held);
        held += count;
        source->total += count;
        if (source->total > LDV_MAX_INPUT)
            fail_too_large(&source->error);
        source->ended = count == 0 || source->error.status != LDV_OK;
    }
    memset(source->buffer + held, 0, LDV_SOURCE_PADDING);
    source->at = source->buffer;
    source->end = source->buffer + held;
    return held >= needed;
}

bool ldv_source_starts_with(ldv_source *source, const char *bytes, size_t size)
{
    return ldv_source_has(source, size) && memcmp(source->at, bytes, size) == 0;
}

bool ldv_source_skip(ldv_source *source, const char *bytes, size_t size)
{
    bool found = ldv_source_starts_with(source, bytes, size);
    if (found)
        source->at += size;
    return found;
}

uint64_t ldv_source_skip_blanks(ldv_source *source)
{
    static const char zeros[16];
    uint64_t lines = 0;
    for (; ldv_source_has(source, 1); source->at++) {
        while (ldv_source_available(source) > sizeof zeros &&
               memcmp(source->at, zeros, sizeof zeros) == 0)
            source->at += sizeof zeros;
        char c = *source->at;
        if (c != '\0' && c != ' ' && c != '\t' && c != '\r' && c != '\n')
            break;
        lines += c == '\n';
    }
    return lines;
}

/* Takes over what `model` holds, even on failure. */
static ldv_source *create(ldv_source model, ldv_error *error)
{
    ldv_source *source = malloc(sizeof *source);
    char *buffer = malloc(WINDOW + LDV_SOURCE_PADDING);
    if (!source || !buffer) {
        if (model.close)
            model.close(&model);
        ldv_source_free(model.inner);
        free(source);
        free(buffer);
        ldv_fail_memory(error);
        return NULL;
    }
    *source = model;
    source->at = source->end = source->buffer = buffer;
    source->capacity = WINDOW;
    return source;
}

static ldv_source *open_decoded(ldv_source model, ldv_error *error)
{
    ldv_source *source = create(model, error);
    for (int layer = 0; source && layer < MAX_LAYERS; layer++) {
        ldv_source decoder = {.inner = source};
        if (!ldv_decoder_open(&decoder, error)) {
            ldv_source_free(source);
            return NULL;
        }
        if (!decoder.pull)
            break;
        source = create(decoder, error);
    }
    if (source)
        ldv_source_skip(source, "\xef\xbb\xbf", 3);
    return source;
}

ldv_source *ldv_source_open_file(const char *path, ldv_error *error)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    struct stat status;
    if (fd < 0) {
        ldv_fail_errno(error, errno, "open");
        return NULL;
    }
    if (fstat(fd, &status) == 0 && (uint64_t)status.st_size > LDV_MAX_INPUT) {
        close(fd);
        fail_too_large(error);
        return NULL;
    }
    return open_decoded((ldv_source){.pull = pull_fd, .close = close_fd, .fd = fd}, error);
}

ldv_source *ldv_source_open_fd(int fd, ldv_error *error)
{
    return open_decoded((ldv_source){.pull = pull_fd, .fd = fd}, error);
}

ldv_source *ldv_source_open_memory(const void *data, size_t size, ldv_error *error)
{
    return open_decoded((ldv_source){.pull = pull_memory, .memory = data, .memory_size = size},
                        error);
}

void ldv_source_free(ldv_source *source)
{
    while (source) {
        ldv_source *inner = source->inner;
        if (source->close)
            source->close(source);
        free(source->buffer);
        free(source);
        source = inner;
    }
}
