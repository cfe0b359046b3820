#include "base/units.h"

#include "base/memory.h"
#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    double size;
    const char *name;
    double from; /* the least magnitude for which it is used */
} step;

static const step byte_steps[] = {
    {1, " B", 0},
    {0x1p10, " KiB", 0x1p10},
    {0x1p20, " MiB", 0x1p20},
    {0x1p30, " GiB", 0x1p30},
    {0x1p40, " TiB", 0x1p40},
    {0x1p50, " PiB", 0x1p50},
    {0x1p60, " EiB", 0x1p60},
    {0, NULL, 0},
};
static const step second_steps[] = {
    {1e-6, " µs", 0},  {1e-3, " ms", 1e-3}, {1, " s", 1},
    {60, " min", 300}, {3600, " h", 18000}, {0, NULL, 0},
};
static const step count_steps[] = {
    {1, "", 0},       {1e3, " k", 1e4},   {1e6, " M", 1e6},
    {1e9, " G", 1e9}, {1e12, " T", 1e12}, {0, NULL, 0},
};
static const step percent_steps[] = {{0.01, "%", 0}, {0, NULL, 0}};
static const step plain_steps[] = {{1, "", 0}, {0, NULL, 0}};

ldv_unit ldv_unit_named(const char *raw)
{
    if (ldv_text_is_word(raw, "bytes"))
        return (ldv_unit){.kind = LDV_UNIT_BYTES};
    if (ldv_text_is_word(raw, "seconds"))
        return (ldv_unit){.kind = LDV_UNIT_SECONDS};
    ldv_unit unit = {LDV_UNIT_PLAIN, " "};
    ldv_printable(unit.suffix + 1, sizeof unit.suffix / 2 - 2, raw);
    return unit;
}

const char *ldv_unit_time_symbol(const ldv_unit *time)
{
    return time->kind == LDV_UNIT_SECONDS ? "s" : time->suffix[0] ? time->suffix + 1 : "era";
}

ldv_unit ldv_unit_product(const ldv_unit *value, const ldv_unit *time)
{
    ldv_unit unit = {.kind = value->kind};
    snprintf(unit.suffix, sizeof unit.suffix, "%.18s·%.18s", value->suffix,
             ldv_unit_time_symbol(time));
    return unit;
}

bool ldv_unit_equal(const ldv_unit *a, const ldv_unit *b)
{
    return a->kind == b->kind && strcmp(a->suffix, b->suffix) == 0;
}

static const step *const ladders[] = {
    [LDV_UNIT_BYTES] = byte_steps,      [LDV_UNIT_SECONDS] = second_steps,
    [LDV_UNIT_PERCENT] = percent_steps, [LDV_UNIT_COUNT] = count_steps,
    [LDV_UNIT_PLAIN] = plain_steps,
};

static ldv_multiple multiple_of(const ldv_unit *unit, const step *chosen)
{
    ldv_multiple multiple = {.size = chosen->size, .from = chosen->from};
    snprintf(multiple.name, sizeof multiple.name, "%s%s", chosen->name, unit->suffix);
    return multiple;
}

bool ldv_unit_get_multiple(const ldv_unit *unit, size_t number, ldv_multiple *multiple)
{
    const step *chosen = &ladders[unit->kind][number];
    if (chosen->name)
        *multiple = multiple_of(unit, chosen);
    return chosen->name != NULL;
}

ldv_multiple ldv_unit_multiple(const ldv_unit *unit, double magnitude)
{
    const step *chosen = ladders[unit->kind];
    if (magnitude == 0 && unit->kind == LDV_UNIT_SECONDS)
        magnitude = 1;
    while (chosen[1].name && magnitude >= chosen[1].from)
        chosen++;
    return multiple_of(unit, chosen);
}

static int three_digits(double value)
{
    return value >= 99.95 ? 0 : value >= 9.995 ? 1 : 2;
}

