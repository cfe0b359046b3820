/* The peak of each band by name, which is all that a saved summary and a profile have in common. */
#ifndef LDV_ANALYSIS_PEAKS_H
#define LDV_ANALYSIS_PEAKS_H

#include "analysis/analysis.h"

typedef struct {
    const char
        *name; /* without a stack's number or a closure's line, which differ between builds */
    int64_t peak;
} ldv_named_peak;

typedef struct {
    ldv_named_peak *list;
    size_t count;
    const char *kind; /* as JSON has it, or LDV_OF_OWNERS */
} ldv_peaks;

#define LDV_OF_OWNERS "owners"

/* A copy of the band's name, without the place that a closure's name ends in. */
const char *ldv_name_without_place(const ldv_band *band, ldv_arena *arena);

ldv_peaks ldv_peaks_of_bands(const ldv_figures *figures, const char *kind, ldv_arena *arena);

/* Those of a trace's owners, or else of the heap's bands. */
ldv_peaks ldv_peaks_of(const ldv_analysis *analysis, ldv_arena *arena);

typedef struct {
    const char *name; /* NULL if nothing changed, or if the bands are not of one kind */
    int64_t before, after;
} ldv_peak_change;

/* Of bands that share a name, the largest stands for all. */
ldv_peak_change ldv_greatest_change(const ldv_peaks *before, const ldv_peaks *after,
                                    bool only_growth, ldv_arena *arena);

#endif
