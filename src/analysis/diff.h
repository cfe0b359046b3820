/* The inside of a diff. */
#ifndef LDV_ANALYSIS_DIFF_H
#define LDV_ANALYSIS_DIFF_H

#include "analysis/analysis.h"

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
    ldv_warning warnings[4];
    size_t warning_count;

    ldv_series series[LDV_SIDES];
    ldv_arena arena;
};

static inline const ldv_band *ldv_diff_band(const ldv_diff *diff, int side, uint32_t band)
{
    return &diff->sides[side].shown.figures.bands[band];
}

#endif
