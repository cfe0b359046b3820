/* A laid-out chart: shapes and text in painting order, in pixels from the top left. */
#ifndef LDV_CHART_SCENE_H
#define LDV_CHART_SCENE_H

#include "base/look.h"
#include "base/memory.h"

#define LDV_HATCH_GAP 6.0
#define LDV_HATCH_WIDTH 0.8

typedef struct {
    ldv_color color;
    ldv_color ink; /* of the hatching and the outline */
    unsigned hatch;
    bool outlined;
    double dash, gap; /* of a line; 0 is solid */
} ldv_paint;

typedef struct {
    float x, y;
} ldv_point;

typedef struct {
    double x, y, width, height;
} ldv_box;

typedef struct {
    double size;
    bool bold;
} ldv_font;

typedef enum {
    LDV_ITEM_AREA,     /* a closed polygon */
    LDV_ITEM_LINE,     /* through the points */
    LDV_ITEM_SEGMENTS, /* a line for each pair of points */
    LDV_ITEM_DOT,      /* fills its box */
    LDV_ITEM_TEXT,
} ldv_item_kind;

/* How a line of text follows the item before it. */
typedef enum {
    LDV_BREAK_NONE,     /* it starts a text of its own */
    LDV_BREAK_IN_WORD,  /* it carries that one on */
    LDV_BREAK_AT_BLANK, /* the same, after a blank that neither line has */
} ldv_break;

enum {
    LDV_MAX_LINES = 4
};

typedef struct {
    const char *lines[LDV_MAX_LINES];
    ldv_break breaks[LDV_MAX_LINES]; /* before each line */
    size_t count;
    bool is_cut; /* the last line has lost something */
} ldv_paragraph;

typedef struct {
    ldv_item_kind kind;
    ldv_paint paint;
    ldv_box box;
    const ldv_point *points;
    size_t point_count;
    double line_width;
    const char *text; /* printable; starts at `origin`, on its baseline */
    ldv_point origin;
    ldv_font font;
    bool upward; /* turned to read from bottom to top */
    ldv_break line_break;
} ldv_item;

/* The width of printable text, in ems. */
typedef double ldv_measure_text(void *context, const char *text, size_t length, bool bold);

/* Running out of memory sets arena.failed, and later calls do no harm. */
typedef struct {
    double width, height;
    double scale; /* from the scene's pixels to the output's */
    ldv_color background;
    const char *title, *description;
    LDV_ARRAY(ldv_item) items;
    ldv_measure_text *measure;
    void *measure_context;
    ldv_arena arena;
} ldv_scene;

double ldv_scene_span_width(const ldv_scene *scene, const char *text, size_t length, ldv_font font);
double ldv_scene_text_width(const ldv_scene *scene, const char *text, ldv_font font);

/* `align` is the part of the text's width that lies before x: 0, 0.5 or 1. */
void ldv_scene_text(ldv_scene *scene, double x, double y, double align, const char *text,
                    ldv_font font, ldv_color color);

/* The first line starts at x and y, and each further one `leading` lower. */
void ldv_scene_paragraph(ldv_scene *scene, double x, double y, double leading,
                         const ldv_paragraph *paragraph, ldv_font font, ldv_color color);

/* Centred on y. */
void ldv_scene_upward_text(ldv_scene *scene, double x, double y, const char *text, ldv_font font,
                           ldv_color color);

/* The points are copied. */
void ldv_scene_path(ldv_scene *scene, ldv_item_kind kind, const ldv_point *points, size_t count,
                    ldv_paint paint, double line_width);
void ldv_scene_line(ldv_scene *scene, double x0, double y0, double x1, double y1, ldv_paint paint,
                    double line_width);

/* An area or a dot. */
void ldv_scene_box(ldv_scene *scene, ldv_item_kind kind, ldv_box box, ldv_paint paint);

void ldv_scene_free(ldv_scene *scene);

static inline ldv_paint ldv_plain(ldv_color color)
{
    return (ldv_paint){.color = color};
}

static inline ldv_point ldv_point_at(double x, double y)
{
    return (ldv_point){(float)x, (float)y};
}

#endif
