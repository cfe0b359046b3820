/* Holding a profile to one budget. */
#ifndef LDV_ANALYSIS_BUDGETS_H
#define LDV_ANALYSIS_BUDGETS_H

#include "analysis/verdict.h"

typedef struct {
    const ldv_analysis *analysis;
    const ldv_gate *gate;
    ldv_verdict *verdict;
    const ldv_baseline_run *baseline; /* once a budget has used one */
    ldv_error *error;
    bool wanted[LDV_CODE_COUNT]; /* the findings that a budget forbids */
} ldv_judging;

/* False if the budget cannot be judged. One that passes only because of what the profile does not
 * show cannot be. */
bool ldv_judge(ldv_judging *judging, const ldv_budget *budget, ldv_judgement *judgement);

#endif
