/* ldvplot: charts and figures from GHC heap profiles.
 *
 * Data flows one way:
 *
 *     a file, or a ledger  ->  ldv_profile  ->  ldv_analysis  ->  ldv_chart, or a report
 *
 * Conventions, for every call:
 *  - Failure is NULL or false, with the reason in the ldv_error given, which may itself be NULL.
 *  - An object borrows those it was made from: free it first. Freeing NULL does nothing.
 *  - Strings and arrays that a call returns belong to the object asked.
 *  - A result that is returned alone, by pointer, may gain fields at its end in a later release.
 *  - Text from a profile is returned as raw bytes. Pass it through ldv_printable() to show it.
 *  - The library has no global state and never prints or exits. Profiles and analyses are
 *    read-only and may be shared between threads; use any other object from one thread at a time.
 */
#ifndef LDVPLOT_H
#define LDVPLOT_H

#include <ldvplot/analysis.h>
#include <ldvplot/base.h>
#include <ldvplot/chart.h>
#include <ldvplot/check.h>
#include <ldvplot/ledger.h>
#include <ldvplot/profile.h>
#include <ldvplot/report.h>

#endif
