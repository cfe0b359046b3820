/* The inside of an analysis. */
#ifndef LDV_ANALYSIS_ANALYSIS_H
#define LDV_ANALYSIS_ANALYSIS_H

#include "analysis/columns.h"
#include "analysis/query.h"
#include "core/owners.h"

/* A trace's waste by owner. */
typedef struct {
    ldv_owners owners;
    ldv_measure measure;
} ldv_culprits;

struct ldv_analysis {
    const ldv_profile *profile;
    ldv_query query; /* its view is the one that is drawn, which may not be the one asked for */
    bool fell_back;  /* there is no heap profile, so the view is of counters */
    ldv_interval interval;
    ldv_kind kind; /* of `heap` */

    ldv_measure own;   /* the profile's own bands */
    ldv_measure heap;  /* the same, or with `by` the owners of the waste */
    ldv_measure shown; /* what the view draws: `heap`, memory or sparks */
    ldv_selection selection;
    ldv_unit value_unit, time_unit; /* of `shown` */
    ldv_clock clock;                /* of `shown` */

    ldv_waste waste;
    ldv_culprits culprits; /* traces: by cost centre, unless the query says otherwise */
    ldv_arena arena;
};

static inline bool ldv_is_biography(const ldv_analysis *analysis)
{
    return analysis->profile->info.kind == LDV_KIND_BIOGRAPHY && analysis->own.figures.censuses > 0;
}

static inline bool ldv_is_trace(const ldv_analysis *analysis)
{
    return analysis->profile->deaths != NULL;
}

static inline bool ldv_view_is_of_heap(ldv_view view)
{
    return view != LDV_VIEW_MEMORY && view != LDV_VIEW_SPARKS;
}

/* True if the bands shown are states of a biography, numbered by ldv_state. */
static inline bool ldv_shows_states(const ldv_analysis *analysis)
{
    return analysis->kind == LDV_KIND_BIOGRAPHY && ldv_view_is_of_heap(analysis->query.view);
}

/* The number of the band in a column, or LDV_HIDDEN for OTHER. */
static inline uint32_t ldv_column_band(const ldv_analysis *analysis, const ldv_column *column)
{
    return column->band ? (uint32_t)(column->band - analysis->shown.figures.bands) : LDV_HIDDEN;
}

/* Measures the memory or spark series over the analysis's window. False if there is no memory. */
bool ldv_measure_counters(const ldv_analysis *analysis, const ldv_series *series,
                          ldv_measure *measure, ldv_arena *arena);

/* What became of the sparks within the window; the pool is as it stood at the end. */
void ldv_spark_totals(const ldv_measure *sparks, int64_t totals[LDV_SPARK_BANDS]);

/* The SPARKS figure of +RTS -s. */
static inline int64_t ldv_sparks_attempted(const int64_t totals[LDV_SPARK_BANDS])
{
    return totals[LDV_SPARK_CREATED] + totals[LDV_SPARK_DUD] + totals[LDV_SPARK_OVERFLOWED];
}

/* The one size that sums a view up: the peak census, the peak heap size, or the number of sparks.
 */
int64_t ldv_headline_peak(const ldv_analysis *analysis);

/* Chooses the columns of `shown`, as the query says. */
bool ldv_analysis_select(ldv_analysis *analysis, ldv_error *error);

#endif
