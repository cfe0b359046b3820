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

/* Creates the file that will take the place of `path`, or of the file that `path` links to. */
static int open_temporary(ldv_sink *sink, const char *path, const struct stat *existing)
{
    if (existing && access(path, W_OK) != 0)
        return -1;
    sink->target = existing ? realpath(path, NULL) : strdup(path);
    if (!sink->target)
        return -1;
    const char *slash = strrchr(sink->target, '/');
    int folder = slash ? (int)(slash + 1 - sink->target) : 0;
    size_t size = (size_t)folder + 64;
    char *name = malloc(size);
    int fd = -1;
    for (unsigned attempt = 0; name && fd < 0; attempt++) {
        snprintf(name, size, "%.*s.ldvplot-%ld-%u.tmp", folder, sink->target, (long)getpid(),
                 attempt);
        fd = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (fd < 0 && errno != EEXIST) {
            free(name);
            return -1;
        }
    }
    if (fd >= 0 && existing)
        (void)fchmod(fd, existing->st_mode & 0777);
    sink->temporary = name;
    return fd;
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
    bool exists = stat(path, &existing) == 0;
    if (exists && (!S_ISREG(existing.st_mode) || names_descriptor(path)))
        sink->fd = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    else
        sink->fd = open_temporary(sink, path, exists ? &existing : NULL);
    if (sink->fd < 0) {
        ldv_fail_errno(error, errno, "write");
        ldv_sink_free(sink);
        return NULL;
    }
    sink->owns_fd = true;
    return sink;
}

const char *ldv_sink_temporary_path(const ldv_sink *sink)
{
    return sink->temporary;
}

static void write_all(ldv_sink *sink, const char *data, size_t size)
{
    while (size > 0 && !sink->failure) {
        ssize_t written = write(sink->fd, data, size);
        if (written >= 0) {
            data += written;
            size -= (size_t)written;
        } else if (errno != EINTR) {
            sink->failure = errno;
        }
    }
}

static void flush(ldv_sink *sink)
{
    write_all(sink, sink->buffer.items, sink->buffer.count);
    sink->buffer.count = 0;
}

void ldv_sink_write(ldv_sink *sink, const void *data, size_t size)
{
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
    size_t length = (size_t)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    if (length < sizeof line) {
        ldv_sink_write(sink, line, length);
        return;
    }
    ldv_arena arena = {0};
    va_start(arguments, format);
    ldv_sink_puts(sink, ldv_arena_vprintf(&arena, format, arguments));
    va_end(arguments);
    if (arena.failed)
        sink->failure = ENOMEM;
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
        sink->failure = ENOMEM;
    ldv_arena_free(&arena);
}

bool ldv_sink_check(const ldv_sink *sink, ldv_error *error)
{
    return !sink->failure || ldv_fail_errno(error, sink->failure, "write");
}

bool ldv_sink_commit(ldv_sink *sink, ldv_error *error)
{
    if (sink->has_fd)
        flush(sink);
    if (sink->owns_fd && close(sink->fd) != 0 && !sink->failure)
        sink->failure = errno;
    sink->owns_fd = false;
    if (sink->temporary && !sink->failure) {
        if (rename(sink->temporary, sink->target) == 0) {
            free(sink->temporary);
            sink->temporary = NULL;
        } else {
            sink->failure = errno;
        }
    }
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
    if (sink->temporary)
        unlink(sink->temporary);
    free(sink->temporary);
    free(sink->target);
    free(sink->buffer.items);
    *sink = (ldv_sink){0};
}

void ldv_sink_free(ldv_sink *sink)
{
    if (sink)
        ldv_sink_release(sink);
    free(sink);
}