ldv_short ldv_quantity(double value, const ldv_unit *unit)
{
    ldv_multiple multiple = ldv_unit_multiple(unit, fabs(value));
    double shown = value / multiple.size;
    int decimals = three_digits(fabs(shown));
    bool aligned = unit->kind == LDV_UNIT_BYTES && multiple.size > 1;
    return ldv_short_printf("%s%s", (aligned ? ldv_fixed : ldv_trimmed)(shown, decimals).s,
                            multiple.name);
}

ldv_short ldv_percent(double share)
{
    double percent = share * 100;
    if (percent > 0 && percent < 0.05)
        return (ldv_short){"<0.1%"};
    if (percent > 99.95 && percent < 100 - 1e-9)
        return (ldv_short){">99.9%"};
    bool fine = (percent > 0 && percent < 9.95) || (percent > 99 && percent <= 99.95);
    return ldv_short_printf("%s%%", ldv_fixed(percent, fine).s);
}

ldv_short ldv_change(double before, double after)
{
    if (before == after)
        return (ldv_short){"no change"};
    if (before == 0)
        return (ldv_short){"new"};
    if (after >= before * 10)
        return ldv_short_printf("×%s", ldv_fixed(after / before, 0).s);
    ldv_short size = ldv_percent(fabs(after - before) / before);
    return ldv_short_printf("%s%s", after > before ? "+" : "−",
                            size.s[0] == '<'   ? "0.0%"
                            : size.s[0] == '>' ? size.s + 1
                                               : size.s);
}

ldv_short ldv_comparison(double before, double after)
{
    if (before == after)
        return (ldv_short){"unchanged"};
    if (before == 0 || after == 0)
        return ldv_short_printf("%s", after == 0 ? "gone" : "new");
    const char *direction = after < before ? "smaller" : "larger";
    double ratio = fmax(before, after) / fmin(before, after);
    if (ratio >= 2)
        return ldv_short_printf("%s× %s", ldv_trimmed(ratio, ratio < 10).s, direction);
    return ldv_short_printf("%s %s", ldv_percent(fabs(after - before) / before).s, direction);
}

bool ldv_parse_size(const char *text, int64_t *bytes)
{
    uint64_t exact;
    if (ldv_read_unsigned(text, text + strlen(text), &exact) && exact <= INT64_MAX) {
        *bytes = (int64_t)exact;
        return true;
    }
    double value;
    const char *unit = ldv_parse_number(text, &value);
    if (!unit)
        return false;
    unit += strspn(unit, " ");
    static const char prefixes[] = "kmgt";
    const char *prefix = *unit ? strchr(prefixes, *unit | 0x20) : NULL;
    unit += prefix != NULL;
    bool decimal = ldv_text_is_word(unit, "b");
    if (*unit && !decimal &&
        !(prefix && (ldv_text_is_word(unit, "ib") || ldv_text_is_word(unit, "i"))))
        return false;
    if (prefix)
        value *= pow(decimal ? 1000 : 1024, (double)(prefix - prefixes + 1));
    if (value >= 0x1p63)
        return false;
    *bytes = (int64_t)(value + 1e-3); /* 4.35MB must not come out a byte short */
    return true;
}

bool ldv_parse_time(const char *text, double *seconds)
{
    static const struct {
        const char *name;
        double times, over;
    } units[] = {{"", 1, 1},     {"s", 1, 1},  {"ms", 1, 1e3}, {"us", 1, 1e6},
                 {"µs", 1, 1e6}, {"m", 60, 1}, {"min", 60, 1}, {"h", 3600, 1}};
    const char *unit = ldv_parse_number(text, seconds);
    for (size_t i = 0; unit && i < LDV_COUNT(units); i++) {
        if (strcmp(unit + strspn(unit, " "), units[i].name) == 0) {
            *seconds = *seconds * units[i].times / units[i].over;
            return true;
        }
    }
    return false;
}
