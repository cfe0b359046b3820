/* PDF and PostScript. */
#include "render/render.h"

#include <cairo-pdf.h>
#include <cairo-ps.h>
#include <string.h>

cairo_status_t ldv_write_pdf(ldv_chart *chart, ldv_sink *sink)
{
    double width, height;
    ldv_chart_get_size(chart, &width, &height);
    cairo_surface_t *surface =
        cairo_pdf_surface_create_for_stream(ldv_cairo_write, sink, width, height);
    cairo_pdf_surface_restrict_to_version(surface,
                                          CAIRO_PDF_VERSION_1_5); /* what pdfTeX includes */
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, chart->scene.title);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATOR, "ldvplot");
    /* Cairo stamps the present time, unless it is given a date that it cannot parse. */
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATE_DATE, "");
    return ldv_close_surface(surface, ldv_paint_surface(chart, surface));
}

cairo_status_t ldv_write_postscript(ldv_chart *chart, bool encapsulated, ldv_sink *sink)
{
    double width, height;
    ldv_chart_get_size(chart, &width, &height);
    ldv_sink whole = {0};
    cairo_surface_t *surface =
        cairo_ps_surface_create_for_stream(ldv_cairo_write, &whole, width, height);
    cairo_ps_surface_set_eps(surface, encapsulated);
    cairo_status_t status = ldv_close_surface(surface, ldv_paint_surface(chart, surface));

    size_t size;
    const char *text = ldv_sink_data(&whole, &size), *end = text + size;
    const char *stamp = strstr(text, "\n%%CreationDate:");
    const char *rest = stamp ? strchr(stamp + 1, '\n') : NULL;
    if (rest) {
        ldv_sink_write(sink, text, (size_t)(stamp - text));
        text = rest;
    }
    ldv_sink_write(sink, text, (size_t)(end - text));
    if (whole.failure)
        status = CAIRO_STATUS_NO_MEMORY;
    ldv_sink_release(&whole);
    return status;
}
