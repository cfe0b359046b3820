/* Round ticks, in the unit that is shown. */
#ifndef LDV_CHART_TICKS_H
#define LDV_CHART_TICKS_H

#include "base/units.h"

/* A tick stands at every multiple of `step`. */
typedef struct {
    double step;
    ldv_multiple multiple;
    int decimals;
} ldv_ticks;

/* Puts no more than `intervals` steps between `low` and `high`. With `whole`, none is under 1. */
ldv_ticks ldv_ticks_choose(const ldv_unit *unit, double low, double high, double intervals,
                           bool whole);

/* The numbers of the first and the last tick within a range. */
int64_t ldv_ticks_first(const ldv_ticks *ticks, double low);
int64_t ldv_ticks_last(const ldv_ticks *ticks, double high);

ldv_short ldv_ticks_label(const ldv_ticks *ticks, int64_t number);

#endif
