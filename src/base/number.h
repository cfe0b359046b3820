/* Reading and writing numbers, whatever the locale. */
#ifndef LDV_BASE_NUMBER_H
#define LDV_BASE_NUMBER_H

#include <ldvplot/base.h>

/* A short string that is returned by value. */
typedef struct {
    char s[64];
} ldv_short;

/* These read all of [at, end). An integer is digits; a decimal may have a point or a comma, and an
 * exponent. */
bool ldv_read_unsigned(const char *at, const char *end, uint64_t *value);
bool ldv_read_decimal(const char *at, const char *end, double *value);

ldv_short ldv_short_printf(const char *format, ...) LDV_PRINTF(1);

/* Writes up to 20 characters and no NUL. Returns the end. */
char *ldv_put_integer(char *out, int64_t value);

ldv_short ldv_fixed(double value, int decimals);

/* As ldv_fixed(), without trailing zeros. */
ldv_short ldv_trimmed(double value, int decimals);

/* 1,234,567 */
ldv_short ldv_grouped(int64_t value);

#endif
