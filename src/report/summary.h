/* The parts of a summary. */
#ifndef LDV_REPORT_SUMMARY_H
#define LDV_REPORT_SUMMARY_H

#include "analysis/analysis.h"
#include "report/document.h"
#include "report/json.h"

bool ldv_summary_write_json(const ldv_analysis *const *analyses, size_t count, ldv_sink *sink,
                            ldv_error *error);

/* What the figures usually mean, and the next command to run. */
void ldv_summary_advice(ldv_document *document, const ldv_analysis *analysis);

/* How long a dragged byte of this owner lingers, on average. */
static inline double ldv_linger(const ldv_owner *owner)
{
    return owner->dragged > 0 ? owner->drag_area / owner->dragged : 0;
}

static inline const ldv_owner *ldv_owner_of(const ldv_analysis *analysis, const ldv_band *band)
{
    return &analysis->culprits.owners.list[band - analysis->culprits.measure.figures.bands];
}

#endif
