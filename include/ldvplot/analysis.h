/* The figures of a profile, and the bands chosen to show it. */
#ifndef LDVPLOT_ANALYSIS_H
#define LDVPLOT_ANALYSIS_H

#include <ldvplot/profile.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    LDV_VIEW_STACK,
    LDV_VIEW_SHARE,
    LDV_VIEW_LINES,
    LDV_VIEW_STREAM,
    LDV_VIEW_WASTE,  /* biographies */
    LDV_VIEW_MEMORY, /* eventlogs */
    LDV_VIEW_SPARKS, /* eventlogs */
} ldv_view;

typedef enum {
    LDV_BY_STATE, /* the profile's own bands */
    LDV_BY_COST_CENTRE,
    LDV_BY_MODULE,
    LDV_BY_TYPE,
    LDV_BY_DESCRIPTION,
} ldv_identity;

typedef enum {
    LDV_ONLY_VOID = 1,
    LDV_ONLY_DRAG = 2,
    LDV_VOID_AND_DRAG = 3,
} ldv_waste_kinds;

typedef enum {
    LDV_SORT_AREA,
    LDV_SORT_PEAK,
    LDV_SORT_GROWTH,
    LDV_SORT_STDDEV,
    LDV_SORT_NAME,
} ldv_sort;

/* What to look at. Start from ldv_query_default(). Strings are borrowed, and may be NULL. */
typedef struct {
    ldv_view view;
    ldv_identity by;      /* traces: the bands become the owners of the waste */
    ldv_waste_kinds only; /* with `by`: which waste */
    size_t bands;         /* how many are shown beside OTHER; 0 is all */
    ldv_sort sort;
    bool reverse;
    const char *include, *exclude; /* POSIX extended regular expressions */
    const char *from, *to;         /* a time ("0.5", "200ms") or a marker's text */
    /* If not NULL, replaces `bands` and `sort`: the names of the bands to show, top first. */
    const char *const *order;
    size_t order_count;
} ldv_query;

typedef struct {
    const char *name;
    const char *location; /* in the source; may be empty */
    int64_t peak, last;
    double area, share;
    double growth; /* slope of the least-squares line, per second */
    double stddev;
    double sum, sum_of_squares; /* over the censuses, not weighted by time */
    size_t present;             /* in how many censuses it is not 0 */
} ldv_band;

/* Areas are trapezoid-rule integrals, in byte-seconds. */
typedef struct {
    size_t censuses;
    double start, end; /* the times of the first and the last */
    int64_t peak;
    double peak_time;
    double area;
    const ldv_band *bands; /* every band, numbered in order of appearance */
    size_t band_count;
} ldv_figures;

/* VOID + DRAG. */
typedef struct {
    double area, share;
    int64_t peak;
    bool trusted; /* false where an invariant is broken */
} ldv_waste;

/* One census. */
typedef struct {
    size_t era;
    double time;
    int64_t total;               /* of all bands, shown or not */
    const int64_t *values;       /* one for each column */
    double void_area, drag_area; /* biographies: cumulative byte-seconds */
} ldv_row;

typedef struct ldv_analysis ldv_analysis;
typedef struct ldv_rows ldv_rows;
typedef struct ldv_diff ldv_diff;

LDV_API ldv_query ldv_query_default(void);

/* Finds the faults of a query that do not depend on a profile. */
LDV_API bool ldv_query_is_valid(const ldv_query *query, ldv_error *error);

/* A NULL query is the default one. */
LDV_API ldv_analysis *ldv_analysis_new(const ldv_profile *profile, const ldv_query *query,
                                       ldv_error *error);
LDV_API void ldv_analysis_free(ldv_analysis *analysis);

LDV_API const ldv_figures *ldv_analysis_get_figures(const ldv_analysis *analysis);

/* NULL unless the profile is a biography. */
LDV_API const ldv_waste *ldv_analysis_get_waste(const ldv_analysis *analysis);

/* The columns are the bands that a chart shows, top first. Their labels are printable and distinct.
 * Returns NULL past the last one. */
LDV_API const char *ldv_analysis_get_column(const ldv_analysis *analysis, size_t column);

/* Walks the censuses. ldv_rows_next() returns NULL after the last one. */
LDV_API ldv_rows *ldv_rows_new(const ldv_analysis *analysis, ldv_error *error);
LDV_API const ldv_row *ldv_rows_next(ldv_rows *rows);
LDV_API void ldv_rows_free(ldv_rows *rows);

/* Matches the bands of two runs by name, ignoring the (id) of a stack. Make both analyses with the
 * same query. */
LDV_API ldv_diff *ldv_diff_new(const ldv_analysis *before, const ldv_analysis *after,
                               ldv_error *error);
LDV_API void ldv_diff_free(ldv_diff *diff);

/* What makes the two runs hard to compare. */
LDV_API const ldv_warning *ldv_diff_get_warnings(const ldv_diff *diff, size_t *count);

#ifdef __cplusplus
}
#endif

#endif
