/* Errors, output sinks, and text that is safe to show. */
#ifndef LDVPLOT_BASE_H
#define LDVPLOT_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__)
#define LDV_API __attribute__((visibility("default")))
#define LDV_PRINTF(at) __attribute__((format(printf, at, (at) + 1)))
#else
#define LDV_API
#define LDV_PRINTF(at)
#endif

typedef enum {
    LDV_OK,
    LDV_ERROR_ARGUMENT, /* the caller asked for something that no input could satisfy */
    LDV_ERROR_INPUT,    /* the input is malformed */
    LDV_ERROR_NO_DATA,  /* the input does not hold what was asked for */
    LDV_ERROR_LIMIT,    /* past a documented limit */
    LDV_ERROR_IO,
    LDV_ERROR_MEMORY,
} ldv_status;

/* Both strings are one line of printable UTF-8. */
typedef struct {
    ldv_status status;
    uint64_t line;   /* of a text input, from 1; or 0 */
    uint64_t offset; /* in a binary input, after decompression; or 0 */
    char message[512];
    char hint[512]; /* what to do about it; may be empty */
    /* The field of the query, style or gate that was at fault, such as "from"; or NULL. */
    const char *field;
} ldv_error;

typedef enum {
    LDV_FORMAT_SVG,
    LDV_FORMAT_PDF,
    LDV_FORMAT_PNG,
    LDV_FORMAT_PS,
    LDV_FORMAT_EPS,
    LDV_FORMAT_HTML,
    LDV_FORMAT_TEXT,
    LDV_FORMAT_MARKDOWN,
    LDV_FORMAT_JSON,
    LDV_FORMAT_CSV,
    LDV_FORMAT_FOLDED, /* a flame graph as text */
} ldv_format;

/* The library's version, such as "0.2.0". */
LDV_API const char *ldv_version(void);

/* Copies raw bytes to `out` as one line of valid UTF-8: control characters become escapes such as
 * \n, and invalid bytes U+FFFD. What does not fit in `size` bytes is left off. Returns `out`. */
LDV_API char *ldv_printable(char *out, size_t size, const char *raw);

/* Reads "4096", "64MiB", "64MB" or "1.5G" (bare letters are binary) as bytes. False if the text is
 * anything else, or too large. */
LDV_API bool ldv_parse_size(const char *text, int64_t *bytes);

/* Reads a decimal number that is not negative, in any locale. Returns what follows it, or NULL. */
LDV_API const char *ldv_parse_number(const char *text, double *value);

/* Where output goes. A sink keeps its first failure and reports it from ldv_sink_commit(). */
typedef struct ldv_sink ldv_sink;

/* Collects the output for ldv_sink_data(). Fails only for lack of memory. */
LDV_API ldv_sink *ldv_sink_new_memory(ldv_error *error);

/* The descriptor stays open. */
LDV_API ldv_sink *ldv_sink_new_fd(int fd, ldv_error *error);

/* Writes to a temporary file that ldv_sink_commit() renames to `path`, so that an earlier file
 * survives any failure. As with a shell's >, links are followed, and an earlier file keeps its
 * owner, permissions and hard links. Where a rename cannot do that, or the folder is read-only, the
 * commit copies the finished output into the file. A device or a pipe is written directly. The
 * working folder may change before the commit. NULL if `path` cannot be written. */
LDV_API ldv_sink *ldv_sink_new_file(const char *path, ldv_error *error);

/* The temporary file's path, from the working folder in which the sink was made, for a program that
 * cleans up when it is interrupted. NULL if there is nothing to remove. */
LDV_API const char *ldv_sink_temporary_path(const ldv_sink *sink);

/* Appends bytes. After a failure, it does nothing. */
LDV_API void ldv_sink_write(ldv_sink *sink, const void *data, size_t size);

/* Appends text as printf() would, in the locale of the caller. */
LDV_API void ldv_sink_printf(ldv_sink *sink, const char *format, ...) LDV_PRINTF(2);

/* Does all of a commit except putting a file in place, and is false if any write has failed. To
 * replace several files together, prepare each before committing any. Nothing may be written
 * afterwards. */
LDV_API bool ldv_sink_prepare(ldv_sink *sink, ldv_error *error);

/* Finishes the output. Nothing may be written afterwards. */
LDV_API bool ldv_sink_commit(ldv_sink *sink, ldv_error *error);

/* What a memory sink holds, followed by a NUL that `size` (which may be NULL) does not count. */
LDV_API const char *ldv_sink_data(const ldv_sink *sink, size_t *size);

/* Without a commit, a file sink leaves nothing behind. */
LDV_API void ldv_sink_free(ldv_sink *sink);

#ifdef __cplusplus
}
#endif

#endif
