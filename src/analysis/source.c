#include "analysis/source.h"

const ldv_band **ldv_source_rank_counts(const ldv_source *source, const ldv_measure *measure,
                                        ldv_arena *arena)
{
    /* A count's own peak includes all that it counted before the window. */
    size_t count = measure->figures.band_count;
    ldv_band *counted = ldv_arena_array(arena, count, sizeof *counted);
    if (!counted)
        return NULL;
    for (uint32_t band = 0; band < count; band++) {
        counted[band] = measure->figures.bands[band];
        counted[band].peak = ldv_source_count(source, measure, band);
    }
    ldv_measure within = *measure;
    within.figures.bands = counted;
    const ldv_band **ranked = ldv_measure_rank(&within, LDV_SORT_PEAK, arena);
    for (size_t i = 0; ranked && i < count; i++)
        ranked[i] = &measure->figures.bands[ldv_band_number(&within, ranked[i])];
    return ranked;
}
