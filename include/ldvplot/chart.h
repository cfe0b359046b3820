/* Charts, written to a sink or painted onto a Cairo context. */
#ifndef LDVPLOT_CHART_H
#define LDVPLOT_CHART_H

#include <cairo.h>
#include <ldvplot/analysis.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    LDV_THEME_LIGHT,
    LDV_THEME_DARK,
    LDV_THEME_PRINT,
} ldv_theme;

/* The ranges of a chart's axes. */
typedef struct {
    double value, duration;
} ldv_extent;

/* How a chart looks. All zeros is the default. */
typedef struct {
    int width, height; /* pixels, or points in PDF and PostScript; a height of 0 fits the legend */
    double scale;      /* multiplies the output's size; 0 is 1 */
    ldv_theme theme;
    const char *title;   /* instead of the job */
    int64_t y_max;       /* the top of the value axis; higher values are cut off */
    ldv_extent at_least; /* to put several charts on one scale */
    bool no_markers, no_legend;
    bool bare;        /* only the axes, the bands and the legend */
    bool every_band;  /* otherwise the legend leaves out a band that is too thin to see */
    bool keeps_theme; /* otherwise a light page turns dark for a reader who prefers that */
} ldv_style;

typedef struct ldv_chart ldv_chart;

/* The ranges that a chart of this analysis needs. */
LDV_API ldv_extent ldv_chart_extent(const ldv_analysis *analysis);

/* Lays a chart out. `style` may be NULL. A chart borrows nothing. Fails with LDV_ERROR_LIMIT if it
 * would be too large, and with LDV_ERROR_NO_DATA if there is nothing to draw. */
LDV_API ldv_chart *ldv_chart_new(const ldv_analysis *analysis, const ldv_style *style,
                                 ldv_error *error);

/* The same for two runs, side by side on one scale. */
LDV_API ldv_chart *ldv_chart_new_diff(const ldv_diff *diff, const ldv_style *style,
                                      ldv_error *error);

/* What was painted or written stays valid. */
LDV_API void ldv_chart_free(ldv_chart *chart);

/* The size of the output, with the style's scale applied. */
LDV_API void ldv_chart_get_size(const ldv_chart *chart, double *width, double *height);

/* Writes SVG, PDF, PNG, PS or EPS, and leaves the sink to be committed. The same chart always gives
 * the same bytes. */
LDV_API bool ldv_chart_write(ldv_chart *chart, ldv_format format, ldv_sink *sink, ldv_error *error);

/* Paints from (0, 0) to the chart's size in user space, and leaves the context's state as it was.
 */
LDV_API bool ldv_chart_paint(ldv_chart *chart, cairo_t *cairo, ldv_error *error);

#ifdef __cplusplus
}
#endif

#endif
