#include "base/number.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static double power_of_ten(int exponent)
{
    static const double exact[] = {1e0, 1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,
                                   1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17};
    return exponent <= 17 ? exact[exponent] : pow(10, exponent);
}

bool ldv_read_unsigned(const char *at, const char *end, uint64_t *value)
{
    uint64_t sum = 0;
    if (at == end)
        return false;
    for (; at < end; at++) {
        unsigned digit = (unsigned)(*at - '0');
        if (digit > 9 || __builtin_mul_overflow(sum, 10U, &sum) ||
            __builtin_add_overflow(sum, digit, &sum))
            return false;
    }
    *value = sum;
    return true;
}

static bool read_exponent(const char *at, const char *end, int *exponent)
{
    if (end - at < 2 || (*at != 'e' && *at != 'E'))
        return false;
    bool negative = at[1] == '-';
    uint64_t size;
    if (!ldv_read_unsigned(at + (negative || at[1] == '+' ? 2 : 1), end, &size) || size > 99)
        return false;
    *exponent += negative ? -(int)size : (int)size;
    return true;
}

bool ldv_read_decimal(const char *at, const char *end, double *value)
{
    uint64_t digits = 0;
    int exponent = 0;
    bool any = false, fraction = false;
    for (; at < end; at++) {
        if (!fraction && (*at == '.' || *at == ',')) {
            fraction = true;
            continue;
        }
        if (*at < '0' || *at > '9')
            break;
        any = true;
        if (digits < UINT64_MAX / 100) {
            digits = digits * 10 + (unsigned)(*at - '0');
            exponent -= fraction;
        } else {
            exponent += !fraction;
        }
    }
    if (!any || (at < end && !read_exponent(at, end, &exponent)))
        return false;
    *value = exponent < 0 ? (double)digits / power_of_ten(-exponent)
                          : (double)digits * power_of_ten(exponent);
    return isfinite(*value);
}

const char *ldv_parse_number(const char *text, double *value)
{
    /* No comma here: typed by a person, "1,500" could mean either of two numbers. */
    const char *end = text + strspn(text, "0123456789.");
    return ldv_read_decimal(text, end, value) ? end : NULL;
}

ldv_short ldv_short_printf(const char *format, ...)
{
    ldv_short out;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(out.s, sizeof out.s, format, arguments);
    va_end(arguments);
    return out;
}

char *ldv_put_integer(char *out, int64_t value)
{
    char digits[20];
    size_t count = 0;
    uint64_t rest = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    do {
        digits[count++] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);
    if (value < 0)
        *out++ = '-';
    while (count > 0)
        *out++ = digits[--count];
    return out;
}

ldv_short ldv_fixed(double value, int decimals)
{
    double size = fabs(value);
    if (!(size < 1e18))
        return ldv_short_printf("%.0f", value);
    decimals = decimals < 0 ? 0 : decimals > 17 ? 17 : decimals;
    int64_t unit = (int64_t)power_of_ten(decimals), whole = (int64_t)size;
    int64_t fraction = llround((size - (double)whole) * (double)unit);
    if (fraction == unit) {
        whole++;
        fraction = 0;
    }
    ldv_short out;
    char *at = out.s;
    if (value < 0 && (whole > 0 || fraction > 0))
        *at++ = '-';
    at = ldv_put_integer(at, whole);
    if (decimals > 0) {
        /* The leading 1 keeps the fraction's zeros, and then makes way for the point. */
        char *point = at;
        at = ldv_put_integer(at, unit + fraction);
        *point = '.';
    }
    *at = '\0';
    return out;
}

ldv_short ldv_trimmed(double value, int decimals)
{
    ldv_short out = ldv_fixed(value, decimals);
    char *point = strchr(out.s, '.');
    if (point) {
        char *last = point + strlen(point) - 1;
        while (*last == '0')
            last--;
        last[last == point ? 0 : 1] = '\0';
    }
    return out;
}

ldv_short ldv_grouped(int64_t value)
{
    char digits[24];
    const char *end = ldv_put_integer(digits, value);
    ldv_short out;
    char *to = out.s;
    for (const char *at = digits; at < end; at++) {
        *to++ = *at;
        if (*at != '-' && end - at > 1 && (end - at) % 3 == 1)
            *to++ = ',';
    }
    *to = '\0';
    return out;
}
