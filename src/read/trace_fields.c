#include "read/trace_fields.h"

#include "base/error.h"

/* Appends the next field, unescaped, and a NUL. */
static void take_field(ldv_span *rest, ldv_sink *out)
{
    const char *tab = memchr(rest->at, '\t', ldv_span_length(*rest));
    ldv_span field = ldv_span_trim((ldv_span){rest->at, tab ? tab : rest->end});
    rest->at = tab ? tab + 1 : rest->end;
    for (const char *at = field.at; at < field.end;) {
        const char *slash = memchr(at, '\\', (size_t)(field.end - at));
        ldv_sink_write(out, at, (size_t)((slash ? slash : field.end) - at));
        if (!slash)
            break;
        bool escapes =
            slash + 1 < field.end && (slash[1] == 't' || slash[1] == 'n' || slash[1] == '\\');
        ldv_sink_write(out, !escapes || slash[1] == '\\' ? "\\" : slash[1] == 't' ? "\t" : "\n", 1);
        at = slash + 1 + escapes;
    }
    ldv_sink_write(out, "", 1);
}

bool ldv_take_fields(ldv_span rest, const char **fields, size_t count, ldv_sink *text,
                     ldv_error *error)
{
    while (rest.at < rest.end && *rest.at == ' ')
        rest.at++;
    if (rest.at < rest.end && *rest.at++ != '\t')
        return ldv_fail(
            error, LDV_ERROR_INPUT,
            "Names can hold blanks, so use a copy of the trace that still has its TABs.",
            "the fields of this line are not separated by TABs");
    if (memchr(rest.at, '\0', ldv_span_length(rest)))
        return ldv_fail(error, LDV_ERROR_INPUT, LDV_MEND_TRACE, "a name holds a NUL byte");
    text->buffer.count = 0;
    for (size_t i = 0; i < count; i++)
        take_field(&rest, text);
    if (!ldv_sink_check(text, error))
        return false;
    for (size_t i = 0; i < count; i++)
        fields[i] = i > 0 ? fields[i - 1] + strlen(fields[i - 1]) + 1 : text->buffer.items;
    return true;
}

bool ldv_fail_form(ldv_error *error, const char *form)
{
    return ldv_fail(error, LDV_ERROR_INPUT, LDV_MEND_TRACE, "expected \"%s\"", form);
}
