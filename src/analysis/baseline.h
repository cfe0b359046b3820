/* The inside of a baseline. */
#ifndef LDV_ANALYSIS_BASELINE_H
#define LDV_ANALYSIS_BASELINE_H

#include "analysis/peaks.h"
#include "analysis/terms.h"
#include "base/input.h"

#include <ldvplot/check.h>

typedef struct ldv_baseline_run {
    const char *file, *program;
    ldv_terms terms;
    int64_t peak, heap_size; /* -1 for one that was not measured */
    bool is_grouped;         /* its bands are a trace's owners, even if `terms` does not say so */
    bool sound, whole;
    ldv_peaks peaks;

    /* Only a summary has these. */
    const char *job, *kind;
    ldv_figures figures; /* of each band, only the name, location, peak, area and share */
    ldv_waste waste;
} ldv_baseline_run;

struct ldv_baseline {
    const char *file;
    bool is_summary;
    LDV_ARRAY(ldv_baseline_run) runs;
    ldv_arena text;
};

/* Adds a run for each profile of a JSON summary. */
bool ldv_baseline_parse_summary(ldv_baseline *baseline, ldv_input *input, ldv_error *error);

/* The baseline's run to compare the analysis with. Fails unless it was measured on the same terms.
 */
const ldv_baseline_run *ldv_baseline_find(const ldv_gate *gate, const ldv_analysis *analysis,
                                          ldv_error *error);

#endif
