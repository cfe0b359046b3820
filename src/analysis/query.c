#include "analysis/query.h"

#include "base/error.h"
#include "base/text.h"

#include <math.h>
#include <regex.h>
#include <string.h>

ldv_query ldv_query_default(void)
{
    return (ldv_query){.only = LDV_VOID_AND_DRAG, .bands = 12};
}

bool ldv_match_bands(const char *pattern, const ldv_figures *figures, bool *matched,
                     ldv_error *error)
{
    regex_t regex;
    int status = regcomp(&regex, pattern, REG_EXTENDED | REG_NOSUB);
    if (status != 0) {
        char reason[128];
        regerror(status, &regex, reason, sizeof reason);
        return ldv_fail(error, LDV_ERROR_ARGUMENT,
                        "Patterns are POSIX extended regular expressions: put \\ before ( [ * + ?.",
                        "the pattern \"%s\" is not valid: %s", pattern, reason);
    }
    for (size_t band = 0; figures && band < figures->band_count; band++) {
        const char *name = figures->bands[band].name, *bare = ldv_text_without_id(name);
        matched[band] = regexec(&regex, bare, 0, NULL, 0) == 0 ||
                        (bare != name && regexec(&regex, name, 0, NULL, 0) == 0);
    }
    regfree(&regex);
    return true;
}

bool ldv_query_is_valid(const ldv_query *query, ldv_error *error)
{
    if (query->view > LDV_VIEW_SPARKS || query->by > LDV_BY_DESCRIPTION ||
        query->sort > LDV_SORT_NAME || query->only < LDV_ONLY_VOID ||
        query->only > LDV_VOID_AND_DRAG)
        return ldv_fail(error, LDV_ERROR_ARGUMENT, "Start from ldv_query_default().",
                        "the query has a value that is out of range");
    if (query->by != LDV_BY_STATE && query->view > LDV_VIEW_WASTE)
        return ldv_fail(error, LDV_ERROR_ARGUMENT, NULL,
                        "--by does not apply to the memory and sparks views");
    double from, to;
    if (query->from && query->to && ldv_parse_time(query->from, &from) &&
        ldv_parse_time(query->to, &to) && from > to)
        return ldv_fail(error, LDV_ERROR_ARGUMENT, NULL, "--from %s is after --to %s", query->from,
                        query->to);
    return (!query->include || ldv_match_bands(query->include, NULL, NULL, error)) &&
           (!query->exclude || ldv_match_bands(query->exclude, NULL, NULL, error));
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
                        : "`ldvplot summary --format json` lists the markers.",
                    "\"%s\" is neither a time nor a marker%s", text,
                    isfinite(after) ? " after the start of the window" : "");
}

bool ldv_query_interval(const ldv_query *query, const ldv_profile *profile, bool by_era,
                        ldv_interval *interval, ldv_error *error)
{
    *interval = (ldv_interval){-INFINITY, INFINITY};
    return resolve(query->from, profile, by_era, -INFINITY, &interval->from, error) &&
           resolve(query->to, profile, by_era, interval->from, &interval->to, error);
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
