#include <ldvplot/chart.h>

#include "base/error.h"
#include "chart/layout.h"
#include "render/render.h"

#include <stdlib.h>

ldv_chart *ldv_chart_lay_out(const ldv_content *content, ldv_error *error)
{
    ldv_fonts *fonts = ldv_fonts_new(error);
    ldv_chart *chart = fonts ? malloc(sizeof *chart) : NULL;
    if (chart) {
        *chart = (ldv_chart){{.measure = ldv_fonts_measure, .measure_context = fonts}, fonts};
        if (!ldv_lay_out(&chart->scene, content, error) || !ldv_fonts_check(fonts, error)) {
            ldv_chart_free(chart);
            chart = NULL;
        }
    } else if (fonts) {
        ldv_fonts_free(fonts);
        ldv_fail_memory(error);
    }
    return chart;
}

void ldv_chart_free(ldv_chart *chart)
{
    if (!chart)
        return;
    ldv_scene_free(&chart->scene);
    ldv_fonts_free(chart->fonts);
    free(chart);
}

bool ldv_chart_write(ldv_chart *chart, ldv_format format, ldv_sink *sink, ldv_error *error)
{
    if (format > LDV_FORMAT_EPS)
        return ldv_fail(error, LDV_ERROR_ARGUMENT, NULL, "a chart is SVG, PDF, PNG, PS or EPS");
    ldv_watch watch = ldv_watch_memory();
    cairo_status_t status = format == LDV_FORMAT_SVG   ? ldv_write_svg(chart, sink)
                            : format == LDV_FORMAT_PNG ? ldv_write_png(chart, sink)
                            : format == LDV_FORMAT_PDF
                                ? ldv_write_pdf(chart, sink)
                                : ldv_write_postscript(chart, format == LDV_FORMAT_EPS, sink);
    return ldv_sink_check(sink, error) && ldv_check_drawing(chart, status, watch, error);
}
