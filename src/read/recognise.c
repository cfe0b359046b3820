/* Knowing a profile by its first bytes, however damaged the rest may be. */
#include "base/error.h"
#include "base/open.h"

#include <ldvplot/profile.h>

#include <string.h>

enum {
    LOOK_AHEAD = 65536
};

static bool starts_line(const char *line, const char *end, const char *keyword)
{
    return (size_t)(end - line) >= strlen(keyword) && memcmp(line, keyword, strlen(keyword)) == 0;
}

/* Comments may come before a header, and a file whose start is lost has only its samples. */
static bool has_keyword(const char *line, const char *end)
{
    for (bool first = true; line < end;) {
        if (starts_line(line, end, "BEGIN_SAMPLE ") ||
            (first && (starts_line(line, end, "JOB \"") || starts_line(line, end, "LDV_TRACE "))))
            return true;
        first &= *line == '#' || *line == '\r' || *line == '\n';
        const char *line_end = memchr(line, '\n', (size_t)(end - line));
        line = line_end ? line_end + 1 : end;
    }
    return false;
}

static bool starts_profile(ldv_input *input)
{
    if (ldv_input_starts_with(input, "hdrb", 4))
        return true;
    ldv_input_skip_blanks(input);
    ldv_input_has(input, LOOK_AHEAD);
    return has_keyword(input->at, input->end);
}

bool ldv_profile_recognise(int fd, bool *is_profile, ldv_error *error)
{
    ldv_error cause = {0};
    ldv_input *input = ldv_input_open_fd(fd, &cause);
    *is_profile = input && starts_profile(input);
    if (input)
        cause = input->error;
    ldv_input_free(input);
    /* Bytes that cannot be decoded are an answer. Bytes that cannot be had are not. */
    return *is_profile || (cause.status != LDV_ERROR_IO && cause.status != LDV_ERROR_MEMORY) ||
           ldv_fail_as(error, &cause);
}
