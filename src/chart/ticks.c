#include "chart/ticks.h"

#include <math.h>

#define SLACK 1e-9

ldv_ticks ldv_ticks_choose(const ldv_unit *unit, double low, double high, double intervals,
                           bool whole)
{
    double magnitude = fmax(fabs(low), fabs(high));
    ldv_ticks ticks = {.multiple = ldv_unit_multiple(unit, magnitude)};
    /* Steps that are finer than a double can tell apart would repeat labels. */
    double least = fmax((high - low) / fmax(intervals, 1), magnitude * 1e-12);
    least = fmax(fmax(least, whole ? 1 : 0) / ticks.multiple.size, 1e-12);
    double exponent = floor(log10(least) + SLACK), power = pow(10, exponent);
    double lead = least / power - SLACK;
    ticks.step = (lead <= 1 ? 1 : lead <= 2 ? 2 : lead <= 5 ? 5 : 10) * power * ticks.multiple.size;
    ticks.decimals = (int)fmax(-exponent, 0);
    return ticks;
}

int64_t ldv_ticks_first(const ldv_ticks *ticks, double low)
{
    return (int64_t)ceil(low / ticks->step - SLACK);
}

int64_t ldv_ticks_last(const ldv_ticks *ticks, double high)
{
    return (int64_t)floor(high / ticks->step + SLACK);
}

ldv_short ldv_ticks_label(const ldv_ticks *ticks, int64_t number)
{
    if (number == 0)
        return (ldv_short){"0"};
    double value = fabs((double)number) * (ticks->step / ticks->multiple.size);
    return ldv_short_printf("%s%s%s", number < 0 ? "−" : "", ldv_trimmed(value, ticks->decimals).s,
                            ticks->multiple.name);
}
