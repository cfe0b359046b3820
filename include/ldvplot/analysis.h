/* The figures of a profile, and the bands chosen to show it. */
#ifndef LDVPLOT_ANALYSIS_H
#define LDVPLOT_ANALYSIS_H

#include <ldvplot/profile.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A view names what is looked at, and how it is drawn. */
typedef enum {
    LDV_VIEW_STACK,
    LDV_VIEW_SHARE,
    LDV_VIEW_LINES,
    LDV_VIEW_STREAM,
    LDV_VIEW_WASTE,  /* biographies */
    LDV_VIEW_MEMORY, /* eventlogs */
    LDV_VIEW_SPARKS, /* eventlogs */
    LDV_VIEW_TICKY,  /* eventlogs */
    LDV_VIEW_FLAME,  /* the heap as a tree */
} ldv_view;

typedef enum {
    LDV_BY_STATE, /* no grouping: the profile's own bands */
    LDV_BY_COST_CENTRE,
    LDV_BY_MODULE,
    LDV_BY_TYPE,
    LDV_BY_DESCRIPTION,
    LDV_BY_OWNER, /* the cost-centre stack or, in a build without one, the closure and its place */
    LDV_BY_FUNCTION, /* a stack's innermost frame */
    LDV_BY_PACKAGE,
    LDV_BY_CLOSURE, /* constructor, thunk, array and so on */
    LDV_BY_LOCATION,
    LDV_BY_HOLDER, /* what keeps the data alive, in a trace of the probe */
} ldv_grouping, ldv_identity;

/* The bands whose name or location matches the pattern are summed under the name. */
typedef struct {
    const char *name, *pattern;
} ldv_group;

/* States of a biography, which combine with |. */
typedef enum {
    LDV_ONLY_VOID = 1,
    LDV_ONLY_DRAG = 2,
    LDV_ONLY_LAG = 4,
    LDV_ONLY_USE = 8,
    LDV_ONLY_INHERENT = 16,
    LDV_VOID_AND_DRAG = LDV_ONLY_VOID | LDV_ONLY_DRAG,
    LDV_ALL_STATES = LDV_VOID_AND_DRAG | LDV_ONLY_LAG | LDV_ONLY_USE | LDV_ONLY_INHERENT,
} ldv_state_set, ldv_waste_kinds;

typedef enum {
    LDV_SORT_AREA,
    LDV_SORT_PEAK,
    LDV_SORT_GROWTH,
    LDV_SORT_STDDEV,
    LDV_SORT_NAME,
} ldv_sort;

/* What to look at. Start from ldv_query_default(). Strings may be NULL, and must last as long as
 * the analysis. */
typedef struct {
    ldv_view view;
    ldv_grouping by; /* sums the bands by one of their parts; for a trace, its allocation sites */
    ldv_state_set only; /* for a trace with `by`: the states that count */
    size_t bands; /* how many are shown beside OTHER; 0 is all. A biography always shows its five */
    ldv_sort sort;
    bool reverse;
    const char *include,
        *exclude; /* POSIX extended regular expressions, for a name or a location */
    /* A time ("0.5", "200ms") or a marker's text. A negative time ("-5min") counts back from the
     * last census or, where a counter is shown, from its last point. */
    const char *from, *to;
    /* If not NULL, replaces `bands` and `sort`: the names of the bands to show, top first. The
     * waste, memory and sparks views keep their own order. */
    const char *const *order;
    size_t order_count;
    /* Otherwise charts and reports leave out the profiled program's arguments, which may be secret.
     */
    bool show_arguments;
    size_t depth; /* if not 0, keeps only so many inner frames of a stack, or first parts of a
                     module's name */
    const ldv_group *groups; /* applied after `by`; the first match wins */
    size_t group_count;
    /* The flame view's moment: "peak" (the default), "end", "all", or a text like `from`. */
    const char *at;
    const char *markers; /* a pattern for the markers to show; see also ldv_extras.messages */
} ldv_query;

typedef struct {
    const char *name;
    const char *location; /* in the source; may be empty */
    int64_t peak, last;
    double area, share;
    double growth; /* slope of the least-squares line, per unit of time */
    double stddev;
    double sum, sum_of_squares; /* over the censuses, not weighted by time */
    size_t present;             /* in how many censuses it is not 0 */
} ldv_band;

/* Areas are trapezoid-rule integrals, in byte-seconds. On LDV_CLOCK_ERA, an era takes the place of
 * a second. */
typedef struct {
    size_t censuses;
    double start, end; /* the times of the first and the last */
    int64_t peak;
    double peak_time;
    double area;
    const ldv_band *bands; /* every band, numbered in order of appearance */
    size_t band_count;
} ldv_figures;

