#include "analysis/eras.h"

#include <inttypes.h>
#include <string.h>

static bool read_era(const char *name, uint64_t *era)
{
    return ldv_read_unsigned(name, name + strlen(name), era) && *era < UINT64_MAX / 2;
}

ldv_era_ranges ldv_plan_eras(const ldv_analysis *const *analyses, size_t count)
{
    const ldv_selection *selection = &analyses[0]->question.selection;
    ldv_era_ranges ranges = {UINT64_MAX, 0, 0}, none = {0};
    size_t most = 0;
    for (size_t i = 0; i < count; i++) {
        const ldv_figures *figures = &analyses[i]->heap.figures;
        if (analyses[i]->kind != LDV_KIND_ERA || !ldv_shows_heap(analyses[i]))
            return none;
        size_t present = 0;
        for (size_t band = 0; band < figures->band_count; band++) {
            uint64_t era;
            if (!read_era(figures->bands[band].name, &era))
                return none;
            if (figures->bands[band].peak == 0)
                continue;
            ranges.first = LDV_MIN(ranges.first, era);
            ranges.last = LDV_MAX(ranges.last, era);
            present++;
        }
        most = LDV_MAX(most, present);
    }
    /* A question that picks eras out is about single ones. */
    if (selection->bands == 0 || most <= selection->bands || selection->order ||
        selection->include || selection->exclude || selection->sort != LDV_SORT_AREA)
        return none;
    ranges.step = (ranges.last - ranges.first) / selection->bands + 1;
    return ranges;
}

const char *ldv_era_range_of(const ldv_era_ranges *ranges, const char *era, ldv_arena *arena)
{
    uint64_t number;
    if (ranges->step == 0 || !read_era(era, &number) || number < ranges->first ||
        number > ranges->last)
        return era;
    uint64_t from = number - (number - ranges->first) % ranges->step,
             to = LDV_MIN(from + ranges->step - 1, ranges->last);
    return from == to ? era : ldv_arena_printf(arena, "%" PRIu64 "–%" PRIu64, from, to);
}

bool ldv_merge_eras(ldv_analysis *analysis)
{
    ldv_era_ranges ranges = ldv_plan_eras((const ldv_analysis *const[]){analysis}, 1);
    if (ranges.step == 0)
        return true;
    const ldv_series *eras = analysis->heap.series;
    ldv_name_table names = {0};
    uint32_t *map = ldv_arena_array(&analysis->arena, eras->bands.count, sizeof *map);
    bool ok = map != NULL;
    for (size_t band = 0; ok && band < eras->bands.count; band++) {
        const char *name =
            ldv_era_range_of(&ranges, eras->bands.items[band].name, &analysis->arena);
        map[band] = ldv_names_intern_string(&names, name);
        ok =
            map[band] < analysis->ranges.bands.count ||
            (map[band] != LDV_NO_NAME && LDV_PUSH(analysis->ranges.bands, ldv_label_of_text(name)));
    }
    ldv_names_free(&names);
    return ok && !analysis->arena.failed && ldv_series_regroup(eras, map, &analysis->ranges) &&
           ldv_measure_series(&analysis->shown, &analysis->ranges, analysis->heap.window,
                              &analysis->arena);
}
