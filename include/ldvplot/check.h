/* Budgets: the gate that fails a build. */
#ifndef LDVPLOT_CHECK_H
#define LDVPLOT_CHECK_H

#include <ldvplot/analysis.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    LDV_BUDGET_PEAK, /* the largest census or, in the memory view, the largest size of the heap */
    LDV_BUDGET_WASTE,
    LDV_BUDGET_VOID,
    LDV_BUDGET_DRAG,
    LDV_BUDGET_BAND,
    LDV_BUDGET_GROWTH,   /* of the peak, over the baseline's */
    LDV_BUDGET_FINDINGS, /* allows none with the codes in `pattern`, such as "grows,thunks" */
} ldv_budget_kind;

/* A figure that equals its budget passes. */
typedef struct {
    ldv_budget_kind kind;
    bool is_percent; /* `percent` limits the share of the area; otherwise `bytes` the peak */
    double percent;  /* growth is always in percent */
    int64_t bytes;
    const char *pattern; /* LDV_BUDGET_BAND: limits the sum of the bands whose names it matches */
} ldv_budget;

/* How a profile did against one budget. */
typedef struct {
    ldv_budget budget;
    int64_t bytes;    /* the peak, as measured; or the number of findings */
    double percent;   /* the share or the growth, as measured; infinite for growth from nothing */
    int64_t baseline; /* LDV_BUDGET_GROWTH: the baseline's peak */
    bool passed;
} ldv_judgement;

typedef struct ldv_baseline ldv_baseline;
typedef struct ldv_verdict ldv_verdict;

typedef struct {
    const ldv_budget *budgets;
    size_t budget_count;
    const ldv_baseline *baseline; /* for LDV_BUDGET_GROWTH */
    bool lenient; /* a faulty profile does not fail, and cut names are matched as they are */
    /* The names of all the profiles that are held to this gate, if there are several. Each then
     * needs an entry of its own in a summary. */
    const char *const *inputs;
    size_t input_count;
} ldv_gate;

/* Reads a profile, seen through `query` (which may be NULL), or a JSON summary. Unless there is one
 * profile on each side, each check uses the one in the summary whose path ends most like its own. A
 * NULL path is standard input.
 */
LDV_API ldv_baseline *ldv_baseline_read_file(const char *path, const ldv_query *query,
                                             ldv_error *error);

/* The same, with what to read beside a profile. `extras` may be NULL. */
LDV_API ldv_baseline *ldv_baseline_read_file_with(const char *path, const ldv_query *query,
                                                  const ldv_extras *extras, ldv_error *error);

/* The same, but only a summary. Fails with LDV_ERROR_ARGUMENT if the file is not JSON. */
LDV_API ldv_baseline *ldv_baseline_read_summary(const char *path, ldv_error *error);

/* As ldv_diff_new(), from a baseline that is a JSON summary and must outlast the diff. A summary
 * has no censuses, so the diff cannot be drawn, and the flame view and those of counters fail with
 * LDV_ERROR_NO_DATA. */
LDV_API ldv_diff *ldv_diff_new_from_summary(const ldv_baseline *before, const ldv_analysis *after,
                                            ldv_error *error);

/* Verdicts that used it stay valid. */
LDV_API void ldv_baseline_free(ldv_baseline *baseline);

/* Fails, with LDV_ERROR_ARGUMENT, if no profile could be held to the budget. */
LDV_API bool ldv_budget_is_valid(const ldv_budget *budget, ldv_error *error);

/* Fails with LDV_ERROR_NO_DATA if a budget cannot be judged, as when the baseline was measured on
 * other terms, and with LDV_ERROR_ARGUMENT if a budget makes no sense or the view is that of sparks
 * or ticky counters. A verdict borrows nothing. */
LDV_API ldv_verdict *ldv_verdict_new(const ldv_analysis *analysis, const ldv_gate *gate,
                                     ldv_error *error);

/* The verdict on an input that could not be read or judged, so that a report lists it. It has not
 * passed. Fails only for lack of memory. */
LDV_API ldv_verdict *ldv_verdict_new_unjudged(const char *name, const ldv_error *reason,
                                              ldv_error *error);

/* Why the input was not judged; NULL if it was. */
LDV_API const ldv_error *ldv_verdict_get_error(const ldv_verdict *verdict);

/* The name of the baseline's run that was used; NULL if none was. */
LDV_API const char *ldv_verdict_get_baseline(const ldv_verdict *verdict);

/* True if every budget is met and, unless the gate is lenient, there is no fault. */
LDV_API bool ldv_verdict_passed(const ldv_verdict *verdict);

/* One for each of the gate's budgets, in their order. NULL past the last one. */
LDV_API const ldv_judgement *ldv_verdict_get_judgement(const ldv_verdict *verdict, size_t budget);

/* If a budget failed: printable sentences on what grew, from the baseline and the profile's
 * findings. NULL past the last one. */
LDV_API const char *ldv_verdict_get_cause(const ldv_verdict *verdict, size_t cause);

/* What is wrong with the profile or the baseline itself. NULL past the last one. */
LDV_API const ldv_warning *ldv_verdict_get_fault(const ldv_verdict *verdict, size_t fault);

/* Its judgements, causes and faults go with it. */
LDV_API void ldv_verdict_free(ldv_verdict *verdict);

#ifdef __cplusplus
}
#endif

#endif
