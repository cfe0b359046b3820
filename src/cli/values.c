#include "cli/values.h"

#include "cli/messages.h"

#include <limits.h>
#include <math.h>
#include <string.h>

#define SIZE_FORMS "a size such as 64MiB, 64MB, 1.5G or 4096"

static void *field(settings *s, const option_row *o)
{
    return (char *)s + o->target;
}

static status require(bool valid, const option_row *o, const char *value, const char *wanted)
{
    return valid ? STATUS_DONE
                 : say_usage(NULL, "--%s takes %s, not \"%s\"", o->name, wanted, value);
}

status set_switch(settings *s, const option_row *o, char *value)
{
    (void)value;
    *(bool *)field(s, o) = true;
    return STATUS_DONE;
}

status set_text(settings *s, const option_row *o, char *value)
{
    *(const char **)field(s, o) = value;
    return STATUS_DONE;
}

status set_path(settings *s, const option_row *o, char *value)
{
    set_text(s, o, value);
    return require(*value, o, value, "a path");
}

/* Returns what follows a whole number, or NULL. */
static const char *read_whole(const char *text, int *number)
{
    double value;
    const char *rest = ldv_parse_number(text, &value);
    if (!rest || value != floor(value))
        return NULL;
    *number = (int)fmin(value, INT_MAX);
    return rest;
}

status set_count(settings *s, const option_row *o, char *value)
{
    int number = 0;
    const char *rest = read_whole(value, &number);
    *(size_t *)field(s, o) = (size_t)number;
    return require(rest && !*rest, o, value, "a whole number");
}

status set_factor(settings *s, const option_row *o, char *value)
{
    double *factor = field(s, o);
    const char *rest = ldv_parse_number(value, factor);
    return require(rest && !*rest && *factor > 0, o, value, "a number over 0");
}

status set_bytes(settings *s, const option_row *o, char *value)
{
    int64_t *bytes = field(s, o);
    return require(ldv_parse_size(value, bytes) && *bytes > 0, o, value, SIZE_FORMS);
}

status set_size(settings *s, const option_row *o, char *value)
{
    ldv_style *style = &s->style;
    const char *rest = read_whole(value, &style->width);
    rest = rest && (*rest == 'x' || *rest == 'X') ? read_whole(rest + 1, &style->height) : NULL;
    return require(rest && !*rest && style->width > 0 && style->height > 0, o, value,
                   "a width and a height, such as 1200x800");
}

/* Prints a usage error if there is no such choice. */
static const choice *choose(const option_row *o, const char *text, size_t length)
{
    const choice *chosen = find_choice(o->choices, text, length);
    if (!chosen) {
        char what[48];
        snprintf(what, sizeof what, "value for --%s", o->name);
        refuse_choice(o->choices, FOR_ALL, text, length, what);
    }
    return chosen;
}

status set_choice(settings *s, const option_row *o, char *value)
{
    const choice *chosen = choose(o, value, strlen(value));
    if (!chosen)
        return STATUS_USAGE;
    *(unsigned *)field(s, o) = chosen->value;
    return STATUS_DONE;
}

/* Hands each choice of a list such as "svg,png" to `add`. */
static status read_list(settings *s, const option_row *o, const char *list,
                        void (*add)(settings *s, unsigned value))
{
    do {
        list += strspn(list, " ");
        size_t length = strcspn(list, ", ");
        const choice *chosen = choose(o, list, length);
        if (!chosen)
            return STATUS_USAGE;
        add(s, chosen->value);
        list += length;
    } while (*list++);
    return STATUS_DONE;
}

static void add_format(settings *s, unsigned format)
{
    for (size_t i = 0; i < s->format_count; i++)
        if (s->formats[i] == format)
            return;
    s->formats[s->format_count++] = format;
}

status set_formats(settings *s, const option_row *o, char *value)
{
    return read_list(s, o, value, add_format);
}

static void add_states(settings *s, unsigned states)
{
    s->query.only |= states;
}

status set_only(settings *s, const option_row *o, char *value)
{
    if (s->query.by == LDV_BY_STATE)
        s->query.by = LDV_BY_OWNER;
    s->query.only = 0;
    s->states_are_chosen = true;
    return read_list(s, o, value, add_states);
}

static bool read_percent(const char *text, double *percent)
{
    const char *rest = ldv_parse_number(text, percent);
    return rest && strcmp(rest + strspn(rest, " "), "%") == 0;
}

static status read_limit(ldv_budget *budget, const option_row *o, const char *limit)
{
    budget->is_percent = read_percent(limit, &budget->percent);
    if (budget->kind == LDV_BUDGET_GROWTH)
        return require(budget->is_percent, o, limit, "a percentage, such as 10%");
    if (budget->kind == LDV_BUDGET_PEAK)
        return require(ldv_parse_size(limit, &budget->bytes), o, limit, SIZE_FORMS);
    return require(budget->is_percent || ldv_parse_size(limit, &budget->bytes), o, limit,
                   "a percentage, or " SIZE_FORMS);
}

/* A pattern that is not valid is a usage error, whatever the profiles turn out to be. */
static status read_pattern(ldv_budget *budget, const char *pattern)
{
    ldv_error error;
    budget->pattern = pattern;
    return ldv_budget_is_valid(budget, &error) ? STATUS_DONE : say_error(stderr, NULL, &error);
}

static status read_band_budget(ldv_budget *budget, const option_row *o, char *value)
{
    char *equals = strrchr(value, '=');
    if (!equals || equals == value)
        return require(false, o, value, "a pattern and a limit, such as 'Data.Map=8MiB'");
    *equals = '\0';
    status result = read_pattern(budget, value);
    return result == STATUS_DONE ? read_limit(budget, o, equals + 1) : result;
}

status add_budget(settings *s, const option_row *o, char *value)
{
    ldv_budget *budget = &s->budgets[s->budget_count++];
    *budget = (ldv_budget){.kind = (ldv_budget_kind)o->target};
    return budget->kind == LDV_BUDGET_BAND       ? read_band_budget(budget, o, value)
           : budget->kind == LDV_BUDGET_FINDINGS ? read_pattern(budget, value)
                                                 : read_limit(budget, o, value);
}

status set_bands(settings *s, const option_row *o, char *value)
{
    s->style.every_band = true;
    return set_count(s, o, value);
}

status set_theme(settings *s, const option_row *o, char *value)
{
    s->style.keeps_theme = true;
    return set_choice(s, o, value);
}

status add_group(settings *s, const option_row *o, char *value)
{
    char *equals = strchr(value, '=');
    if (!equals || equals == value || !equals[1])
        return require(false, o, value, "a name and a pattern, such as 'Maps=^Data.Map'");
    *equals = '\0';
    s->groups[s->query.group_count++] = (ldv_group){value, equals + 1};
    s->query.groups = s->groups;
    return STATUS_DONE;
}

status add_binary(settings *s, const option_row *o, char *value)
{
    if (!*value || s->binary_count == sizeof s->binaries / sizeof *s->binaries)
        return say_usage(NULL, "--%s takes the path of the program, once or, for diff, twice",
                         o->name);
    s->binaries[s->binary_count++] = value;
    return STATUS_DONE;
}
