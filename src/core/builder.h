/* Builds a profile, one census at a time. Every format enters through here. */
#ifndef LDV_CORE_BUILDER_H
#define LDV_CORE_BUILDER_H

#include "core/guesser.h"
#include "core/profile.h"

typedef struct {
    ldv_marker marker;
    size_t number; /* orders those at one time */
} ldv_numbered_marker;

typedef struct {
    ldv_profile *profile;
    LDV_ARRAY(ldv_numbered_marker) markers;
    ldv_series_writer writer;
    uint64_t magnitude;              /* the sum of the sizes of this census's values */
    bool has_negative;               /* in any census */
    bool has_value;                  /* in any finished census */
    size_t finished_bands;           /* bands that finished censuses mention */
    size_t setback, longest_setback; /* censuses in a row whose times have stepped back */
    ldv_guesser guesser;
} ldv_builder;

bool ldv_builder_start(ldv_builder *builder, ldv_error *error);
void ldv_builder_set_job(ldv_builder *builder, const char *job, size_t length);

/* The band with this label, which is new if need be. LDV_NO_NAME on failure. */
uint32_t ldv_builder_band(ldv_builder *builder, const char *label, size_t length, ldv_error *error);

/* The same, and quicker, for a label that is as readable as the guesser needs. */
uint32_t ldv_builder_guess_band(ldv_builder *builder, const char *label, size_t length,
                                ldv_error *error);

/* For a profile whose times are lost: each census takes its number for its time. */
void ldv_builder_count_eras(ldv_builder *builder);

bool ldv_builder_fail_overflow(ldv_error *error);

/* Adds to a band in the current census. */
static inline bool ldv_builder_add(ldv_builder *builder, uint32_t band, int64_t value,
                                   ldv_error *error)
{
    if (value < 0)
        builder->has_negative = true;
    builder->magnitude += value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    if (builder->magnitude > INT64_MAX)
        return ldv_builder_fail_overflow(error);
    builder->guesser.last = band + 1;
    *ldv_writer_value(&builder->writer, band) += value;
    return true;
}

static inline bool ldv_builder_census_is_empty(const ldv_builder *builder)
{
    return builder->writer.touched.count == 0;
}

bool ldv_builder_end_census(ldv_builder *builder, double time, ldv_error *error);
void ldv_builder_discard_census(ldv_builder *builder);
bool ldv_builder_add_marker(ldv_builder *builder, double time, const char *text, size_t length,
                            ldv_error *error);

/* Settles the kind, checks the invariants, and hands the profile over. */
ldv_profile *ldv_builder_finish(ldv_builder *builder, ldv_error *error);

/* Call this in any case. */
void ldv_builder_free(ldv_builder *builder);

#endif
