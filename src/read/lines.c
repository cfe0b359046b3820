#include "read/lines.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/number.h"

enum {
    HEAD = 4096
};

ldv_lines ldv_lines_start(ldv_input *input, uint64_t skipped)
{
    ldv_input_has(input, HEAD);
    size_t head = LDV_MIN(ldv_input_available(input), (size_t)HEAD);
    bool bare_returns = !memchr(input->at, '\n', head) && memchr(input->at, '\r', head);
    return (ldv_lines){.input = input, .number = skipped, .newline = bare_returns ? '\r' : '\n'};
}

static const char *find_line_end(ldv_lines *lines)
{
    ldv_input *input = lines->input;
    for (size_t searched = 0;;) {
        size_t available = ldv_input_available(input);
        const char *end = memchr(input->at + searched, lines->newline, available - searched);
        lines->terminated = end != NULL;
        if (end)
            return end;
        searched = available;
        if (searched > LDV_MAX_LINE + 1 || !ldv_input_has(input, searched + 1))
            return input->end;
    }
}

/* A web page keeps runs of blanks as no-break spaces. A line with a name in it has a TAB. */
static void mend_pasted_blanks(ldv_span line)
{
    char *at = memchr(line.at, '\xc2', ldv_span_length(line));
    if (!at || memchr(line.at, '\t', ldv_span_length(line)))
        return;
    for (; at + 1 < line.end; at++)
        if (at[0] == '\xc2' && at[1] == '\xa0')
            at[0] = at[1] = ' ';
}

bool ldv_lines_next(ldv_lines *lines)
{
    ldv_input *input = lines->input;
    while (ldv_input_has(input, 1)) {
        if (*input->at == '\0') {
            lines->number += ldv_input_skip_blanks(input);
            continue;
        }
        const char *end = find_line_end(lines);
        lines->number++;
        lines->line = (ldv_span){input->at, end};
        input->at = end + lines->terminated;
        /* Ctrl-Z is the end mark that Windows' copy appends. */
        while (end > lines->line.at && (end[-1] == '\r' || end[-1] == '\0' || end[-1] == '\x1a'))
            lines->line.end = --end;
        if (ldv_span_length(lines->line) > LDV_MAX_LINE) {
            ldv_fail(&lines->error, LDV_ERROR_LIMIT, "Profile with a smaller +RTS -L.",
                     "the line is over the limit of 1 MiB");
            return ldv_at_line(&lines->error, lines->number);
        }
        mend_pasted_blanks(lines->line);
        if (ldv_span_length(ldv_span_trim(lines->line)) > 0)
            return true;
    }
    return false;
}

void ldv_lines_unread(ldv_lines *lines)
{
    lines->input->at = lines->line.at;
    lines->number--;
}

bool ldv_span_count(ldv_span word, int64_t *count)
{
    bool negative = word.at < word.end && *word.at == '-';
    uint64_t size;
    if (!ldv_read_unsigned(word.at + negative, word.end, &size) || (negative && size > INT64_MAX))
        return false;
    *count = (int64_t)(negative ? 0 - size : size);
    return true;
}

bool ldv_span_time(ldv_span word, double *time)
{
    return ldv_read_decimal(word.at, word.end, time) && *time <= LDV_MAX_TIME;
}
