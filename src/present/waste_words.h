/* What may be said of a biography's void and drag. Only what the probe observed is called waste:
 * GHC's own count includes evaluated data that is in constant use. */
#ifndef LDV_PRESENT_WASTE_WORDS_H
#define LDV_PRESENT_WASTE_WORDS_H

#include "analysis/diff.h"

#define LDV_READS_UNSEEN "GHC does not see reads of evaluated data"

/* "waste", or "drag and void". */
const char *ldv_waste_noun(ldv_basis basis);

/* That, "live heap", or a list such as "lag and use". */
const char *ldv_states_noun(ldv_state_set states, ldv_basis basis, ldv_arena *arena);

/* "±3", in percentage points. */
ldv_short ldv_margin_words(double margin);

/* "53% of heap-time is wasted (±3)", or as much of that as is known. */
const char *ldv_waste_sentence(const ldv_analysis *analysis, ldv_arena *arena);

/* The figures in that sentence, as text. */
typedef struct {
    const char *share, *whole;
    const char *margin;          /* NULL if it is not known */
    const char *unobserved;      /* NULL if there is little */
    const char *unobserved_noun; /* NULL if it is not known */
    bool is_next_to_nothing;
} ldv_waste_figures;

/* The same sentence for other figures of the same profile. */
const char *ldv_waste_words(const ldv_analysis *analysis, const ldv_waste_figures *figures,
                            ldv_arena *arena);

/* The same for the heap at one moment, as "it", from the shares that are void or drag and that are
 * unobserved. */
const char *ldv_waste_part(const ldv_analysis *analysis, double share, double unobserved,
                           ldv_arena *arena);

/* "53% (±3)", "at least 4%", "up to 9%", "<0.1% (seen)" or, for GHC's own count, "82%". */
ldv_short ldv_waste_share(const ldv_analysis *analysis);

/* " (GHC does not see...)" for its own count, and otherwise "". */
const char *ldv_waste_caveat(const ldv_analysis *analysis);

/* True if there is enough of it to be worth asking whose it is. */
bool ldv_waste_matters(const ldv_analysis *analysis);

/* "who wastes it", or "drag and void from". */
const char *ldv_culprits_title(const ldv_analysis *analysis);

#endif
