/* The diagnosis of a profile. */
#ifndef LDV_ANALYSIS_FINDINGS_H
#define LDV_ANALYSIS_FINDINGS_H

#include <ldvplot/analysis.h>

/* Of heap-time: the least that is a finding. */
#define LDV_MUCH_WASTE 0.25

/* In their order of importance. */
typedef enum {
    LDV_FOUND_THUNKS,
    LDV_FOUND_GROWS,
    LDV_FOUND_WASTE,
    LDV_FOUND_OUTSIDE_CENSUS,
    LDV_FOUND_ARRAYS,
    LDV_FOUND_CONCENTRATED,
    LDV_FOUND_READS_UNSEEN,
    LDV_FOUND_NO_COST_CENTRES,
    LDV_FOUND_NO_INFO_TABLES,
    LDV_FOUND_NAMES_CUT,
    LDV_FOUND_FEW_CENSUSES,
    LDV_CODE_COUNT,
} ldv_code;

typedef struct {
    const char *word;
    const char *needs; /* what a profile must have to show it, as a sentence; NULL if any can */
} ldv_code_info;

extern const ldv_code_info ldv_codes[LDV_CODE_COUNT];

typedef struct {
    ldv_finding list[LDV_CODE_COUNT];
    size_t count;
    const char *headline; /* a few words on the first, if a chart should lead with them */
    bool could_show[LDV_CODE_COUNT]; /* the profile has the finding, or rules it out */
    bool judged_each_band;           /* for growth, as strictly as the total */
} ldv_findings;

/* Sets the analysis's findings, and a trace's holders. False if there is no memory. */
bool ldv_diagnose(ldv_analysis *analysis);

/* NULL if there is none. */
const ldv_finding *ldv_finding_with(const ldv_findings *findings, ldv_code code);

/* Reads a list such as "grows,thunks". */
bool ldv_read_codes(const char *list, bool chosen[LDV_CODE_COUNT], ldv_error *error);

#endif
