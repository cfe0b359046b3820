/* Findings, in a document and in JSON. */
#ifndef LDV_REPORT_FINDINGS_H
#define LDV_REPORT_FINDINGS_H

#include "analysis/analysis.h"
#include "report/document.h"
#include "report/json.h"

#define LDV_NO_HEAP_PROFILE "There is no heap profile here. Next, record one:"

/* What to say of a diagnosed profile that has no findings, with code between backquotes. NULL if it
 * has some, is corrupt or has no census. */
const char *ldv_no_findings_words(const ldv_analysis *analysis);

/* Each finding with its next step, or a word on there being none. */
void ldv_put_findings(ldv_document *document, const ldv_analysis *analysis);

json_t *ldv_finding_json(const ldv_finding *finding);

#endif
