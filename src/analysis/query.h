/* A query as the library has it: a source, a grouping and a selection. */
#ifndef LDV_ANALYSIS_QUERY_H
#define LDV_ANALYSIS_QUERY_H

#include "analysis/views.h"
#include "core/grouping.h"

/* Which part of the source is wanted. The fields are those of ldv_query. */
typedef struct {
    ldv_state_set states;
    const char *from, *to, *at, *markers;
    const char *include, *exclude;
    size_t bands;
    ldv_sort sort;
    bool reverse;
    const char *const *order;
    size_t order_count;
} ldv_selection;

/* It says nothing of how the answer is drawn. */
typedef struct {
    const ldv_source *source;
    ldv_grouping_rule grouping;
    ldv_selection selection;
    bool shows_arguments;
} ldv_question;

/* The query is valid. */
ldv_question ldv_question_of(const ldv_query *query);

/* The first field of ldv_query in which two questions differ, or NULL. */
const char *ldv_question_difference(const ldv_question *a, const ldv_question *b);

/* Sets matched[band] for the bands that ldv_label_matches(). */
bool ldv_match_bands(const char *pattern, const ldv_series *series, bool by_location, bool *matched,
                     ldv_error *error);

/* A stretch of time. An open end is infinite. */
typedef struct {
    double from, to;
} ldv_interval;

/* A time as a query gives it. */
typedef struct {
    double offset; /* not negative */
    bool from_end; /* it was written with a minus, and counts back from the end of the run */
} ldv_query_time;

/* False for NULL, and for any other text, which may be a marker's. */
bool ldv_parse_query_time(const char *text, ldv_query_time *time);

/* What a query's times and markers are placed on. */
typedef struct {
    const ldv_profile *profile;
    bool by_era; /* the rows have no times, and so cannot be cut at a marker */
    double end;  /* the time of the last row */
} ldv_time_axis;

bool ldv_selection_interval(const ldv_selection *selection, const ldv_time_axis *axis,
                            ldv_interval *interval, ldv_error *error);

/* A time, or that of the first marker with this text that comes after `after`. NULL leaves `time`
 * as it is. */
bool ldv_resolve_time(const char *text, const ldv_time_axis *axis, double after, double *time,
                      ldv_error *error);

ldv_window ldv_window_of(const ldv_series *series, ldv_interval interval);

#endif
