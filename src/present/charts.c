/* From an analysis, through its content, to a chart. */
#include "present/content.h"
#include "render/render.h"

/* Frees the content, which `built` says is whole. */
static ldv_chart *lay_out(ldv_content *content, bool built, ldv_error *error)
{
    ldv_chart *chart = built ? ldv_chart_lay_out(content, error) : NULL;
    ldv_content_free(content);
    return chart;
}

ldv_chart *ldv_chart_new(const ldv_analysis *analysis, const ldv_style *style, ldv_error *error)
{
    ldv_content content;
    return lay_out(&content, ldv_content_of_run(&content, analysis, style, error), error);
}

ldv_chart *ldv_chart_new_diff(const ldv_diff *diff, const ldv_style *style, ldv_error *error)
{
    ldv_content content;
    return lay_out(&content, ldv_content_of_diff(&content, diff, style, error), error);
}
