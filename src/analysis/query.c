#include "analysis/query.h"

#include "base/error.h"

#include <errno.h>
#include <math.h>
#include <regex.h>
#include <string.h>

ldv_query ldv_query_default(void)
{
    return (ldv_query){.only = LDV_VOID_AND_DRAG, .bands = 12};
}

bool ldv_match_bands(const char *pattern, const ldv_series *series, bool *matched, ldv_error *error)
{
    regex_t regex;
    errno = 0;
    int status = regcomp(&regex, pattern, REG_EXTENDED | REG_NOSUB);
    if (status == REG_ESPACE || (status != 0 && errno == ENOMEM))
        return ldv_fail_memory(error);
    if (status != 0) {
        char reason[128];
        regerror(status, &regex, reason, sizeof reason);
        return ldv_fail(error, LDV_ERROR_ARGUMENT,
                        "Patterns are POSIX extended regular expressions: put \\ before ( [ * + ?.",
                        "the pattern \"%s\" is not valid: %s", pattern, reason);
    }
    for (size_t band = 0; series && band < series->bands.count; band++) {
        const ldv_label *label = &series->bands.items[band];
        matched[band] =
            regexec(&regex, label->bare, 0, NULL, 0) == 0 ||
            (label->bare != label->name && regexec(&regex, label->name, 0, NULL, 0) == 0);
    }
    /* glibc reports a failed allocation as no match, and only errno tells. */
    bool starved = errno == ENOMEM;
    regfree(&regex);
    return !starved || ldv_fail_memory(error);
}

bool ldv_query_is_valid(const ldv_query *query, ldv_error *error)
{
    const ldv_view_info *view = ldv_view_get(query->view);
    bool grouped = query->by != LDV_BY_STATE;
    if (!view || (grouped && !ldv_grouping_get(query->by)) || query->sort > LDV_SORT_NAME ||
        query->only == 0 || (query->only & ~(unsigned)LDV_ALL_STATES))
        return ldv_fail(error, LDV_ERROR_ARGUMENT, "Start from ldv_query_default().",
                        "the query has a value that is out of range");
    if (grouped && !view->source->grouped) {
        ldv_fail(error, LDV_ERROR_ARGUMENT, NULL, "a grouping does not apply to the %s view",
                 view->name);
        return ldv_in_field(error, "by");
    }
    if (grouped && view->source->reading == LDV_AREAS && !ldv_states_are_waste(query->only)) {
        ldv_fail(error, LDV_ERROR_ARGUMENT, NULL, "the %s view shows only void and drag",
                 view->name);
        return ldv_in_field(error, "only");
    }
    double from, to;
    if (query->from && query->to && ldv_parse_time(query->from, &from) &&
        ldv_parse_time(query->to, &to) && from > to) {
        ldv_fail(error, LDV_ERROR_ARGUMENT, NULL, "the window's start, %s, is after its end, %s",
                 query->from, query->to);
        return ldv_in_field(error, "from");
    }
    return (!query->include || ldv_match_bands(query->include, NULL, NULL, error)) &&
           (!query->exclude || ldv_match_bands(query->exclude, NULL, NULL, error));
}

ldv_question ldv_question_of(const ldv_query *query)
{
    return (ldv_question){
        .source = ldv_view_get(query->view)->source,
        .grouping = ldv_grouping_get(query->by),
        .shows_arguments = query->show_arguments,
        .selection = {.states = query->only,
                      .from = query->from,
                      .to = query->to,
                      .include = query->include,
                      .exclude = query->exclude,
                      .bands = query->bands,
                      .sort = query->sort,
                      .reverse = query->reverse,
                      .order = query->order,
                      .order_count = query->order ? query->order_count : 0},
    };
}

static bool same_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static bool same_order(const ldv_selection *a, const ldv_selection *b)
{
    bool same = !a->order == !b->order && a->order_count == b->order_count;
    for (size_t i = 0; same && a->order && i < a->order_count; i++)
        same = same_text(a->order[i], b->order[i]);
    return same;
}

const char *ldv_question_difference(const ldv_question *a, const ldv_question *b)
{
    const ldv_selection *x = &a->selection, *y = &b->selection;
    const struct {
        const char *field;
        bool same;
    } fields[] = {
        {"view", a->source == b->source},
        {"by", a->grouping == b->grouping},
        {"only", x->states == y->states},
        {"from", same_text(x->from, y->from)},
        {"to", same_text(x->to, y->to)},
        {"include", same_text(x->include, y->include)},
        {"exclude", same_text(x->exclude, y->exclude)},
        {"bands", x->bands == y->bands},
        {"sort", x->sort == y->sort},
        {"reverse", x->reverse == y->reverse},
        {"order", same_order(x, y)},
    };
    for (size_t i = 0; i < LDV_COUNT(fields); i++)
        if (!fields[i].same)
            return fields[i].field;
    return NULL;
}

/* A time, or that of the first marker with this text that comes after `after`. */
static bool resolve(const char *text, const ldv_profile *profile, bool by_era, double after,
                    double *time, ldv_error *error)
{
    if (!text || ldv_parse_time(text, time))
        return true;
    if (by_era)
        return ldv_fail(error, LDV_ERROR_NO_DATA, "Give the number of an era instead.",
                        "this eventlog has no census times, so a marker cannot bound it");
    for (size_t i = 0; i < profile->info.marker_count; i++) {
        const ldv_marker *marker = &profile->info.markers[i];
        if (marker->time > after && strcmp(marker->text, text) == 0) {
            *time = marker->time;
            return true;
        }
    }
    return ldv_fail(error, LDV_ERROR_NO_DATA,
                    profile->info.clock == LDV_CLOCK_MUTATOR
                        ? "Give a time such as 0.5 or 200ms. Only an eventlog has named markers."
                        : "The JSON summary lists the markers.",
                    "\"%s\" is neither a time nor a marker%s", text,
                    isfinite(after) ? " after the start of the window" : "");
}

bool ldv_selection_interval(const ldv_selection *selection, const ldv_profile *profile, bool by_era,
                            ldv_interval *interval, ldv_error *error)
{
    *interval = (ldv_interval){-INFINITY, INFINITY};
    if (!resolve(selection->from, profile, by_era, -INFINITY, &interval->from, error))
        return ldv_in_field(error, "from");
    return resolve(selection->to, profile, by_era, interval->from, &interval->to, error) ||
           ldv_in_field(error, "to");
}

ldv_window ldv_window_of(const ldv_series *series, ldv_interval interval)
{
    ldv_window window = {0, series->times.count};
    while (window.first < window.end && series->times.items[window.first] < interval.from)
        window.first++;
    while (window.end > window.first && series->times.items[window.end - 1] > interval.to)
        window.end--;
    return window.first < window.end ? window : (ldv_window){0};
}
