#include "analysis/peaks.h"

#include "analysis/rebuilt_names.h"
#include "base/text.h"
#include "core/closures.h"

#include <stdlib.h>
#include <string.h>

const char *ldv_name_without_place(const ldv_band *band, ldv_arena *arena)
{
    const char *place =
        *band->location ? ldv_arena_printf(arena, ", %s", ldv_short_place(band->location, arena))
                        : "";
    return ldv_arena_copy(arena, band->name,
                          strlen(band->name) -
                              (ldv_text_ends_with(band->name, place) ? strlen(place) : 0));
}

ldv_peaks ldv_peaks_of_bands(const ldv_figures *figures, const char *kind, ldv_arena *arena)
{
    ldv_peaks peaks = {ldv_arena_array(arena, figures->band_count, sizeof(ldv_named_peak)), 0,
                       kind};
    for (const ldv_band *band = figures->bands; peaks.list && peaks.count < figures->band_count;
         band++)
        peaks.list[peaks.count++] = (ldv_named_peak){
            ldv_label_of_text(ldv_name_without_place(band, arena)).bare, band->peak};
    return peaks;
}

ldv_peaks ldv_peaks_of(const ldv_analysis *analysis, ldv_arena *arena)
{
    return analysis->owners && !analysis->selected
               ? ldv_peaks_of_bands(&analysis->owners->measure.figures, LDV_OF_OWNERS, arena)
               : ldv_peaks_of_bands(&analysis->heap.figures, ldv_kind_name(analysis->kind), arena);
}

ldv_peak_change ldv_greatest_change(const ldv_peaks *before, const ldv_peaks *after,
                                    bool only_growth, ldv_arena *arena)
{
    ldv_peak_change most = {0};
    if (before->count == 0 || strcmp(before->kind, after->kind) != 0)
        return most;
    ldv_rebuilt_names rebuilt = {.arena = arena};
    for (size_t i = 0; i < before->count; i++)
        ldv_rebuilt_add(&rebuilt, 0, before->list[i].name);
    for (size_t i = 0; i < after->count; i++)
        ldv_rebuilt_add(&rebuilt, 1, after->list[i].name);
    ldv_rebuilt_settle(&rebuilt);
    ldv_name_table names = {0};
    ldv_peak_change *all = calloc(before->count + after->count, sizeof *all);
    bool ok = all != NULL;
    for (size_t i = 0; ok && i < before->count + after->count; i++) {
        const ldv_named_peak *own =
            i < before->count ? &before->list[i] : &after->list[i - before->count];
        const char *name = ldv_rebuilt_common_name(&rebuilt, own->name);
        uint32_t number = ldv_names_intern_string(&names, name);
        ok = number != LDV_NO_NAME;
        if (!ok)
            break;
        int64_t *peak = i < before->count ? &all[number].before : &all[number].after;
        *peak = LDV_MAX(*peak, own->peak);
        all[number].name = name;
    }
    for (size_t i = 0; ok && i < names.list.count; i++)
        if (llabs(all[i].after - all[i].before) > llabs(most.after - most.before) &&
            (!only_growth || all[i].after > all[i].before))
            most = all[i];
    arena->failed |= !ok;
    ldv_names_free(&names);
    ldv_rebuilt_free(&rebuilt);
    free(all);
    return most;
}
