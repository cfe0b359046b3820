/* The inside of a profile. Readers fill it through a builder; it is read-only after that. */
#ifndef LDV_CORE_PROFILE_H
#define LDV_CORE_PROFILE_H

#include "base/units.h"
#include "core/job.h"
#include "core/series.h"
#include "core/states.h"

#include <ldvplot/profile.h>

/* What an eventlog counts beside its censuses. */
typedef enum {
    LDV_COUNTER_MEMORY,
    LDV_COUNTER_SPARKS,
    LDV_COUNTER_TICKY,
    LDV_COUNTER_COUNT,
} ldv_counter;

/* The bands of the memory series and of the spark series, top first. */
enum {
    LDV_MEMORY_HEAP,
    LDV_MEMORY_BLOCKS,
    LDV_MEMORY_LIVE,
    LDV_MEMORY_BANDS,
};
enum {
    LDV_SPARK_POOL,
    LDV_SPARK_OVERFLOWED,
    LDV_SPARK_DUD,
    LDV_SPARK_GCD,
    LDV_SPARK_FIZZLED,
    LDV_SPARK_CONVERTED,
    LDV_SPARK_CREATED,
    LDV_SPARK_BANDS,
};

struct ldv_profile {
    ldv_profile_info info;
    ldv_unit value_unit, time_unit; /* of the heap series */
    ldv_job_form job_form;          /* of info.job */
    bool job_is_title;              /* it is no command line, so nothing in it is hidden */
    ldv_job_flags flags;
    const char
        *logged_filter; /* as ldv_job_filter() gives it, from an eventlog that has one; or NULL */
    bool is_eventlog;
    bool damaged;        /* data is missing from the middle */
    bool totals_wrong;   /* the violations reach the totals, and not only their split */
    bool overcounted;    /* they do so because a collector made the censuses too large */
    ldv_error no_census; /* why `heap` is empty, if it is */

    ldv_series heap; /* never negative; a biography's bands are numbered by ldv_state */
    ldv_series
        counters[LDV_COUNTER_COUNT]; /* in elapsed seconds; their sources name any fixed bands */
    struct ldv_estimate *estimate;   /* traces of samples */
    struct ldv_deaths *deaths;       /* traces */

    ldv_name_table labels; /* once the profile is built, only their text is left */
    ldv_arena text;
    LDV_ARRAY(ldv_violation) violations;
    LDV_ARRAY(ldv_warning) warnings;
};

/* The words that JSON uses. */
const char *ldv_kind_name(ldv_kind kind);
const char *ldv_clock_name(ldv_clock clock);

/* True only if the profile names its runtime. */
bool ldv_profile_is_before_ghc_8_10(const ldv_profile *profile);

bool ldv_profile_has_warning(const ldv_profile *profile, const char *code);

/* Adds a warning, unless there is one with this code. */
void ldv_profile_warn(ldv_profile *profile, const char *code, const char *format, ...)
    LDV_PRINTF(3);

#endif
