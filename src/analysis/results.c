/* What a caller can ask of an analysis. */
#include "analysis/analysis.h"
#include "base/error.h"

ldv_analysis *ldv_analysis_new(const ldv_profile *profile, const ldv_query *query, ldv_error *error)
{
    ldv_query asked = query ? *query : ldv_query_default();
    if (!ldv_query_is_valid(&asked, error))
        return NULL;
    ldv_question question = ldv_question_of(&asked);
    ldv_analysis *analysis =
        ldv_analyse(profile, &question, ldv_view_get(asked.view)->drawing, error);
    if (!analysis || ldv_diagnose(analysis))
        return analysis;
    ldv_analysis_free(analysis);
    ldv_fail_memory(error);
    return NULL;
}

const char *ldv_analysis_get_job(const ldv_analysis *analysis)
{
    return analysis->job;
}

const char *ldv_analysis_get_fallback(const ldv_analysis *analysis)
{
    return analysis->fell_back ? analysis->source->name : NULL;
}

ldv_kind ldv_analysis_get_kind(const ldv_analysis *analysis)
{
    return analysis->kind;
}

const ldv_figures *ldv_analysis_get_figures(const ldv_analysis *analysis)
{
    return &analysis->heap.figures;
}

const ldv_figures *ldv_analysis_get_census_figures(const ldv_analysis *analysis)
{
    return &analysis->census.figures;
}

const ldv_figures *ldv_analysis_get_view_figures(const ldv_analysis *analysis)
{
    return &analysis->shown.figures;
}

int64_t ldv_analysis_get_count(const ldv_analysis *analysis, size_t band)
{
    bool counted =
        analysis->source->reading == LDV_COUNTS && band < analysis->shown.figures.band_count;
    return counted ? ldv_source_count(analysis->source, &analysis->shown, (uint32_t)band) : 0;
}

const ldv_waste *ldv_analysis_get_waste(const ldv_analysis *analysis)
{
    return ldv_is_biography(analysis) ? &analysis->waste : NULL;
}

const ldv_finding *ldv_analysis_get_finding(const ldv_analysis *analysis, size_t rank)
{
    return rank < analysis->findings.count ? &analysis->findings.list[rank] : NULL;
}

static const ldv_owner *owner_at(const ldv_attribution *attribution, size_t rank)
{
    return attribution && rank < attribution->measure.figures.band_count
               ? ldv_owner_of(attribution, attribution->ranked[rank])
               : NULL;
}

const ldv_owner *ldv_analysis_get_culprit(const ldv_analysis *analysis, size_t rank)
{
    return owner_at(analysis->culprits, rank);
}

const ldv_owner *ldv_analysis_get_owner(const ldv_analysis *analysis, size_t rank)
{
    return owner_at(analysis->owners, rank);
}

const ldv_owner *ldv_analysis_get_holder(const ldv_analysis *analysis, size_t rank)
{
    return owner_at(analysis->holders, rank);
}

const ldv_rollup *ldv_analysis_get_rollup(const ldv_analysis *analysis, size_t rank)
{
    return rank < analysis->rollups.count ? &analysis->rollups.list[rank] : NULL;
}

const ldv_column *ldv_analysis_get_column_figures(const ldv_analysis *analysis, size_t column)
{
    return column < analysis->columns.count ? &analysis->columns.list[column] : NULL;
}

const char *ldv_analysis_get_column(const ldv_analysis *analysis, size_t column)
{
    return column < analysis->columns.count ? analysis->columns.list[column].label : NULL;
}