/* What a biography's VOID and DRAG rest on. The two must not be compared. */
typedef enum {
    LDV_BASIS_RUNTIME,  /* GHC's count, which includes evaluated data in constant use */
    LDV_BASIS_OBSERVED, /* data that is never read again, estimated from the probe's sample */
} ldv_basis;

/* VOID + DRAG. It overstates the waste if it is the runtime's count, and may do so if the run is
 * unfinished. It leaves out any waste in the `unobserved` part. */
typedef struct {
    double area, share;
    int64_t peak;
    bool trusted; /* false where an invariant is broken */
    ldv_basis basis;
    double margin;     /* if observed: the half-width of the 95% interval of `share` */
    double unobserved; /* the share of INHERENT_USE, whose use cannot be seen */
} ldv_waste;

/* Who allocated part of a trace's heap. */
typedef struct {
    const ldv_band *band;
    double areas[LDV_STATE_COUNT];  /* the band's area, by state */
    double shares[LDV_STATE_COUNT]; /* those, as parts of its own area */
    double dragged;                 /* the bytes that were drag at any census */
    double linger;                  /* how long such a byte stayed drag, on average */
    const char *main_location;      /* where most of it was allocated; empty if no place has half */
    double main_location_share;
    /* For a holder: what leads from it to a root, itself first, and then a NULL. Otherwise NULL. */
    const char *const *path;
} ldv_owner;

/* A band that a chart shows, or the sum of the rest. */
typedef struct {
    const char *label;    /* printable, and unlike the others */
    const ldv_band *band; /* NULL for OTHER */
    size_t members;       /* how many bands it sums */
    int64_t peak;
    double area, share;
    int64_t count; /* in the sparks and ticky views: what it counted within the window */
} ldv_column;

/* The bands under one module prefix, or in one package. */
typedef struct {
    const char *name; /* such as "Data.Map.*" */
    size_t members;
    double area, share;
} ldv_rollup;

/* A claim about a profile, with its evidence and one next step. */
typedef struct {
    const char *code; /* such as "grows" */
    const char *text; /* printable sentences */
    const char
        *name; /* the band or owner that it is mostly about; this and the next two may be empty */
    const char *location, *holder;
    int64_t bytes;        /* the peak of what it is about, or the gain of a slow leak; may be 0 */
    const char *advice;   /* the next step, in which `backticks` mark code */
    const char *commands; /* lines for a shell that take that step; may be empty */
} ldv_finding;

/* One census. */
typedef struct {
    size_t era;
    double time;
    int64_t total;               /* of all bands, shown or not; 0 in the memory and sparks views */
    const int64_t *values;       /* one for each column */
    double void_area, drag_area; /* biographies: cumulative byte-seconds */
} ldv_row;

typedef struct ldv_analysis ldv_analysis;
typedef struct ldv_rows ldv_rows;

/* The stacked view of the whole run, with twelve bands. */
LDV_API ldv_query ldv_query_default(void);

/* Fails, with LDV_ERROR_ARGUMENT, if no profile could answer the query. */
LDV_API bool ldv_query_is_valid(const ldv_query *query, ldv_error *error);

/* Measures a profile. A NULL query is the default one. Fails with LDV_ERROR_NO_DATA if the profile
 * lacks what the query asks for. */
LDV_API ldv_analysis *ldv_analysis_new(const ldv_profile *profile, const ldv_query *query,
                                       ldv_error *error);

/* Free its rows and its diffs first. */
LDV_API void ldv_analysis_free(ldv_analysis *analysis);

/* The job as charts and reports show it: without the program's arguments, unless the query asks. */
LDV_API const char *ldv_analysis_get_job(const ldv_analysis *analysis);

/* NULL, unless the run asked for no heap profile. Then it is the view that stands in: "memory",
 * "sparks" or "ticky". */
LDV_API const char *ldv_analysis_get_fallback(const ldv_analysis *analysis);

/* The heap within the query's window, as the query groups it, whatever the view. Never NULL: an
 * eventlog with no heap profile has 0 censuses. */
LDV_API const ldv_figures *ldv_analysis_get_figures(const ldv_analysis *analysis);

/* What the bands of those figures stand for. */
LDV_API ldv_kind ldv_analysis_get_kind(const ldv_analysis *analysis);

/* The profile's own bands, before any grouping. A biography's are numbered by ldv_state. */
LDV_API const ldv_figures *ldv_analysis_get_census_figures(const ldv_analysis *analysis);

/* The bands of the query's view: the heap's, or counters. Those of memory and of sparks lie within
 * one another, so only the figures of each band mean anything, and not their shares or sum. */
