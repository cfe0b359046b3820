/* The terms on which a run was measured. A summary records them, so that a check compares like with
 * like. */
#ifndef LDV_ANALYSIS_TERMS_H
#define LDV_ANALYSIS_TERMS_H

#include "analysis/analysis.h"

/* The fields of a query that figures depend on. */
typedef enum {
    LDV_TERM_VIEW,
    LDV_TERM_BY,
    LDV_TERM_DEPTH,
    LDV_TERM_GROUP,
    LDV_TERM_ONLY,
    LDV_TERM_FROM,
    LDV_TERM_TO,
    LDV_TERM_COUNT,
} ldv_term;

extern const char *const ldv_term_names[LDV_TERM_COUNT];

/* An empty string is the default, and NULL is unknown. */
typedef struct {
    const char *query[LDV_TERM_COUNT];
    const char *filter, *unit, *clock, *basis;
} ldv_terms;

/* The text is kept in `arena`. */
ldv_terms ldv_terms_of(const ldv_analysis *analysis, ldv_arena *arena);

/* Fails unless the peak of a baseline on these terms can be compared with the analysis's. */
bool ldv_terms_check(const ldv_terms *baseline, const ldv_analysis *analysis, ldv_error *error);

#endif
