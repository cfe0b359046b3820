/* Everything that a chart says, before any of it has a place. It is all that layout is given. */
#ifndef LDV_CHART_CONTENT_H
#define LDV_CHART_CONTENT_H

#include "base/units.h"
#include "chart/plot.h"

#include <ldvplot/chart.h>

enum {
    LDV_MAX_CELLS = 3,
    LDV_MAX_NOTICES = 8,
    LDV_MAX_PANELS = 2
};

/* Ever shorter forms of a name, without the name itself. */
typedef struct {
    const char **list;
    size_t count;
    size_t harmless; /* so many lose nothing that a reader would miss */
} ldv_name_forms;

typedef struct {
    const char *label, *note;
    ldv_name_forms forms;
    const char *cells[LDV_MAX_CELLS];
    const ldv_layer *layer; /* NULL for a row with no swatch */
} ldv_legend_row;

/* One table of the legend. */
typedef struct {
    const char *title;
    const char *headings[LDV_MAX_CELLS];
    ldv_legend_row *rows;
    size_t count;
} ldv_legend_table;

typedef struct {
    const char *heading, *caption; /* NULL in a chart of one run */
    ldv_plot plot;
    double start, end;
    ldv_unit time_unit;
    bool counts_eras;
    const char *time_title;
    const ldv_marker *markers; /* those between start and end */
    size_t marker_count;
    bool marks_peak;
} ldv_panel;

typedef struct {
    const char *text;
    bool is_alarm;
} ldv_notice;

/* A frame of a flame graph. Its `start` and `end` are parts of the width, from 0 to 1. */
typedef struct {
    const char *label, *note;
    size_t depth;
    double start, end;
    ldv_color color;
} ldv_flame_box;

typedef struct {
    const char *label;
    ldv_color color;
} ldv_swatch;

typedef struct {
    ldv_flame_box *boxes; /* NULL if the chart is no flame graph */
    size_t count, rows;
    const char *caption; /* what its widths are */
    ldv_swatch key[3];   /* what its colours are, if they mean something */
    size_t key_count;
} ldv_flame;

/* Its text is printable. It may borrow from whatever it was made of. */
typedef struct {
    ldv_style style;
    const char *title, *subtitle, *headline;
    ldv_notice notices[LDV_MAX_NOTICES];
    size_t notice_count;
    ldv_panel panels[LDV_MAX_PANELS];
    size_t panel_count;
    ldv_flame flame; /* in place of the panels and the legend */
    ldv_unit value_unit;
    const char *value_title;
    bool is_cumulative; /* values are areas, and so need not be whole */
    double highest;     /* value that the axis must reach */
    bool is_cut;        /* the style fixes the top of the axis there */
    ldv_legend_table tables[2];
    size_t table_count;
    bool has_own_names; /* the legend lists only our short ones, and none from the profile */
    ldv_arena arena;
} ldv_content;

#endif
