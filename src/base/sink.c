#include "base/sink.h"

#include "base/error.h"
#include "base/number.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    FLUSH_AT = 65536
};

ldv_sink *ldv_sink_new_memory(ldv_error *error)
{
    ldv_sink *sink = calloc(1, sizeof *sink);
    if (!sink)
        ldv_fail_memory(error);
    return sink;
}

ldv_sink *ldv_sink_new_fd(int fd, ldv_error *error)
{
    ldv_sink *sink = ldv_sink_new_memory(error);
    if (sink) {
        sink->has_fd = true;
        sink->fd = fd;
    }
    return sink;
}

/* A name for a descriptor that is already open, which may lead to a file that is being appended to.
 */
static bool names_descriptor(const char *path)
{
    return ldv_text_starts_with(path, "/dev/std") || ldv_text_starts_with(path, "/dev/fd/") ||
           ldv_text_starts_with(path, "/proc/self/fd/");
}

ldv_sink *ldv_sink_new_file(const char *path, ldv_error *error)
{
    ldv_sink *sink = ldv_sink_new_fd(-1, error);
    if (!sink)
        return NULL;
    struct stat existing;
    int failure;
    if (stat(path, &existing) == 0 && (!S_ISREG(existing.st_mode) || names_descriptor(path))) {
        sink->fd = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
        sink->owns_fd = sink->fd >= 0;
        failure = sink->owns_fd ? 0 : errno;
    } else {
        sink->replaces = true;
        failure = ldv_replacement_start(&sink->file, path);
        sink->fd = sink->file.draft;
    }
    if (!failure)
        return sink;
    ldv_fail_errno(error, failure, "write");
    ldv_sink_free(sink);
    return NULL;
}

const char *ldv_sink_temporary_path(const ldv_sink *sink)
{
    return sink->file.temporary;
}

/* Keeps the first failure. */
static void note(ldv_sink *sink, int failure)
{
    if (!sink->failure)
        sink->failure = failure;
}

static void write_all(ldv_sink *sink, const char *data, size_t size)
{
    if (!sink->failure)
        sink->failure = ldv_write_fully(sink->fd, data, size);
}

static void flush(ldv_sink *sink)
{
    write_all(sink, sink->buffer.items, sink->buffer.count);
    sink->buffer.count = 0;
}

void ldv_sink_write(ldv_sink *sink, const void *data, size_t size)
{
    if (sink->prepared && sink->replaces)
        note(sink, EBADF);
    if (sink->has_fd && sink->buffer.count + size > FLUSH_AT)
        flush(sink);
    if (sink->has_fd && size > FLUSH_AT)
        write_all(sink, data, size);
    else if (sink->failure || size == 0)
        return;
    else if (LDV_RESERVE(sink->buffer, size + 1)) {
        memcpy(sink->buffer.items + sink->buffer.count, data, size);
        sink->buffer.count += size;
        sink->buffer.items[sink->buffer.count] = '\0';
    } else
        sink->failure = ENOMEM;
}

void ldv_sink_puts(ldv_sink *sink, const char *text)
{
    ldv_sink_write(sink, text, strlen(text));
}

void ldv_sink_printf(ldv_sink *sink, const char *format, ...)
{
    char line[512];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    if (length < 0) {
        note(sink, errno);
        return;
    }
    if ((size_t)length < sizeof line) {
        ldv_sink_write(sink, line, (size_t)length);
        return;
    }
    ldv_arena arena = {0};
    va_start(arguments, format);
    ldv_sink_puts(sink, ldv_arena_vprintf(&arena, format, arguments));
    va_end(arguments);
    if (arena.failed)
        note(sink, ENOMEM);
    ldv_arena_free(&arena);
}

void ldv_sink_integer(ldv_sink *sink, int64_t value)
{
    char digits[24];
    ldv_sink_write(sink, digits, (size_t)(ldv_put_integer(digits, value) - digits));
}

void ldv_sink_repeat(ldv_sink *sink, char c, size_t count)
{
    char run[32];
    memset(run, c, sizeof run);
    for (; count > sizeof run; count -= sizeof run)
        ldv_sink_write(sink, run, sizeof run);
    ldv_sink_write(sink, run, count);
}

void ldv_sink_markup(ldv_sink *sink, const char *raw)
{
    static const char special[] = "<>&\"'";
    static const char *const entities[] = {"&lt;", "&gt;", "&amp;", "&quot;", "&#39;"};
    ldv_arena arena = {0};
    for (const char *text = ldv_text_printable(&arena, raw); *text;) {
        size_t plain = strcspn(text, special);
        ldv_sink_write(sink, text, plain);
        text += plain;
        if (*text)
            ldv_sink_puts(sink, entities[strchr(special, *text++) - special]);
    }
    if (arena.failed)
        note(sink, ENOMEM);
    ldv_arena_free(&arena);
}

bool ldv_sink_check(const ldv_sink *sink, ldv_error *error)
{
    return !sink->failure || ldv_fail_errno(error, sink->failure, "write");
}

bool ldv_sink_prepare(ldv_sink *sink, ldv_error *error)
{
    if (sink->has_fd)
        flush(sink);
    if (sink->owns_fd && close(sink->fd) != 0)
        note(sink, errno);
    if (sink->replaces)
        note(sink, ldv_replacement_seal(&sink->file));
    sink->owns_fd = false;
    sink->prepared = true;
    return ldv_sink_check(sink, error);
}

bool ldv_sink_commit(ldv_sink *sink, ldv_error *error)
{
    if (ldv_sink_prepare(sink, NULL) && sink->replaces && !sink->committed)
        sink->failure = ldv_replacement_commit(&sink->file);
    sink->committed = true;
    return ldv_sink_check(sink, error);
}

const char *ldv_sink_data(const ldv_sink *sink, size_t *size)
{
    if (size)
        *size = sink->buffer.count;
    return sink->buffer.count > 0 ? sink->buffer.items : "";
}

void ldv_sink_release(ldv_sink *sink)
{
    if (sink->owns_fd)
        close(sink->fd);
    if (sink->replaces)
        ldv_replacement_release(&sink->file);
    free(sink->buffer.items);
    *sink = (ldv_sink){0};
}

void ldv_sink_free(ldv_sink *sink)
{
    if (sink)
        ldv_sink_release(sink);
    free(sink);
}
