#include "core/owners.h"

#include "core/deaths.h"

#include <stdlib.h>

typedef struct {
    uint32_t band; /* + 1; 0 until the site has had bytes in a state that counts */
    int64_t bytes[LDV_STATE_COUNT];
    double since[LDV_STATE_COUNT], areas[LDV_STATE_COUNT];
    double dragged;
} site_tally;

typedef struct {
    const ldv_deaths *deaths;
    const ldv_grouping_info *grouping;
    ldv_owners *owners;
    ldv_name_table groups;
    ldv_series_writer writer;
    site_tally *sites;
} aggregation;

static bool assign_band(aggregation *a, uint32_t site)
{
    const char *name = a->grouping->group_of(&a->deaths->sites.items[site].parts, &a->owners->text);
    name = *name ? name : "(unknown)";
    uint32_t band = ldv_names_intern_string(&a->groups, name);
    a->sites[site].band = band + 1;
    if (band != a->owners->series.bands.count)
        return band != LDV_NO_NAME;
    return LDV_PUSH(a->owners->series.bands, ldv_label_of_text(name)) &&
           ldv_writer_sync(&a->writer);
}

static void settle(site_tally *site, ldv_state state, double now)
{
    site->areas[state] += (double)site->bytes[state] * (now - site->since[state]);
    site->since[state] = now;
}

static bool accumulate(aggregation *a, const ldv_series *heap, ldv_state_set states,
                       ldv_window window)
{
    for (size_t row = 0; row < window.end; row++) {
        double now = ldv_window_boundary(heap, window, row);
        ldv_delta_reader reader = ldv_deaths_read(a->deaths, row + 1);
        for (ldv_delta delta; ldv_next_delta(&reader, &delta);) {
            site_tally *site = &a->sites[delta.site];
            if (!ldv_state_is_in(delta.state, states))
                continue;
            if (site->band == 0 && !assign_band(a, delta.site))
                return false;
            uint64_t difference = ldv_delta_difference(&delta);
            settle(site, delta.state, now);
            ldv_apply(&site->bytes[delta.state], difference);
            ldv_apply(ldv_writer_value(&a->writer, site->band - 1), difference);
            if (delta.state == LDV_DRAG && (!delta.ends || row <= window.first))
                site->dragged += (double)(int64_t)difference;
        }
        if (!ldv_writer_end_row(&a->writer, heap->times.items[row]))
            return false;
    }
    return true;
}

static bool sum_sites(aggregation *a, ldv_owners *owners, double end)
{
    size_t bands = owners->series.bands.count;
    double *largest = calloc(bands + 1, sizeof *largest);
    owners->list = calloc(bands + 1, sizeof *owners->list);
    for (size_t i = 0; largest && owners->list && i < a->deaths->sites.count; i++) {
        site_tally *site = &a->sites[i];
        if (site->band == 0)
            continue;
        uint32_t band = site->band - 1;
        ldv_owner *owner = &owners->list[band];
        double area = 0;
        for (ldv_state state = 0; state < LDV_STATE_COUNT; state++) {
            settle(site, state, end);
            owner->areas[state] += site->areas[state];
            area += site->areas[state];
        }
        owner->dragged += site->dragged;
        owner->linger = owner->dragged > 0 ? owner->areas[LDV_DRAG] / owner->dragged : 0;
        if (area >= largest[band]) {
            largest[band] = area;
            owners->series.bands.items[band].location = a->deaths->sites.items[i].parts.location;
        }
    }
    bool ok = largest && owners->list;
    free(largest);
    return ok;
}

bool ldv_owners_build(ldv_owners *owners, const ldv_profile *profile,
                      const ldv_grouping_info *grouping, ldv_state_set states, ldv_window window)
{
    aggregation a = {
        .deaths = profile->deaths,
        .grouping = grouping,
        .owners = owners,
        .writer = {.series = &owners->series, .carries = true},
        .sites = calloc(profile->deaths->sites.count + 1, sizeof(site_tally)),
    };
    bool ok = a.sites && accumulate(&a, &profile->heap, states, window) &&
              sum_sites(&a, owners, ldv_window_boundary(&profile->heap, window, window.end));
    ldv_names_free(&a.groups);
    ldv_writer_free(&a.writer);
    free(a.sites);
    return ok && !owners->text.failed;
}

void ldv_owners_free(ldv_owners *owners)
{
    ldv_series_free(&owners->series);
    ldv_arena_free(&owners->text);
    free(owners->list);
    owners->list = NULL;
}
