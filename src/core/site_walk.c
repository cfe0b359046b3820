#include "core/site_walk.h"

#include <stdlib.h>

static uint32_t *place_of(const ldv_site_walk *walk, uint32_t site, unsigned kind)
{
    return &walk->places[(size_t)site * LDV_KIND_COUNT + kind];
}

static inline ldv_site_samples *samples_of(ldv_site_walk *walk, uint32_t site, unsigned kind)
{
    uint32_t *place = place_of(walk, site, kind);
    if (*place == 0 &&
        LDV_PUSH(walk->live, (ldv_site_samples){{.site = site, .state = ldv_state_of_kind(kind)},
                                                .kind = kind}))
        *place = (uint32_t)walk->live.count;
    return *place ? &walk->live.items[*place - 1] : NULL;
}

static void drop_empty(ldv_site_walk *walk)
{
    ldv_site_samples *live = walk->live.items;
    for (size_t i = walk->live.count; i-- > 0;) {
        if (live[i].weight != 0 || live[i].bytes != 0)
            continue;
        const ldv_site_samples *last = &live[--walk->live.count];
        *place_of(walk, last->change.site, last->kind) = (uint32_t)i + 1;
        *place_of(walk, live[i].change.site, live[i].kind) = 0;
        live[i] = *last;
    }
}

/* Takes all the deltas of the census. */
static bool weigh(ldv_site_walk *walk)
{
    if (!walk->places &&
        !(walk->places = calloc(walk->deaths->sites.count * LDV_KIND_COUNT, sizeof *walk->places)))
        return false;
    drop_empty(walk);
    for (ldv_delta delta; ldv_next_delta(&walk->deltas, &delta);) {
        ldv_site_samples *samples = samples_of(walk, delta.site, delta.kind);
        if (!samples)
            return false;
        ldv_apply(&samples->weight, ldv_delta_difference(&delta));
        ldv_apply(&walk->weights[delta.kind], ldv_delta_difference(&delta));
        samples->new_weight += delta.ends ? 0 : (int64_t)delta.bytes;
    }
    return true;
}

static bool scale(ldv_site_walk *walk)
{
    int64_t bytes[LDV_KIND_COUNT];
    ldv_scale_census(walk->estimate->censuses.items[walk->era - 1].total, walk->weights, bytes);
    ldv_apportioner shares[LDV_KIND_COUNT];
    for (unsigned kind = 0; kind < LDV_KIND_COUNT; kind++)
        shares[kind] = (ldv_apportioner){.total = bytes[kind], .all_weights = walk->weights[kind]};
    const ldv_site_samples *unsampled = NULL;
    if (walk->weights[LDV_UNSAMPLED] == 0 && bytes[LDV_UNSAMPLED] > 0 &&
        !(unsampled = samples_of(walk, walk->estimate->unknown_site, LDV_UNSAMPLED)))
        return false;
    for (size_t i = 0; i < walk->live.count; i++) {
        ldv_site_samples *samples = &walk->live.items[i];
        int64_t now = samples == unsampled ? bytes[LDV_UNSAMPLED]
                                           : ldv_apportion(&shares[samples->kind], samples->weight);
        samples->change.difference = (uint64_t)(now - samples->bytes);
        samples->change.arrived =
            samples->new_weight > 0
                ? (double)now * (double)samples->new_weight / (double)samples->weight
                : 0;
        samples->bytes = now;
        samples->new_weight = 0;
    }
    return true;
}

bool ldv_site_walk_next(ldv_site_walk *walk)
{
    walk->deltas = ldv_deaths_read(walk->deaths, ++walk->era);
    walk->given = 0;
    return !walk->estimate || (weigh(walk) && scale(walk));
}

void ldv_site_walk_free(ldv_site_walk *walk)
{
    free(walk->live.items);
    free(walk->places);
}
