/* Filling in an ldv_error. Each call accepts NULL and returns false. */
#ifndef LDV_BASE_ERROR_H
#define LDV_BASE_ERROR_H

#include <ldvplot/base.h>

/* `hint` may be NULL. The message may hold raw text from a profile. */
bool ldv_fail(ldv_error *error, ldv_status status, const char *hint, const char *format, ...)
    LDV_PRINTF(4);
bool ldv_fail_memory(ldv_error *error);
bool ldv_fail_errno(ldv_error *error, int number, const char *action);
bool ldv_fail_as(ldv_error *error, const ldv_error *cause);

/* These add the place to a failure that has already been described. */
bool ldv_at_line(ldv_error *error, uint64_t line);
bool ldv_at_offset(ldv_error *error, uint64_t offset);
bool ldv_in_field(ldv_error *error, const char *field);

#endif
