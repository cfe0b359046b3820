/* Builds a profile, one census at a time. Every format enters through here. */
#ifndef LDV_CORE_BUILDER_H
#define LDV_CORE_BUILDER_H

#include "core/profile.h"

#include <string.h>

typedef struct {
    uint32_t bands[3]; /* the latest first */
} ldv_successors;

typedef struct {
    ldv_marker marker;
    size_t number; /* orders those at one time */
} ldv_numbered_marker;

typedef struct {
    ldv_profile *profile;
    LDV_ARRAY(ldv_numbered_marker) markers;
    ldv_series_writer writer;
    uint64_t magnitude;    /* the sum of the sizes of this census's values */
    bool has_negative;     /* in any census */
    bool has_value;        /* in any finished census */
    size_t finished_bands; /* bands that finished censuses mention */

    /* Samples list their labels in much the same order, so the next is nearly always one of
     * the few that have followed the last one before. */
    LDV_ARRAY(ldv_successors) successors; /* by band + 1; the first is for the start of a census */
    uint32_t last;                        /* band + 1 */
} ldv_builder;

bool ldv_builder_start(ldv_builder *builder, ldv_error *error);
void ldv_builder_set_job(ldv_builder *builder, const char *job, size_t length);

/* True if `text` starts with the band's label. `text` is readable 8 bytes past that length. */
static inline bool ldv_builder_matches(const ldv_name *label, const char *text)
{
    static const uint8_t ones[16] = {255, 255, 255, 255, 255, 255, 255, 255};
    uint64_t a, b, mask;
    size_t at = 0;
    for (; at + 8 <= label->length; at += 8) {
        memcpy(&a, label->text + at, 8);
        memcpy(&b, text + at, 8);
        if (a != b)
            return false;
    }
    memcpy(&a, label->text + at, 8);
    memcpy(&b, text + at, 8);
    memcpy(&mask, ones + 8 - (label->length - at), 8);
    return a == (b & mask);
}

/* A band that has followed `last` before, and whose label `text` starts with; or LDV_NO_NAME. The
 * label must be followed by `terminator`, within `available` bytes. */
static inline uint32_t ldv_builder_guess(const ldv_builder *builder, uint32_t last,
                                         const char *text, size_t available, char terminator)
{
    const ldv_successors *guesses = &builder->successors.items[last];
    for (size_t i = 0; i < LDV_COUNT(guesses->bands) && guesses->bands[i] != LDV_NO_NAME; i++) {
        const ldv_name *label = &builder->profile->labels.list.items[guesses->bands[i]];
        if (label->length < available && text[label->length] == terminator &&
            ldv_builder_matches(label, text))
            return guesses->bands[i];
    }
    return LDV_NO_NAME;
}

/* The band with this label, or LDV_NO_NAME. */
uint32_t ldv_builder_find(ldv_builder *builder, const char *label, size_t length);

/* The band with this label, which is new if need be. LDV_NO_NAME on failure. */
uint32_t ldv_builder_band(ldv_builder *builder, const char *label, size_t length, ldv_error *error);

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
    builder->last = band + 1;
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
