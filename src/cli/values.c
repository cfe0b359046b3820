/* The values of options. */
#include "cli/options.h"

#include "cli/messages.h"
#include "cli/words.h"

#include <limits.h>
#include <math.h>
#include <string.h>

#define SIZE_FORMS "a size such as 64MiB, 64MB, 1.5G or 4096"

static bool refuse(option_id id, const char *value, const char *wanted)
{
    say_usage(NULL, "--%s takes %s, not \"%s\"", options[id].name, wanted, value);
    return false;
}

static int choose(option_id id, const char *value, size_t length)
{
    char what[48];
    snprintf(what, sizeof what, "value for --%s", options[id].name);
    return choose_word(id == OPTION_FORMAT ? FORMATS : options[id].value, value, length, what);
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

static bool set_count(option_id id, const char *value, size_t *count)
{
    int number;
    const char *rest = read_whole(value, &number);
    if (!rest || *rest)
        return refuse(id, value, "a whole number");
    *count = (size_t)number;
    return true;
}

static bool set_size(ldv_style *style, const char *value)
{
    const char *rest = read_whole(value, &style->width);
    rest = rest && (*rest == 'x' || *rest == 'X') ? read_whole(rest + 1, &style->height) : NULL;
    return (rest && !*rest && style->width > 0 && style->height > 0) ||
           refuse(OPTION_SIZE, value, "a width and a height, such as 1200x800");
}

static bool set_list(settings *s, option_id id, const char *value)
{
    unsigned seen = 0;
    if (id == OPTION_FORMAT)
        s->format_count = 0;
    do {
        value += strspn(value, " ");
        int index = choose(id, value, strcspn(value, ", "));
        if (index < 0)
            return false;
        if (id == OPTION_FORMAT && !(seen & 1U << index))
            s->formats[s->format_count++] = (ldv_format)index;
        seen |= 1U << index;
        value += strcspn(value, ", ");
    } while (*value++);
    if (id == OPTION_ONLY)
        s->query.only = (ldv_waste_kinds)seen;
    return true;
}

static bool set_choice(settings *s, option_id id, const char *value)
{
    int index = choose(id, value, strlen(value));
    if (id == OPTION_VIEW)
        s->query.view = (ldv_view)index;
    else if (id == OPTION_BY)
        s->query.by = (ldv_identity)(LDV_BY_COST_CENTRE + index);
    else if (id == OPTION_SORT)
        s->query.sort = (ldv_sort)index;
    else
        s->style.theme = (ldv_theme)index;
    return index >= 0;
}

static bool read_percent(const char *text, double *percent)
{
    const char *rest = ldv_parse_number(text, percent);
    return rest && strcmp(rest + strspn(rest, " "), "%") == 0;
}

/* A pattern that is not valid is a usage error, whatever the profiles turn out to be. */
static bool check_pattern(const char *pattern)
{
    ldv_query query = ldv_query_default();
    ldv_error error;
    query.include = pattern;
    if (ldv_query_is_valid(&query, &error))
        return true;
    say_error(stderr, NULL, &error);
    return false;
}

static bool add_budget(settings *s, option_id id, ldv_budget_kind kind, char *value)
{
    ldv_budget *budget = &s->budgets[s->budget_count++];
    *budget = (ldv_budget){.kind = kind};
    if (kind == LDV_BUDGET_BAND) {
        char *equals = strrchr(value, '=');
        if (!equals || equals == value)
            return refuse(id, value, "a pattern and a limit, such as 'Data.Map=8MiB'");
        *equals = '\0';
        budget->pattern = value;
        value = equals + 1;
        if (!check_pattern(budget->pattern))
            return false;
    }
    budget->is_percent = read_percent(value, &budget->percent);
    if (kind == LDV_BUDGET_GROWTH)
        return budget->is_percent || refuse(id, value, "a percentage, such as 10%");
    if (kind == LDV_BUDGET_PEAK)
        return ldv_parse_size(value, &budget->bytes) || refuse(id, value, SIZE_FORMS);
    return budget->is_percent || ldv_parse_size(value, &budget->bytes) ||
           refuse(id, value, "a percentage, or " SIZE_FORMS);
}

static bool set_path(option_id id, const char *value, const char **path)
{
    *path = value;
    return *value || refuse(id, value, "a path");
}

static bool set_scale(ldv_style *style, const char *value)
{
    const char *rest = ldv_parse_number(value, &style->scale);
    return (rest && !*rest && style->scale > 0) || refuse(OPTION_SCALE, value, "a number over 0");
}

bool set_option(settings *s, option_id id, char *value)
{
    bool *const switches[OPTION_COUNT] = {
        [OPTION_SHARED_SCALE] = &s->shared_scale,
        [OPTION_REVERSE] = &s->query.reverse,
        [OPTION_NO_MARKERS] = &s->style.no_markers,
        [OPTION_LENIENT] = &s->lenient,
        [OPTION_QUIET] = &s->quiet,
        [OPTION_HELP] = &s->help,
        [OPTION_VERSION] = &s->version,
    };
    const char **const texts[OPTION_COUNT] = {
        [OPTION_INCLUDE] = &s->query.include, [OPTION_EXCLUDE] = &s->query.exclude,
        [OPTION_FROM] = &s->query.from,       [OPTION_TO] = &s->query.to,
        [OPTION_TITLE] = &s->style.title,
    };
    switch (id) {
    case OPTION_OUTPUT:
        return set_path(id, value, &s->output);
    case OPTION_OUT_DIR:
        return set_path(id, value, &s->out_dir);
    case OPTION_BASELINE:
        return set_path(id, value, &s->baseline);
    case OPTION_FORMAT:
    case OPTION_ONLY:
        return set_list(s, id, value);
    case OPTION_JOBS:
        return set_count(id, value, &s->threads);
    case OPTION_BANDS:
        return set_count(id, value, &s->query.bands);
    case OPTION_VIEW:
    case OPTION_BY:
    case OPTION_SORT:
    case OPTION_THEME:
        return set_choice(s, id, value);
    case OPTION_SIZE:
        return set_size(&s->style, value);
    case OPTION_SCALE:
        return set_scale(&s->style, value);
    case OPTION_Y_MAX:
        return (ldv_parse_size(value, &s->style.y_max) && s->style.y_max > 0) ||
               refuse(id, value, SIZE_FORMS);
    case OPTION_MAX_PEAK:
    case OPTION_MAX_WASTE:
    case OPTION_MAX_VOID:
    case OPTION_MAX_DRAG:
    case OPTION_MAX_BAND:
        return add_budget(s, id, (ldv_budget_kind)(id - OPTION_MAX_PEAK), value);
    case OPTION_MAX_GROWTH:
        return add_budget(s, id, LDV_BUDGET_GROWTH, value);
    default:
        if (switches[id])
            *switches[id] = true;
        else if (texts[id])
            *texts[id] = value;
        return true;
    }
}
