/* A source: what a query's bands are taken from. Its one description serves the analysis, the
 * legend, the reports and the page. */
#ifndef LDV_ANALYSIS_SOURCE_H
#define LDV_ANALYSIS_SOURCE_H

#include "analysis/measure.h"
#include "base/look.h"
#include "core/profile.h"

/* What a band's line says. */
typedef enum {
    LDV_LEVELS, /* its value at that time */
    LDV_AREAS,  /* the area under its values so far */
    LDV_COUNTS, /* its value, which counts from the start of the run */
} ldv_reading;

typedef enum {
    LDV_BAND_PLAIN,
    LDV_BAND_OPTIONAL, /* left out if it is 0 throughout */
    LDV_BAND_UNDRAWN,
    LDV_BAND_GAUGE, /* a level among counts: a line over the stack, and no part of it */
} ldv_band_role;

typedef struct {
    const char *name;    /* NULL if the series has it */
    const char *meaning; /* in a few words */
    ldv_fill fills[LDV_THEME_COUNT];
    ldv_band_role role;
    const char *observed; /* its meaning in a trace of observed reads, if that differs */
} ldv_fixed_band;

/* A band of a counter, as the JSON summary has it. */
typedef struct {
    const char *key;
    uint32_t band;
} ldv_source_field;

typedef struct ldv_source ldv_source;

struct ldv_source {
    const char *name;
    bool is_counter; /* in elapsed time; otherwise censuses, on the profile's clock and in its units
                      */
    ldv_reading reading;
    bool adds_up; /* otherwise some bands lie within others, and their sum means nothing */

    const char *subject;     /* starts the subtitle; NULL if that depends on the profile */
    const char *band_noun;   /* NULL if that depends on the profile */
    const char *value_title; /* of the axis; NULL if that depends on the states that are shown */

    /* By number, top first. NULL if the profile names the bands, and the query ranks them. */
    const ldv_fixed_band *bands;
    size_t band_count;

    /* These take its place for a biography, and for a query with a grouping. Either may be NULL. */
    const ldv_source *of_biography, *grouped;

    /* The one figure that sums it up, and what that is called. NULL for the peak of the total. */
    int64_t (*size)(const ldv_measure *measure);
    const char *size_name;

    /* The rest is for counters. */
    ldv_counter counter;
    ldv_unit_kind unit;
    const char *absence, *remedy; /* for an eventlog that lacks it */
    const char *(*headline)(const ldv_measure *measure, ldv_arena *arena);
    const ldv_source_field *fields; /* one for each fixed band */
};

extern const ldv_source ldv_source_census, ldv_source_biography, ldv_source_waste,
    ldv_source_memory, ldv_source_sparks, ldv_source_ticky;

static inline bool ldv_source_is_heap(const ldv_source *source)
{
    return !source->is_counter;
}

static inline ldv_band_role ldv_source_role(const ldv_source *source, size_t band)
{
    return source->bands && band < source->band_count ? source->bands[band].role : LDV_BAND_PLAIN;
}

/* How much a count rose within the window. A gauge is as it stood at the end. */
static inline int64_t ldv_source_count(const ldv_source *source, const ldv_measure *measure,
                                       uint32_t band)
{
    return measure->figures.bands[band].last -
           (ldv_source_role(source, band) == LDV_BAND_GAUGE || !measure->before
                ? 0
                : measure->before[band]);
}

/* The bands, the greatest such count first, in an array in `arena`. NULL if there is no memory. */
const ldv_band **ldv_source_rank_counts(const ldv_source *source, const ldv_measure *measure,
                                        ldv_arena *arena);

static inline int64_t ldv_source_size(const ldv_source *source, const ldv_measure *measure)
{
    return source->size && measure->figures.censuses > 0 ? source->size(measure)
                                                         : measure->figures.peak;
}

#endif
