/* Which bands of two runs are the same. */
#include "analysis/diff.h"

#include "analysis/eras.h"
#include "analysis/rebuilt_names.h"
#include "core/closures.h"

#include <string.h>

/* The length of the shortest stack that +RTS -L has cut. */
static size_t cut_length(const ldv_analysis *const originals[LDV_SIDES])
{
    size_t shortest = SIZE_MAX - 1;
    for (int side = 0; side < LDV_SIDES; side++) {
        const ldv_series *series = originals[side]->shown.series;
        for (size_t i = 0; originals[side]->kind == LDV_KIND_COST_CENTRE && i < series->bands.count;
             i++)
            if (ldv_label_is_cut(&series->bands.items[i]))
                shortest = LDV_MIN(shortest, strlen(series->bands.items[i].bare));
    }
    return shortest;
}

/* A closure is matched by what it is, and not by its line, which moves from build to build. */
static ldv_label common_label(const ldv_label *own, size_t cut, const ldv_era_ranges *eras,
                              const ldv_rebuilt_names *rebuilt, ldv_arena *arena)
{
    const char *name = ldv_rebuilt_common_name(
        rebuilt, ldv_era_range_of(eras, ldv_label_cut(arena, own, cut), arena));
    if (own->parts && !own->parts->stack && own->parts->closure != LDV_CLOSURE_UNKNOWN) {
        ldv_parts parts = *own->parts;
        parts.location = "";
        name = ldv_closure_name(&parts, arena);
    }
    bool is_cut = own->parts && own->parts->stack && name != own->bare;
    return (ldv_label){name, name, own->location, is_cut ? NULL : own->parts};
}

static const ldv_measure *own_bands(const ldv_analysis *analysis)
{
    return ldv_shows_heap(analysis) ? &analysis->heap : &analysis->shown;
}

static ldv_rebuilt_names find_rebuilt(const ldv_analysis *const originals[LDV_SIDES],
                                      ldv_arena *arena)
{
    ldv_rebuilt_names rebuilt = {.arena = arena};
    for (int side = 0; side < LDV_SIDES; side++) {
        const ldv_series *series = own_bands(originals[side])->series;
        for (size_t band = 0; band < series->bands.count; band++)
            ldv_rebuilt_add(&rebuilt, side, series->bands.items[band].bare);
    }
    ldv_rebuilt_settle(&rebuilt);
    return rebuilt;
}

bool ldv_diff_match_bands(ldv_diff *diff, const ldv_analysis *const originals[LDV_SIDES],
                          uint32_t *maps[LDV_SIDES])
{
    ldv_name_table names = {0};
    ldv_series *first = &diff->series[LDV_BEFORE];
    size_t cut = cut_length(originals);
    ldv_era_ranges eras = ldv_plan_eras(originals, LDV_SIDES);
    ldv_rebuilt_names rebuilt = find_rebuilt(originals, &diff->arena);
    /* Growing by steps would leave holes in the heap that nothing later is small enough to fill. */
    size_t most = own_bands(originals[LDV_BEFORE])->series->bands.count +
                  own_bands(originals[LDV_AFTER])->series->bands.count;
    bool ok = LDV_RESERVE(first->bands, most) && LDV_RESERVE(names.list, most);
    for (int side = 0; ok && side < LDV_SIDES; side++) {
        const ldv_series *series = own_bands(originals[side])->series;
        maps[side] = ldv_arena_array(&diff->arena, series->bands.count, sizeof(uint32_t));
        ok = maps[side] != NULL;
        for (size_t band = 0; ok && band < series->bands.count; band++) {
            ldv_label label =
                common_label(&series->bands.items[band], cut, &eras, &rebuilt, &diff->arena);
            uint32_t number = maps[side][band] = ldv_names_intern_string(&names, label.name);
            ok = number < first->bands.count ||
                 (number != LDV_NO_NAME && LDV_PUSH(first->bands, label));
        }
    }
    ldv_names_free(&names);
    ldv_rebuilt_free(&rebuilt);
    diff->series[LDV_AFTER].bands = first->bands;
    for (int side = 0; ok && side < LDV_SIDES; side++) {
        diff->sides[side] = *originals[side];
        diff->sides[side].arena = (ldv_arena){0};
        ok =
            ldv_series_regroup(own_bands(originals[side])->series, maps[side], &diff->series[side]);
    }
    return ok;
}
