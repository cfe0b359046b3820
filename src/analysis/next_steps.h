/* What to do about a finding. Each step leads to a profile that says more, or to the source. */
#ifndef LDV_ANALYSIS_NEXT_STEPS_H
#define LDV_ANALYSIS_NEXT_STEPS_H

#include "analysis/analysis.h"

/* Sets the finding's advice and commands. `is_named` says that the profile tells who allocated the
 * data. */
void ldv_advise(ldv_finding *finding, ldv_code code, bool is_named, ldv_analysis *analysis);

/* The run's own command line, with ARGS for its arguments. `flags` take the place of any that begin
 * with the same letter, and of its -h flags. */
const char *ldv_rerun(const ldv_analysis *analysis, const char *flags, ldv_arena *arena);

/* True for a profiled run without -xt, under a GHC that then counts no thread or stack. */
bool ldv_lacks_stacks(const ldv_profile *profile);

#endif
