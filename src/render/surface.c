/* Painting a whole chart onto a Cairo context or surface. */
#include "render/render.h"

#include "base/error.h"

#include <math.h>

void ldv_chart_get_size(const ldv_chart *chart, double *width, double *height)
{
    *width = round(chart->scene.width * chart->scene.scale);
    *height = round(chart->scene.height * chart->scene.scale);
}

bool ldv_check_drawing(const ldv_chart *chart, cairo_status_t status, ldv_watch watch,
                       ldv_error *error)
{
    if (ldv_ran_short(watch) || status == CAIRO_STATUS_NO_MEMORY)
        return ldv_fail_memory(error);
    if (!ldv_fonts_check(chart->fonts, error))
        return false;
    return status == CAIRO_STATUS_SUCCESS ||
           ldv_fail(error, LDV_ERROR_IO, NULL, "cannot draw: %s", cairo_status_to_string(status));
}

bool ldv_chart_paint(ldv_chart *chart, cairo_t *cairo, ldv_error *error)
{
    double width, height;
    ldv_chart_get_size(chart, &width, &height);
    ldv_watch watch = ldv_watch_memory();
    cairo_path_t *path = cairo_copy_path(cairo); /* cairo_save() does not keep it */
    cairo_save(cairo);
    cairo_scale(cairo, width / chart->scene.width, height / chart->scene.height);
    ldv_paint_shapes(&chart->scene, cairo);
    ldv_paint_text(&chart->scene, chart->fonts, cairo);
    cairo_restore(cairo);
    cairo_append_path(cairo, path);
    cairo_path_destroy(path);
    return ldv_check_drawing(chart, cairo_status(cairo), watch, error);
}

cairo_status_t ldv_paint_surface(ldv_chart *chart, cairo_surface_t *surface)
{
    cairo_t *cairo = cairo_create(surface);
    ldv_error error;
    bool starved = !ldv_chart_paint(chart, cairo, &error) && error.status == LDV_ERROR_MEMORY;
    cairo_status_t status = starved ? CAIRO_STATUS_NO_MEMORY : cairo_status(cairo);
    cairo_destroy(cairo);
    return status;
}

cairo_status_t ldv_close_surface(cairo_surface_t *surface, cairo_status_t status)
{
    cairo_surface_finish(surface);
    if (status == CAIRO_STATUS_SUCCESS)
        status = cairo_surface_status(surface);
    cairo_surface_destroy(surface);
    return status;
}

cairo_status_t ldv_cairo_write(void *sink, const unsigned char *data, unsigned length)
{
    ldv_sink_write(sink, data, length);
    return CAIRO_STATUS_SUCCESS; /* the sink keeps the real reason for a failure */
}
