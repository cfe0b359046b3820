/* The bands of a -he profile are eras. Too many to show are merged into ranges, since OTHER would
 * mix old and new. */
#ifndef LDV_ANALYSIS_ERAS_H
#define LDV_ANALYSIS_ERAS_H

#include "analysis/analysis.h"

/* Eras from `first` on, in ranges of `step`. */
typedef struct {
    uint64_t first, last, step; /* a step of 0 merges nothing */
} ldv_era_ranges;

/* Ranges that suit the `heap` of each analysis. They have one question. */
ldv_era_ranges ldv_plan_eras(const ldv_analysis *const *analyses, size_t count);

/* "17–20" */
const char *ldv_era_range_of(const ldv_era_ranges *ranges, const char *era, ldv_arena *arena);

/* Makes `shown` the ranges, if the analysis needs any. False if there is no memory. */
bool ldv_merge_eras(ldv_analysis *analysis);

#endif
