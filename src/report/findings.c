#include "report/findings.h"

#include "analysis/next_steps.h"
#include "analysis/trends.h"

#include <string.h>

#define NOTABLE "256 KiB"
_Static_assert(LDV_NOTABLE_BYTES == 256 << 10, "NOTABLE spells this out");

#define BY_MUCH " by " NOTABLE " or more"
#define NO_TOTAL_GROWTH "No findings: the heap does not keep growing" BY_MUCH

static bool surely_wastes_little(const ldv_analysis *analysis)
{
    const ldv_waste *waste = &analysis->waste;
    return ldv_is_observed(analysis) &&
           waste->share + waste->margin + waste->unobserved < LDV_MUCH_WASTE;
}

const char *ldv_no_findings_words(const ldv_analysis *analysis)
{
    const ldv_figures *figures = &analysis->census.figures;
    if (analysis->findings.count > 0 || figures->censuses == 0 ||
        analysis->profile->violations.count > 0)
        return NULL;
    if (ldv_lacks_stacks(analysis->profile))
        return "No findings in what was counted. This GHC leaves threads and their stacks out of a "
               "profiled run, unless you add `+RTS -xt`.";
    if (*analysis->filter)
        return "No findings in the part of the heap that this run's filter lets through.";
    if (analysis->profile->value_unit.kind != LDV_UNIT_BYTES)
        return "No findings.";
    if (figures->peak < LDV_NOTABLE_BYTES)
        return "No findings: every census is under " NOTABLE ", which is too little to chase.";
    if (!analysis->findings.could_show[LDV_FOUND_GROWS])
        return "No findings, but there are too few censuses here to show growth.";
    if (analysis->findings.judged_each_band)
        return "No findings: nothing keeps growing" BY_MUCH ".";
    return surely_wastes_little(analysis) ? NO_TOTAL_GROWTH
               ", and less than a quarter of heap-time is wasted."
                                          : NO_TOTAL_GROWTH ".";
}

static void put_none(ldv_document *document, const ldv_analysis *analysis)
{
    const char *words = ldv_no_findings_words(analysis);
    if (words) {
        ldv_document_prose(document, words);
    } else if (analysis->profile->heap.times.count == 0) {
        ldv_document_prose(document, LDV_NO_HEAP_PROFILE);
        ldv_document_commands(document, ldv_rerun(analysis, "-hT -l", &document->arena));
    }
}

void ldv_put_findings(ldv_document *document, const ldv_analysis *analysis)
{
    const ldv_findings *findings = &analysis->findings;
    if (findings->count == 0)
        put_none(document, analysis);
    for (size_t i = 0; i < findings->count; i++) {
        const ldv_finding *finding = &findings->list[i];
        ldv_document_text(
            document, ldv_arena_printf(&document->arena, "[%s] %s", finding->code, finding->text),
            false);
        /* Findings in a row that have the same step share it. */
        if (i + 1 < findings->count && strcmp(finding->advice, finding[1].advice) == 0 &&
            strcmp(finding->commands, finding[1].commands) == 0)
            continue;
        ldv_document_prose(document, finding->advice);
        ldv_document_commands(document, finding->commands);
    }
}

json_t *ldv_finding_json(const ldv_finding *finding)
{
    json_t *object =
        json_pack("{ss so}", "code", finding->code, "text", ldv_json_text(finding->text));
    const char *const fields[][2] = {{"name", finding->name},
                                     {"location", finding->location},
                                     {"holder", finding->holder},
                                     {"advice", finding->advice},
                                     {"commands", finding->commands}};
    for (size_t i = 0; i < LDV_COUNT(fields); i++)
        if (*fields[i][1])
            ldv_json_set(&object, fields[i][0], ldv_json_text(fields[i][1]));
    if (finding->bytes > 0)
        ldv_json_set(&object, "bytes", json_integer(finding->bytes));
    return object;
}
