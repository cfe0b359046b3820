/* The inside of the walk over an analysis's censuses. */
#ifndef LDV_ANALYSIS_ROWS_H
#define LDV_ANALYSIS_ROWS_H

#include "analysis/analysis.h"

struct ldv_rows {
    const ldv_analysis *analysis;
    ldv_row row;
    int64_t shown;   /* the sum of the columns */
    unsigned broken; /* the waste state of each pair whose split is lost, as an ldv_state_set */

    size_t next;
    ldv_change_reader reader, biography;
    int64_t states[LDV_STATE_COUNT];
    size_t violation; /* the first that is not behind */
    int64_t values[];
};

/* Goes back to before the first census. */
void ldv_rows_rewind(ldv_rows *rows);

/* True if the rows have void_area and drag_area. */
bool ldv_rows_have_waste(const ldv_analysis *analysis);

#endif
