/* The inside of a diff. */
#ifndef LDV_ANALYSIS_DIFF_H
#define LDV_ANALYSIS_DIFF_H

#include "analysis/peaks.h"

enum {
    LDV_BEFORE,
    LDV_AFTER,
    LDV_SIDES
};

struct ldv_diff {
    /* The two analyses over one set of bands: a band has the same number on both sides, and both
     * have the same columns, except that either may lack OTHER. */
    ldv_analysis sides[LDV_SIDES];
    const uint32_t *by_change; /* every band, the greatest change first */
    bool same_clock;           /* otherwise times and areas cannot be compared */
    bool same_basis; /* otherwise one biography is observed and one is not, so their states cannot
                        be */
    ldv_peak_change lead; /* the band, or a trace's owner, whose peak clearly changed the most */
    ldv_profile
        *saved; /* if the first run is a summary: the little that stands in for its profile */
    ldv_warning warnings[4];
    size_t warning_count;

    ldv_series series[LDV_SIDES]; /* they share one array of labels, which the first owns */
    ldv_arena arena;
};

/* Gives both sides the same bands, with the stacks that differ only by (id) summed, and each cut as
 * the other run may have cut it. `maps` get each original band's new number. False if there is no
 * memory. */
bool ldv_diff_match_bands(ldv_diff *diff, const ldv_analysis *const originals[LDV_SIDES],
                          uint32_t *maps[LDV_SIDES]);

/* `saved` is NULL, or the summary's run that `before` stands in for. */
struct ldv_baseline_run;
ldv_diff *ldv_compare(const ldv_analysis *before, const ldv_analysis *after,
                      const struct ldv_baseline_run *saved, ldv_error *error);

/* Fails if the first run is a summary, which cannot be drawn. */
bool ldv_diff_has_censuses(const ldv_diff *diff, ldv_error *error);

static inline const ldv_band *ldv_diff_band(const ldv_diff *diff, int side, uint32_t band)
{
    return &diff->sides[side].shown.figures.bands[band];
}

#endif
