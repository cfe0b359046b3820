/* The public views. Each is a name for a source and a way of drawing it. */
#ifndef LDV_ANALYSIS_VIEWS_H
#define LDV_ANALYSIS_VIEWS_H

#include "analysis/source.h"

typedef struct {
    const char *name;
    const ldv_source *source;
    const ldv_drawing *drawing;
} ldv_view_info;

/* NULL past the last one. */
const ldv_view_info *ldv_view_get(ldv_view view);

/* The view of a counter. */
const ldv_view_info *ldv_view_of_counter(ldv_counter counter);

#endif
