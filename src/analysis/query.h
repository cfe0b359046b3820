/* The parts of a query that have to be interpreted: patterns and the window. */
#ifndef LDV_ANALYSIS_QUERY_H
#define LDV_ANALYSIS_QUERY_H

#include "core/profile.h"

#include <ldvplot/analysis.h>

/* Sets matched[band] for the bands whose name, with or without its (id), matches. With no bands,
 * only checks the pattern. */
bool ldv_match_bands(const char *pattern, const ldv_figures *figures, bool *matched,
                     ldv_error *error);

/* A stretch of time. An open end is infinite. */
typedef struct {
    double from, to;
} ldv_interval;

/* `by_era` says that the rows have no times, and so cannot be cut at a marker. */
bool ldv_query_interval(const ldv_query *query, const ldv_profile *profile, bool by_era,
                        ldv_interval *interval, ldv_error *error);

ldv_window ldv_window_of(const ldv_series *series, ldv_interval interval);

#endif
