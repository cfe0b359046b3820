/* The little that both the data and the drawing of it need to say about looks. */
#ifndef LDV_BASE_LOOK_H
#define LDV_BASE_LOOK_H

#include <ldvplot/base.h>

typedef uint32_t ldv_color; /* 0xRRGGBB */

enum {
    LDV_HATCH_RISING = 1,
    LDV_HATCH_FALLING = 2,
    LDV_HATCH_LEVEL = 4,
    LDV_HATCH_UPRIGHT = 8,
    LDV_HATCH_CROSSED = LDV_HATCH_RISING | LDV_HATCH_FALLING,
    LDV_HATCH_SQUARED = LDV_HATCH_LEVEL | LDV_HATCH_UPRIGHT,
};

typedef struct {
    ldv_color color;
    unsigned hatch;
} ldv_fill;

/* Light, dark and print. */
#define LDV_THEME_COUNT 3

/* A way to draw bands, whatever they stand for. */
typedef struct {
    const char *name;
    bool stacks;     /* each band lies on the next; otherwise all start from 0 */
    bool fills;      /* otherwise a band is a line */
    bool is_share;   /* the stack is stretched to 100% */
    bool is_centred; /* the stack lies around 0 */
    bool marks_peak;
    bool is_tree; /* one moment is drawn, with the bands nested by their parts */
} ldv_drawing;

extern const ldv_drawing ldv_draw_stack, ldv_draw_share, ldv_draw_stream, ldv_draw_lines,
    ldv_draw_overlay, ldv_draw_flame;

#endif
