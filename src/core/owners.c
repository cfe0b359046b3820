#include "core/owners.h"

#include "core/deaths.h"

#include <stdlib.h>

typedef struct {
    uint32_t band; /* + 1; 0 until the site has wasted something */
    int64_t held[2];
    double since[2], area[2]; /* by LDV_VOID and LDV_DRAG */
    double dragged;
} site_tally;

typedef struct {
    const ldv_deaths *deaths;
    ldv_identity by;
    ldv_name_table identities;
    ldv_series_writer writer;
    site_tally *sites;
} aggregation;

static const char *identity_of(const ldv_site *site, ldv_identity by)
{
    const char *name = by == LDV_BY_MODULE        ? site->module
                       : by == LDV_BY_TYPE        ? site->type
                       : by == LDV_BY_DESCRIPTION ? site->description
                                                  : site->cost_centre;
    return *name ? name : "(unknown)";
}

static bool assign_band(aggregation *a, uint32_t site)
{
    const char *name = identity_of(&a->deaths->sites.items[site].names, a->by);
    uint32_t band = ldv_names_intern_string(&a->identities, name);
    a->sites[site].band = band + 1;
    if (band != a->writer.series->bands.count)
        return band != LDV_NO_NAME;
    return ldv_series_add_band(a->writer.series, name, NULL) && ldv_writer_sync(&a->writer);
}

static void settle(site_tally *site, ldv_state kind, double now)
{
    site->area[kind] += (double)site->held[kind] * (now - site->since[kind]);
    site->since[kind] = now;
}

static bool accumulate(aggregation *a, const ldv_series *heap, ldv_waste_kinds kinds,
                       ldv_window window)
{
    for (size_t row = 0; row < window.end; row++) {
        double now = ldv_window_boundary(heap, window, row);
        ldv_delta_reader reader = ldv_deaths_read(a->deaths, row + 1);
        for (ldv_delta delta; ldv_next_delta(&reader, &delta);) {
            site_tally *site = &a->sites[delta.site];
            if (!ldv_delta_is(&delta, kinds))
                continue;
            if (site->band == 0 && !assign_band(a, delta.site))
                return false;
            uint64_t difference = ldv_delta_difference(&delta);
            settle(site, delta.kind, now);
            ldv_apply(&site->held[delta.kind], difference);
            ldv_apply(ldv_writer_value(&a->writer, site->band - 1), difference);
            if (delta.kind == LDV_DRAG && (!delta.ends || row <= window.first))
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
    double *worst = calloc(bands + 1, sizeof *worst);
    owners->list = calloc(bands + 1, sizeof *owners->list);
    for (size_t i = 0; worst && owners->list && i < a->deaths->sites.count; i++) {
        site_tally *site = &a->sites[i];
        if (site->band == 0)
            continue;
        uint32_t band = site->band - 1;
        settle(site, LDV_VOID, end);
        settle(site, LDV_DRAG, end);
        owners->list[band].void_area += site->area[LDV_VOID];
        owners->list[band].drag_area += site->area[LDV_DRAG];
        owners->list[band].dragged += site->dragged;
        double area = site->area[LDV_VOID] + site->area[LDV_DRAG];
        if (area >= worst[band]) {
            worst[band] = area;
            owners->series.bands.items[band].location = a->deaths->sites.items[i].names.location;
        }
    }
    bool ok = worst && owners->list;
    free(worst);
    return ok;
}

bool ldv_owners_build(ldv_owners *owners, const ldv_profile *profile, ldv_identity by,
                      ldv_waste_kinds kinds, ldv_window window)
{
    aggregation a = {
        .deaths = profile->deaths,
        .by = by,
        .writer = {.series = &owners->series, .carries = true},
        .sites = calloc(profile->deaths->sites.count + 1, sizeof(site_tally)),
    };
    bool ok = a.sites && accumulate(&a, &profile->heap, kinds, window) &&
              sum_sites(&a, owners, ldv_window_boundary(&profile->heap, window, window.end));
    ldv_names_free(&a.identities);
    ldv_writer_free(&a.writer);
    free(a.sites);
    return ok;
}

void ldv_owners_free(ldv_owners *owners)
{
    ldv_series_free(&owners->series);
    free(owners->list);
    owners->list = NULL;
}
