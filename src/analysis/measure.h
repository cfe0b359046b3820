/* Peak, area and the other figures of a series, from every band and every row of a window. */
#ifndef LDV_ANALYSIS_MEASURE_H
#define LDV_ANALYSIS_MEASURE_H

#include "core/series.h"

#include <ldvplot/analysis.h>

typedef struct {
    ldv_figures figures;
    const ldv_series *series;
    ldv_window window;
    size_t peak_row;
    const int64_t *totals; /* by row, counted from the start of the window */
    const int64_t
        *before; /* by band: its value in the row before the window; NULL if there is none */
} ldv_measure;

static inline uint32_t ldv_band_number(const ldv_measure *measure, const ldv_band *band)
{
    return (uint32_t)(band - measure->figures.bands);
}

static inline const ldv_label *ldv_label_of(const ldv_measure *measure, const ldv_band *band)
{
    return &measure->series->bands.items[ldv_band_number(measure, band)];
}

/* The bands' figures are kept in `arena`. False if there is no memory. */
bool ldv_measure_series(ldv_measure *measure, const ldv_series *series, ldv_window window,
                        ldv_arena *arena);

/* The greatest sum of the bands that `chosen` marks. */
int64_t ldv_measure_peak_of(const ldv_measure *measure, const bool *chosen);

/* The bands, best first, in an array in `arena`. Ties go by area and then by name. */
const ldv_band **ldv_measure_rank(const ldv_measure *measure, ldv_sort sort, ldv_arena *arena);

#endif
