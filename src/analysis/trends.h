/* Whether sizes keep rising. It goes by censuses and not by time, so a busy machine changes little.
 */
#ifndef LDV_ANALYSIS_TRENDS_H
#define LDV_ANALYSIS_TRENDS_H

#include "analysis/measure.h"

enum {
    LDV_STAGES = 5 /* into which the later part of a run is divided; each needs a census */
};

/* Less than this is within what the runtime's own buffers may do. */
#define LDV_NOTABLE_BYTES ((int64_t)256 << 10)

/* The least that a size has been in each stage. A sawtooth's floor is level, and a leak's rises. */
typedef struct {
    int64_t least[LDV_STAGES];
} ldv_floors;

static inline int64_t ldv_rise(const ldv_floors *floors)
{
    return floors->least[LDV_STAGES - 1] - floors->least[0];
}

bool ldv_keeps_rising(const ldv_floors *floors);

typedef struct {
    double from, to; /* the times between which a rise is measured */
    ldv_floors total, marked;
    LDV_ARRAY(uint32_t) bands; /* those large enough to matter */
    ldv_floors *floors;        /* of each of them */
    bool marked_climbs;        /* the marked bands' sum spends much of the run on its way up */
} ldv_trends;

/* The measure has at least LDV_STAGES censuses. The trends must be freed in any case. False if
 * there is no memory. */
bool ldv_trends_find(ldv_trends *trends, const ldv_measure *measure, const bool *marked,
                     bool finished);
void ldv_trends_free(ldv_trends *trends);

#endif
