/* The inside of a baseline. */
#ifndef LDV_ANALYSIS_BASELINE_H
#define LDV_ANALYSIS_BASELINE_H

#include "base/memory.h"

#include <ldvplot/check.h>

typedef struct {
    const char *file;
    int64_t peak;
    bool measured; /* it has a census */
    bool sound, whole;
} ldv_baseline_run;

struct ldv_baseline {
    LDV_ARRAY(ldv_baseline_run) runs;
    ldv_arena text;
};

/* The run to compare `file` with. */
const ldv_baseline_run *ldv_baseline_find(const ldv_baseline *baseline, const char *file,
                                          ldv_error *error);

#endif
