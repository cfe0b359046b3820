/* The inside of a verdict. */
#ifndef LDV_ANALYSIS_VERDICT_H
#define LDV_ANALYSIS_VERDICT_H

#include "analysis/baseline.h"

struct ldv_verdict {
    const char *file;
    ldv_error error; /* why it was not judged, if the status is not LDV_OK */
    ldv_unit unit;
    const char *peak_name; /* "peak", or what else the peak is of */
    ldv_terms terms;
    const char *baseline_file, *baseline_run; /* NULL if no baseline was used */
    ldv_waste waste;                          /* if a budget rests on it */
    bool rests_on_waste;
    ldv_judgement *judgements;
    size_t count;
    ldv_warning faults[5]; /* what is wrong with the profile itself */
    size_t fault_count;
    const char *causes[LDV_CODE_COUNT + 1];
    size_t cause_count;
    bool lenient, passed;
    ldv_arena arena;
};

#endif
