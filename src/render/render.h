/* Painting a scene with Cairo, and writing it in each format. */
#ifndef LDV_RENDER_RENDER_H
#define LDV_RENDER_RENDER_H

#include "base/shortage.h"
#include "base/sink.h"
#include "chart/content.h"
#include "render/fonts.h"

struct ldv_chart {
    ldv_scene scene;
    ldv_fonts *fonts;
};

/* The chart borrows nothing. */
ldv_chart *ldv_chart_lay_out(const ldv_content *content, ldv_error *error);

/* These paint in the scene's own pixels. Text lies over every shape. */
void ldv_paint_shapes(const ldv_scene *scene, cairo_t *cairo);
void ldv_paint_text(const ldv_scene *scene, ldv_fonts *fonts, cairo_t *cairo);

/* Paints the whole chart onto a surface of its size, and returns the first failure. */
cairo_status_t ldv_paint_surface(ldv_chart *chart, cairo_surface_t *surface);

/* Writes what is left of a surface, and destroys it. Returns `status`, or else its own failure. */
cairo_status_t ldv_close_surface(cairo_surface_t *surface, cairo_status_t status);

/* Ends a watch that began before the drawing. Cairo's status is not enough: after some failed
 * allocations it leaves out a shape or a font, and reports success. */
bool ldv_check_drawing(const ldv_chart *chart, cairo_status_t status, ldv_watch watch,
                       ldv_error *error);

/* A cairo_write_func_t, with a sink as its closure. */
cairo_status_t ldv_cairo_write(void *sink, const unsigned char *data, unsigned length);

cairo_status_t ldv_write_svg(ldv_chart *chart, ldv_sink *sink);
cairo_status_t ldv_write_png(ldv_chart *chart, ldv_sink *sink);
cairo_status_t ldv_write_pdf(ldv_chart *chart, ldv_sink *sink);
cairo_status_t ldv_write_postscript(ldv_chart *chart, bool encapsulated, ldv_sink *sink);

#endif
