/* The data of the HTML page. */
#ifndef LDV_PAGE_PAGE_H
#define LDV_PAGE_PAGE_H

#include "present/content.h"
#include "render/fonts.h"
#include "report/json.h"

/* A laid-out view. Its bands and ticks are left out, since the page's script moves those: it gets
 * the frame that they fill, and the ticks for every range that it can zoom to. */
json_t *ldv_page_view(const ldv_content *content, ldv_fonts *fonts, ldv_error *error);

/* The multiples of a unit, for showing a quantity. */
json_t *ldv_page_multiples(const ldv_unit *unit);

/* Writes the points of a plot as a JSON object. */
void ldv_page_put_points(ldv_sink *sink, const ldv_content *content);

/* The table of all bands, with their sparklines. */
json_t *ldv_page_bands(const ldv_analysis *analysis);

#endif
