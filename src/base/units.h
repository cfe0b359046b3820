/* Quantities as people read and type them. */
#ifndef LDV_BASE_UNITS_H
#define LDV_BASE_UNITS_H

#include "base/number.h"

typedef enum {
    LDV_UNIT_BYTES,
    LDV_UNIT_SECONDS,
    LDV_UNIT_PERCENT, /* of values from 0 to 1 */
    LDV_UNIT_COUNT,   /* 1.2 k, 3 M */
    LDV_UNIT_PLAIN,
} ldv_unit_kind;

typedef struct {
    ldv_unit_kind kind;
    char suffix[40]; /* printable; follows the prefix: "·s" in "MiB·s", or " cells" */
} ldv_unit;

/* The multiple of a unit that suits a magnitude: 1048576 and " MiB". */
typedef struct {
    double size;
    char name[48];
    double from; /* the least magnitude for which it is used */
} ldv_multiple;

/* A unit that a profile's header names. */
ldv_unit ldv_unit_named(const char *raw);

/* "s", "era", or what the header names. */
const char *ldv_unit_time_symbol(const ldv_unit *time);

/* The unit of an area: value times time. */
ldv_unit ldv_unit_product(const ldv_unit *value, const ldv_unit *time);

bool ldv_unit_equal(const ldv_unit *a, const ldv_unit *b);
ldv_multiple ldv_unit_multiple(const ldv_unit *unit, double magnitude);

/* Each multiple in turn, from number 0, the smallest. False for the number after the last. */
bool ldv_unit_get_multiple(const ldv_unit *unit, size_t number, ldv_multiple *multiple);

/* Three significant digits: "18.5 MiB", "47 ms". */
ldv_short ldv_quantity(double value, const ldv_unit *unit);

/* "83%", "0.4%", "<0.1%": never 0% or 100% unless it is. */
ldv_short ldv_percent(double share);

/* "+12%", "−93%", "no change", or "new" from nothing. */
ldv_short ldv_change(double before, double after);

/* "14× smaller", "12% larger" or "unchanged". */
ldv_short ldv_comparison(double before, double after);

/* Reads "0.5", "0.5s", "200ms", "30us" or "2min" as seconds. */
bool ldv_parse_time(const char *text, double *seconds);

#endif
