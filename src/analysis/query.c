#include "analysis/query.h"

#include "base/error.h"

#include <math.h>
#include <string.h>

ldv_query ldv_query_default(void)
{
    return (ldv_query){.only = LDV_VOID_AND_DRAG, .bands = 12};
}

bool ldv_match_bands(const char *text, const ldv_series *series, bool by_location, bool *matched,
                     ldv_error *error)
{
    ldv_pattern pattern;
    if (!ldv_pattern_compile(&pattern, text, error))
        return false;
    for (size_t band = 0; band < series->bands.count; band++)
        matched[band] = ldv_label_matches(&series->bands.items[band], &pattern, by_location);
    return ldv_pattern_finish(&pattern, error);
}

static bool refuse(ldv_error *error, const char *field, const char *message)
{
    ldv_fail(error, LDV_ERROR_ARGUMENT, NULL, "%s", message);
    return ldv_in_field(error, field);
}

static bool check_grouping(const ldv_query *query, const ldv_view_info *view, ldv_error *error)
{
    const ldv_grouping_info *grouping = ldv_grouping_get(query->by);
    const char *field = grouping                 ? "by"
                        : query->depth > 0       ? "depth"
                        : query->group_count > 0 ? "group"
                                                 : NULL;
    if (field && !view->source->grouped)
        return refuse(error, field,
                      "a grouping does not apply to this view, whose bands are counters");
    if (grouping && query->depth > 0 && !grouping->has_depth)
        return refuse(error, "depth", "a depth applies only to cost-centre stacks and to modules");
    if (grouping && view->source->reading == LDV_AREAS && !ldv_states_are_waste(query->only))
        return refuse(error, "only", "the waste view shows only void and drag");
    for (size_t i = 0; i < query->group_count; i++) {
        if (!query->groups || !query->groups[i].name || !*query->groups[i].name ||
            !query->groups[i].pattern)
            return refuse(error, "group", "a group needs a name and a pattern");
        if (!ldv_pattern_is_valid(query->groups[i].pattern, error))
            return false;
    }
    return true;
}

bool ldv_parse_query_time(const char *text, ldv_query_time *time)
{
    time->from_end = text && *text == '-';
    return text && ldv_parse_time(text + time->from_end, &time->offset);
}

/* Where only one bound counts from the end, their order depends on the length of the run. */
static bool is_backwards(const ldv_query *query)
{
    ldv_query_time from, to;
    return ldv_parse_query_time(query->from, &from) && ldv_parse_query_time(query->to, &to) &&
           from.from_end == to.from_end &&
           (from.from_end ? from.offset < to.offset : from.offset > to.offset);
}

bool ldv_query_is_valid(const ldv_query *query, ldv_error *error)
{
    const ldv_view_info *view = ldv_view_get(query->view);
    bool grouped = query->by != LDV_BY_STATE;
    if (!view || (grouped && !ldv_grouping_get(query->by)) || query->sort > LDV_SORT_NAME ||
        query->only == 0 || (query->only & ~(unsigned)LDV_ALL_STATES))
        return ldv_fail(error, LDV_ERROR_ARGUMENT, "Start from ldv_query_default().",
                        "the query has a value that is out of range");
    if (!check_grouping(query, view, error))
        return false;
    if (query->at && !view->drawing->is_tree)
        return refuse(error, "at", "a moment applies only to the flame view");
    if (is_backwards(query)) {
        ldv_fail(error, LDV_ERROR_ARGUMENT, NULL, "the window's start, %s, is after its end, %s",
                 query->from, query->to);
        return ldv_in_field(error, "from");
    }
    return ldv_pattern_is_valid(query->include, error) &&
           ldv_pattern_is_valid(query->exclude, error) &&
           ldv_pattern_is_valid(query->markers, error);
}

ldv_question ldv_question_of(const ldv_query *query)
{
    return (ldv_question){
        .source = ldv_view_get(query->view)->source,
        .grouping = {ldv_grouping_get(query->by), query->depth, query->groups, query->group_count},
        .shows_arguments = query->show_arguments,
        .selection = {.states = query->only,
                      .from = query->from,
                      .to = query->to,
                      .at = query->at,
                      .markers = query->markers,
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

static bool same_groups(const ldv_grouping_rule *a, const ldv_grouping_rule *b)
{
    bool same = a->group_count == b->group_count;
    for (size_t i = 0; same && i < a->group_count; i++)
        same = same_text(a->groups[i].name, b->groups[i].name) &&
               same_text(a->groups[i].pattern, b->groups[i].pattern);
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
        {"by", a->grouping.by == b->grouping.by},
        {"depth", a->grouping.depth == b->grouping.depth},
        {"group", same_groups(&a->grouping, &b->grouping)},
        {"at", same_text(x->at, y->at)},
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

/* It is rounded to the nanosecond, since 0.3 - 0.1 would otherwise miss a census at 0.2. */
static double before_end(double end, double offset)
{
    return offset > 0 ? round((end - offset) * 1e9) / 1e9 : end;
}

bool ldv_resolve_time(const char *text, const ldv_time_axis *axis, double after, double *time,
                      ldv_error *error)
{
    const ldv_profile *profile = axis->profile;
    ldv_query_time given;
    if (!text)
        return true;
    if (ldv_parse_query_time(text, &given)) {
        *time = given.from_end ? before_end(axis->end, given.offset) : given.offset;
        return true;
    }
    if (axis->by_era)
        return ldv_fail(error, LDV_ERROR_NO_DATA, "Give the number of an era instead.",
                        "this profile has no census times, so a marker cannot bound it");
    for (size_t i = 0; i < profile->info.marker_count; i++) {
        const ldv_marker *marker = &profile->info.markers[i];
        if (marker->time > after && strcmp(marker->text, text) == 0) {
            *time = marker->time;
            return true;
        }
    }
    return ldv_fail(error, LDV_ERROR_NO_DATA,
                    !profile->is_eventlog
                        ? "Give a time such as 0.5 or 200ms. Only an eventlog has named markers."
                        : "The JSON summary lists the markers.",
                    "\"%s\" is neither a time nor a marker%s", text,
                    isfinite(after) ? " after the start of the window" : "");
}

bool ldv_selection_interval(const ldv_selection *selection, const ldv_time_axis *axis,
                            ldv_interval *interval, ldv_error *error)
{
    *interval = (ldv_interval){-INFINITY, INFINITY};
    if (!ldv_resolve_time(selection->from, axis, -INFINITY, &interval->from, error))
        return ldv_in_field(error, "from");
    return ldv_resolve_time(selection->to, axis, interval->from, &interval->to, error) ||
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
