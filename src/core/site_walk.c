#include "core/site_walk.h"

#include <stdlib.h>

static uint32_t *place_of(const ldv_site_walk *walk, uint32_t site, unsigned kind)
{
    return &walk->places[(size_t)site * LDV_KIND_COUNT + kind];
}

static ldv_site_cell *cell_of(ldv_site_walk *walk, uint32_t site, unsigned kind)
{
    uint32_t *place = place_of(walk, site, kind);
    if (*place == 0 && LDV_PUSH(walk->cells, (ldv_site_cell){.site = site, .kind = kind}))
        *place = (uint32_t)walk->cells.count;
    return *place ? &walk->cells.items[*place - 1] : NULL;
}

static void drop_empty_cells(ldv_site_walk *walk)
{
    ldv_site_cell *cells = walk->cells.items;
    for (size_t i = walk->cells.count; i-- > 0;) {
        if (cells[i].weight != 0 || cells[i].bytes != 0)
            continue;
        const ldv_site_cell *last = &cells[--walk->cells.count];
        *place_of(walk, last->site, last->kind) = (uint32_t)i + 1;
        *place_of(walk, cells[i].site, cells[i].kind) = 0;
        cells[i] = *last;
    }
}

static bool scale_cells(ldv_site_walk *walk)
{
    int64_t bytes[LDV_KIND_COUNT];
    ldv_scale_census(walk->estimate->censuses.items[walk->era - 1].total, walk->weights, bytes);
    ldv_apportioner shares[LDV_KIND_COUNT];
    for (unsigned kind = 0; kind < LDV_KIND_COUNT; kind++)
        shares[kind] = (ldv_apportioner){.total = bytes[kind], .all_weights = walk->weights[kind]};
    const ldv_site_cell *unsampled = NULL;
    if (walk->weights[LDV_UNSAMPLED] == 0 && bytes[LDV_UNSAMPLED] > 0 &&
        !(unsampled = cell_of(walk, walk->estimate->unknown_site, LDV_UNSAMPLED)))
        return false;
    for (size_t i = 0; i < walk->cells.count; i++) {
        ldv_site_cell *cell = &walk->cells.items[i];
        int64_t now = cell == unsampled ? bytes[LDV_UNSAMPLED]
                                        : ldv_apportion(&shares[cell->kind], cell->weight);
        cell->difference = now - cell->bytes;
        cell->bytes = now;
        cell->arrived = cell->new_weight > 0
                            ? (double)now * (double)cell->new_weight / (double)cell->weight
                            : 0;
        cell->new_weight = 0;
    }
    return true;
}

bool ldv_site_walk_next(ldv_site_walk *walk)
{
    if (!walk->places &&
        !(walk->places = calloc(walk->deaths->sites.count * LDV_KIND_COUNT, sizeof *walk->places)))
        return false;
    drop_empty_cells(walk);
    ldv_delta_reader reader = ldv_deaths_read(walk->deaths, ++walk->era);
    for (ldv_delta delta; ldv_next_delta(&reader, &delta);) {
        ldv_site_cell *cell = cell_of(walk, delta.site, delta.kind);
        if (!cell)
            return false;
        ldv_apply(&cell->weight, ldv_delta_difference(&delta));
        ldv_apply(&walk->weights[delta.kind], ldv_delta_difference(&delta));
        cell->new_weight += delta.ends ? 0 : (int64_t)delta.bytes;
    }
    return scale_cells(walk);
}

void ldv_site_walk_free(ldv_site_walk *walk)
{
    free(walk->cells.items);
    free(walk->places);
}
