/* What the rules for findings share. */
#ifndef LDV_ANALYSIS_DIAGNOSIS_H
#define LDV_ANALYSIS_DIAGNOSIS_H

#include "analysis/analysis.h"
#include "analysis/suspects.h"

typedef struct {
    ldv_analysis *analysis;
    ldv_arena *arena;
    ldv_evidence evidence;
    bool knows_closures;               /* the kinds of closure in `closures` cover the heap */
    ldv_closure *closures;             /* by band of the evidence */
    bool *chosen;                      /* likewise, as room to work in */
    double *weights;                   /* likewise */
    ldv_finding found[LDV_CODE_COUNT]; /* those with a code */
    const char *headlines[LDV_CODE_COUNT];
} ldv_diagnosis;

/* Records a finding. `suspects` may be NULL. */
void ldv_find(ldv_diagnosis *d, ldv_code code, const ldv_suspects *suspects, int64_t bytes,
              const char *text);

static inline ldv_short ldv_size_words(const ldv_diagnosis *d, int64_t bytes)
{
    return ldv_quantity((double)bytes, &d->analysis->profile->value_unit);
}

/* The rules on what is wrong with the program. Without memory, the first is false and the others
 * set the arena's `failed`. */
bool ldv_find_growth(ldv_diagnosis *d);
void ldv_find_waste(ldv_diagnosis *d);
void ldv_find_arrays(ldv_diagnosis *d);
void ldv_find_concentration(ldv_diagnosis *d);

/* The rules on what the profile leaves out. */
void ldv_find_blind_spots(ldv_diagnosis *d);

#endif
