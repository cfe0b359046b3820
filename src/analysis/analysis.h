/* The inside of an analysis. */
#ifndef LDV_ANALYSIS_ANALYSIS_H
#define LDV_ANALYSIS_ANALYSIS_H

#include "analysis/attribution.h"
#include "analysis/columns.h"
#include "analysis/findings.h"
#include "analysis/rollup.h"

/* With more of the heap unobserved than this, the waste that was seen says too little alone. */
#define LDV_MUCH_UNOBSERVED 0.1

#define LDV_ALL_ROWS SIZE_MAX

struct ldv_analysis {
    const ldv_profile *profile;
    ldv_question question;      /* as it was asked */
    const ldv_source *source;   /* that answers it for this profile */
    const ldv_drawing *drawing; /* which only a chart looks at */
    bool fell_back;             /* there is no heap profile, so the source is a counter */
    const char *job;            /* as much of it as may be shown */
    const char *filter;         /* the run's -h filters; empty if it profiled the whole heap */
    ldv_interval interval;
    ldv_grouping_rule grouping; /* the question's, with what it implies for this profile */
    ldv_state_set states;       /* likewise */
    size_t moment;              /* the row that a tree shows, or LDV_ALL_ROWS */
    ldv_kind kind;              /* of `heap` */

    /* Censuses of the window that have the time of the one before, because the clock stepped back.
     * 0 if they are few enough to be jitter. */
    size_t stuck_censuses;

    ldv_measure census; /* the profile's own bands */
    ldv_measure heap;   /* the same, as the question groups them */
    ldv_measure shown;  /* the source's bands: `heap`, or a counter */
    ldv_columns columns;
    ldv_unit value_unit, time_unit; /* of `shown` */
    ldv_clock clock;                /* of `shown` */

    ldv_waste waste;

    /* A trace by owner, or as the question groups it. Each is NULL where there is none. */
    const ldv_attribution *culprits; /* its void and drag, or the one of them that is selected */
    const ldv_attribution *owners;   /* all its states */
    const ldv_attribution *selected; /* the selected states, if the question has a grouping */
    const ldv_attribution *holders;  /* all its states, by holder */
    ldv_attribution *attributions;

    ldv_series regrouped,
        ranges; /* what `heap` and `shown` are made of, if they need series of their own */
    ldv_rollups rollups;
    ldv_findings findings;     /* ldv_analyse() leaves them out */
    const ldv_marker *markers; /* those to show */
    size_t marker_count;
    ldv_arena arena;
};

ldv_analysis *ldv_analyse(const ldv_profile *profile, const ldv_question *question,
                          const ldv_drawing *drawing, ldv_error *error);

static inline bool ldv_is_biography(const ldv_analysis *analysis)
{
    return analysis->profile->info.kind == LDV_KIND_BIOGRAPHY &&
           analysis->census.figures.censuses > 0;
}

static inline bool ldv_is_trace(const ldv_analysis *analysis)
{
    return analysis->profile->deaths != NULL;
}

static inline bool ldv_is_observed(const ldv_analysis *analysis)
{
    return analysis->profile->estimate != NULL;
}

/* True if so much is unobserved that the waste is only a lower bound. */
static inline bool ldv_hides_waste(const ldv_analysis *analysis)
{
    return ldv_is_observed(analysis) && analysis->waste.unobserved > LDV_MUCH_UNOBSERVED;
}

/* The states that `heap` covers. */
static inline ldv_state_set ldv_heap_states(const ldv_analysis *analysis)
{
    return analysis->selected ? analysis->selected->states : LDV_ALL_STATES;
}

static inline bool ldv_shows_heap(const ldv_analysis *analysis)
{
    return ldv_source_is_heap(analysis->source);
}

static inline bool ldv_shows_owners(const ldv_analysis *analysis)
{
    return analysis->selected != NULL;
}

/* True if the bands shown are states of a biography, numbered by ldv_state. */
static inline bool ldv_shows_states(const ldv_analysis *analysis)
{
    return ldv_shows_heap(analysis) && analysis->source->bands;
}

/* The number of the band in a column, or LDV_HIDDEN for OTHER. */
static inline uint32_t ldv_column_band(const ldv_analysis *analysis, const ldv_column *column)
{
    return column->band ? ldv_band_number(&analysis->shown, column->band) : LDV_HIDDEN;
}

/* A shown band's peak, or what it counted within the window. */
static inline int64_t ldv_band_size(const ldv_analysis *analysis, uint32_t band)
{
    return analysis->source->reading == LDV_COUNTS
               ? ldv_source_count(analysis->source, &analysis->shown, band)
               : analysis->shown.figures.bands[band].peak;
}

/* Measures a counter over the analysis's window. False if there is no memory. */
bool ldv_measure_counter(const ldv_analysis *analysis, const ldv_source *source,
                         ldv_measure *measure, ldv_arena *arena);

/* Chooses the columns of `shown`, as the question says. */
bool ldv_analysis_choose_columns(ldv_analysis *analysis, ldv_error *error);

#endif
