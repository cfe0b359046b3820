/* The parts of a summary. */
#ifndef LDV_REPORT_SUMMARY_H
#define LDV_REPORT_SUMMARY_H

#include "analysis/analysis.h"
#include "report/document.h"
#include "report/json.h"

bool ldv_summary_write_json(const ldv_analysis *const *analyses, size_t count, ldv_sink *sink,
                            ldv_error *error);

#endif
