#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char *ldv_version(void)
{
    return LDV_VERSION;
}

bool ldv_fail(ldv_error *error, ldv_status status, const char *hint, const char *format, ...)
{
    if (!error)
        return false;
    char raw[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(raw, sizeof raw, format, arguments);
    va_end(arguments);
    *error = (ldv_error){.status = status};
    ldv_printable(error->message, sizeof error->message, raw);
    ldv_printable(error->hint, sizeof error->hint, hint ? hint : "");
    return false;
}

bool ldv_fail_memory(ldv_error *error)
{
    return ldv_fail(error, LDV_ERROR_MEMORY, NULL, "out of memory");
}

bool ldv_fail_errno(ldv_error *error, int number, const char *action)
{
    if (number == ENOMEM)
        return ldv_fail_memory(error);
    char reason[128] = "unknown error";
    (void)strerror_r(number, reason, sizeof reason);
    return ldv_fail(error, LDV_ERROR_IO, NULL, "cannot %s: %s", action, reason);
}

bool ldv_fail_as(ldv_error *error, const ldv_error *cause)
{
    if (error)
        *error = *cause;
    return false;
}

bool ldv_at_line(ldv_error *error, uint64_t line)
{
    if (error)
        error->line = line;
    return false;
}

bool ldv_at_offset(ldv_error *error, uint64_t offset)
{
    if (error)
        error->offset = offset;
    return false;
}

bool ldv_in_field(ldv_error *error, const char *field)
{
    if (error)
        error->field = field;
    return false;
}
