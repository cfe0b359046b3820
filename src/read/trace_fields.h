/* The numbers and the text fields of a line of a trace. */
#ifndef LDV_READ_TRACE_FIELDS_H
#define LDV_READ_TRACE_FIELDS_H

#include "base/number.h"
#include "base/sink.h"
#include "read/lines.h"

#define LDV_MEND_TRACE "Mend that line, or record the trace again."

/* Takes a number off the line. It is the reader's hot path, so it does not split the word first. */
static inline bool ldv_take_number(ldv_span *rest, uint64_t *number)
{
    const char *at = rest->at;
    while (at < rest->end && ldv_is_blank(*at))
        at++;
    const char *end = ldv_scan_digits(at, number);
    if (end == at || (end < rest->end && !ldv_is_blank(*end))) {
        ldv_span after = *rest, word = ldv_span_word(&after);
        if (!ldv_read_unsigned(word.at, word.end, number))
            return false;
        end = word.end;
    }
    rest->at = end;
    return true;
}

static inline bool ldv_take_size(ldv_span *rest, int64_t *size)
{
    uint64_t number;
    if (!ldv_take_number(rest, &number))
        return ldv_span_count(ldv_span_word(rest), size);
    *size = (int64_t)number;
    return true;
}

/* Takes a number, or a dash for none. */
static inline bool ldv_take_number_or_dash(ldv_span *rest, uint64_t *number, bool *given)
{
    *given = ldv_take_number(rest, number);
    return *given || ldv_span_is(ldv_span_word(rest), "-");
}

static inline bool ldv_is_spent(ldv_span rest)
{
    rest = ldv_span_trim(rest);
    return rest.at == rest.end || *rest.at == '#';
}

/* Splits the rest of a line into fields, each after a TAB, and undoes their escapes. Those that the
 * line lacks are empty. They are kept in `text`, which the caller releases. */
bool ldv_take_fields(ldv_span rest, const char **fields, size_t count, ldv_sink *text,
                     ldv_error *error);

/* For a line that is not of this form. */
bool ldv_fail_form(ldv_error *error, const char *form);

#endif