LDV_API const ldv_figures *ldv_analysis_get_view_figures(const ldv_analysis *analysis);

/* In the sparks and ticky views, what one of those bands counted within the window. Otherwise 0. */
LDV_API int64_t ldv_analysis_get_count(const ldv_analysis *analysis, size_t band);

/* NULL unless the profile is a biography with a census in the window. */
LDV_API const ldv_waste *ldv_analysis_get_waste(const ldv_analysis *analysis);

/* What is wrong with the heap within the query's window, the most important first, and what the
 * profile cannot answer. NULL past the last one. A profile whose invariants are broken has none. */
LDV_API const ldv_finding *ldv_analysis_get_finding(const ldv_analysis *analysis, size_t rank);

/* The owners of a trace's void and drag, the largest area first: by LDV_BY_OWNER, or as the query
 * groups and selects them. NULL past the last one, and for any other profile. */
LDV_API const ldv_owner *ldv_analysis_get_culprit(const ldv_analysis *analysis, size_t rank);

/* The same for the whole live heap, in every state. Only a version 2 trace has these. */
LDV_API const ldv_owner *ldv_analysis_get_owner(const ldv_analysis *analysis, size_t rank);

/* The same by what keeps the heap alive, whatever the query's grouping, if the trace says. */
LDV_API const ldv_owner *ldv_analysis_get_holder(const ldv_analysis *analysis, size_t rank);

/* The heap by module prefix or by package, the largest first. There is none where that would say no
 * more than the largest band does, where the query has a grouping, or in the view of a counter. Of
 * a version 1 trace, it covers only void and drag. NULL past the last one. */
LDV_API const ldv_rollup *ldv_analysis_get_rollup(const ldv_analysis *analysis, size_t rank);

/* The label of a column. The columns are the bands that a chart shows, top first. NULL past the
 * last one. */
LDV_API const char *ldv_analysis_get_column(const ldv_analysis *analysis, size_t column);

/* A column's figures. NULL past the last one. */
LDV_API const ldv_column *ldv_analysis_get_column_figures(const ldv_analysis *analysis,
                                                          size_t column);

/* Starts a walk over the censuses of the window. Fails only for lack of memory. */
LDV_API ldv_rows *ldv_rows_new(const ldv_analysis *analysis, ldv_error *error);

/* The next census, which lasts until the next call. NULL after the last one. */
LDV_API const ldv_row *ldv_rows_next(ldv_rows *rows);

/* The walk need not have reached its end. */
LDV_API void ldv_rows_free(ldv_rows *rows);

typedef struct ldv_diff ldv_diff;

typedef enum {
    /* Of the runs: the peak census, the peak heap size, the number of sparks, or the bytes that the
     * ticky counters counted. */
    LDV_DIFF_PEAK,
    LDV_DIFF_AREA,
    LDV_DIFF_SHARE,      /* only bands have one */
    LDV_DIFF_WASTE_PEAK, /* only biographies have these */
    LDV_DIFF_WASTE_AREA,
    LDV_DIFF_WASTE_SHARE,
} ldv_diff_figure;

/* One figure of both runs. */
typedef struct {
    double before, after;
    bool comparable; /* false, for instance, for areas on different clocks */
} ldv_difference;

/* Matches the bands of two runs by name, ignoring the (id) of a stack. Fails with
 * LDV_ERROR_ARGUMENT if the analyses were made with different queries, and with LDV_ERROR_NO_DATA
 * if the runs have nothing to compare. */
LDV_API ldv_diff *ldv_diff_new(const ldv_analysis *before, const ldv_analysis *after,
                               ldv_error *error);

/* The analyses are left as they were. */
LDV_API void ldv_diff_free(ldv_diff *diff);

/* A figure of the whole runs. False if either lacks it. */
LDV_API bool ldv_diff_get_figure(const ldv_diff *diff, ldv_diff_figure figure,
                                 ldv_difference *difference);

/* The name of a band of either run, the greatest change first. NULL past the last one. */
LDV_API const char *ldv_diff_get_band(const ldv_diff *diff, size_t rank);

/* That band's peak, area or share. False for any other figure, and past the last band. A memory
 * counter has no share, and a spark or ticky counter has only its count, in place of a peak. */
LDV_API bool ldv_diff_get_band_figure(const ldv_diff *diff, size_t rank, ldv_diff_figure figure,
                                      ldv_difference *difference);

/* What makes the two runs hard to compare. `count` is set to their number. */
LDV_API const ldv_warning *ldv_diff_get_warnings(const ldv_diff *diff, size_t *count);

#ifdef __cplusplus
}
#endif

#endif
