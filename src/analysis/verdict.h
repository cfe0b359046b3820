/* The inside of a verdict. */
#ifndef LDV_ANALYSIS_VERDICT_H
#define LDV_ANALYSIS_VERDICT_H

#include "base/memory.h"
#include "base/units.h"

#include <ldvplot/check.h>

struct ldv_verdict {
    const char *file;
    ldv_unit unit;
    ldv_waste waste; /* if a budget rests on it */
    bool rests_on_waste;
    ldv_judgement *judgements;
    size_t count;
    ldv_warning faults[4]; /* what is wrong with the profile itself */
    size_t fault_count;
    bool lenient, passed;
    ldv_arena arena;
};

#endif
