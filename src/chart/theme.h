/* Themes: the colours of the frame, and paints for bands. */
#ifndef LDV_CHART_THEME_H
#define LDV_CHART_THEME_H

#include "chart/scene.h"

#include <ldvplot/chart.h>

typedef struct {
    ldv_color background, text, quiet, grid, axis;
    ldv_color note_background, alarm_background, alarm;
} ldv_colors;

const ldv_colors *ldv_theme_colors(ldv_theme theme);

/* For a band with a fill of its own. In print, `number` picks the dashes of its line. */
ldv_paint ldv_theme_paint(ldv_theme theme, ldv_fill fill, size_t number);

/* For the sum of the bands that are not shown. */
ldv_paint ldv_theme_paint_other(ldv_theme theme);

/* For a stretch whose split is lost: a pale hatching in `ink`, or in print the hatching alone. */
ldv_paint ldv_theme_paint_unknown(ldv_theme theme, ldv_color ink, unsigned hatch,
                                  unsigned print_hatch);

/* For the band at this place, from 0 to 1, in a run of bands that have an order. */
ldv_paint ldv_theme_paint_step(ldv_theme theme, double place, size_t number);

/* A flame graph's colour for a frame: of one of its branches, or of none if `branch` is SIZE_MAX.
 * Neighbours differ a little, by `name`. */
ldv_color ldv_theme_branch_color(ldv_theme theme, size_t branch, const char *name);

/* From cool at 0, through neutral, to warm at 1. */
ldv_color ldv_theme_warmth_color(ldv_theme theme, double warmth);

/* Paints that all differ, the plainest first. */
ldv_paint ldv_theme_paint_ranked(ldv_theme theme, size_t rank);

/* A band that takes its colour from its name. */
typedef struct {
    const char *name;
    double share;
    ldv_paint *paint; /* to be filled in */
} ldv_named_band;

/* The bands come best first. */
void ldv_theme_paint_by_name(ldv_theme theme, const ldv_named_band *bands, size_t count);

#endif
