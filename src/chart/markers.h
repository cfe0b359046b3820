/* Marker lines, with their labels in lanes above the plot. */
#ifndef LDV_CHART_MARKERS_H
#define LDV_CHART_MARKERS_H

#include "chart/axes.h"
#include "chart/content.h"
#include "chart/theme.h"

#define LDV_LANE_HEIGHT 15.0

/* Markers too close to tell apart share one flag. */
typedef struct {
    const ldv_marker *first;
    size_t count;
    double x;
    const char *label; /* NULL if there is no room for one */
    double left, right;
    int lane; /* 0 is the lowest */
} ldv_flag;

typedef struct {
    ldv_flag *flags;
    size_t count;
    int lanes; /* that are in use */
} ldv_flags;

/* Needs only the axes' horizontal part. Labels stay between `left` and `right`. */
ldv_flags ldv_plan_markers(ldv_scene *scene, const ldv_panel *panel, const ldv_axes *axes,
                           double left, double right, int most_lanes);
void ldv_draw_markers(ldv_scene *scene, const ldv_flags *plan, const ldv_axes *axes,
                      const ldv_colors *colors);

#endif
