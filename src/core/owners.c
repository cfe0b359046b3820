#include "core/owners.h"

#include "core/grouper.h"
#include "core/site_walk.h"

#include <stdlib.h>
#include <string.h>

/* A place with this share of a band is the band's place. */
#define ALL_OF_IT 0.995

typedef struct {
    uint32_t band; /* + 1; 0 until the site has had bytes in a state that counts */
    int64_t bytes[LDV_STATE_COUNT];
    double since[LDV_STATE_COUNT], areas[LDV_STATE_COUNT];
    double dragged;
} site_tally;

typedef struct {
    const ldv_profile *profile;
    ldv_state_set states;
    ldv_window window;
    ldv_owners *owners;
    ldv_grouper grouper;
    ldv_series_writer writer;
    site_tally *sites;
    ldv_cells *cells;  /* if not NULL, these are built in place of `owners` */
    uint32_t *cell_of; /* by site and state: the cell + 1 */
    bool timed;        /* otherwise no time passes in the window, and each census weighs the same */
    double now;
} aggregation;

static const ldv_parts *parts_of(const aggregation *a, size_t site)
{
    const ldv_site_record *record = &a->profile->deaths->sites.items[site];
    return record->declared ? &record->parts : &ldv_no_parts;
}

static bool is_by_holder(const aggregation *a)
{
    return a->grouper.rule.by == ldv_grouping_get(LDV_BY_HOLDER);
}

const char *ldv_site_location(const ldv_parts *parts, const ldv_grouping_info *by)
{
    if (by == ldv_grouping_get(LDV_BY_HOLDER))
        return parts->holder ? parts->holder->location : "";
    const char *of_stack = !by || by->keeps_parts ? ldv_stack_location(parts->stack) : "";
    return *of_stack ? of_stack : parts->location;
}

static const char *location_of(const aggregation *a, size_t site)
{
    return ldv_site_location(parts_of(a, site), a->grouper.rule.by);
}

static bool assign_band(aggregation *a, uint32_t site)
{
    ldv_label label = {"", "", location_of(a, site), parts_of(a, site)};
    ldv_series *series = &a->owners->series;
    uint32_t band = a->grouper.rule.by ? ldv_grouper_place(&a->grouper, &label, LDV_KIND_UNKNOWN)
                    : LDV_PUSH(series->bands, label) ? (uint32_t)series->bands.count - 1
                                                     : LDV_NO_NAME;
    a->sites[site].band = band + 1;
    return band != LDV_NO_NAME && ldv_writer_sync(&a->writer);
}

static void settle(site_tally *site, ldv_state state, double now)
{
    site->areas[state] += (double)site->bytes[state] * (now - site->since[state]);
    site->since[state] = now;
}

static bool change_cell(aggregation *a, uint32_t site, ldv_state state, uint64_t difference)
{
    uint32_t *cell = &a->cell_of[(size_t)site * LDV_STATE_COUNT + state];
    if (*cell == 0) {
        if (!LDV_PUSH(a->cells->series.bands, (ldv_label){"", "", "", parts_of(a, site)}) ||
            !LDV_PUSH(a->cells->states, state) || !ldv_writer_sync(&a->writer))
            return false;
        *cell = (uint32_t)a->cells->states.count;
    }
    ldv_apply(ldv_writer_value(&a->writer, *cell - 1), difference);
    return true;
}

/* `arrived` is how many of the bytes are new to the state. */
static inline bool change(aggregation *a, size_t row, uint32_t number, ldv_state state,
                          uint64_t difference, double arrived)
{
    if (a->cells)
        return change_cell(a, number, state, difference);
    site_tally *site = &a->sites[number];
    if (!ldv_state_is_in(state, a->states))
        return true;
    if (site->band == 0 && !assign_band(a, number))
        return false;
    settle(site, state, a->now);
    ldv_apply(&site->bytes[state], difference);
    ldv_apply(ldv_writer_value(&a->writer, site->band - 1), difference);
    if (state == LDV_DRAG)
        site->dragged += row <= a->window.first ? (double)(int64_t)difference : arrived;
    return true;
}

static bool add_deaths(aggregation *a, size_t row)
{
    ldv_delta_reader reader = ldv_deaths_read(a->profile->deaths, row + 1);
    for (ldv_delta delta; ldv_next_delta(&reader, &delta);)
        if (!change(a, row, delta.site, ldv_state_of_kind(delta.kind), ldv_delta_difference(&delta),
                    delta.ends ? 0 : (double)delta.bytes))
            return false;
    return true;
}

static bool add_samples(aggregation *a, size_t row, ldv_site_walk *walk)
{
    bool ok = ldv_site_walk_next(walk);
    for (size_t i = 0; ok && i < walk->cells.count; i++) {
        const ldv_site_cell *cell = &walk->cells.items[i];
        ok = change(a, row, cell->site, ldv_state_of_kind(cell->kind), (uint64_t)cell->difference,
                    cell->arrived);
    }
    return ok;
}

static double boundary(const aggregation *a, size_t row)
{
    return a->timed ? ldv_window_boundary(&a->profile->heap, a->window, row)
                    : (double)(LDV_MAX(row, a->window.first) - a->window.first);
}

static bool accumulate(aggregation *a)
{
    ldv_site_walk walk = {.deaths = a->profile->deaths, .estimate = a->profile->estimate};
    bool ok = true;
    for (size_t row = 0; ok && row < a->window.end; row++) {
        a->now = boundary(a, row);
        ok = (walk.estimate ? add_samples(a, row, &walk) : add_deaths(a, row)) &&
             ldv_writer_end_row(&a->writer, a->profile->heap.times.items[row]);
    }
    a->now = boundary(a, a->window.end);
    ldv_site_walk_free(&walk);
    return ok;
}

static double sum(const double *areas)
{
    double area = 0;
    for (ldv_state state = 0; state < LDV_STATE_COUNT; state++)
        area += areas[state];
    return area;
}

/* Boyer and Moore's vote: if a place has most of an owner's area, it is the one left standing. */
static void vote(ldv_owner *owner, const char *location, double area)
{
    double *lead = &owner->main_location_share;
    *lead += owner->main_location && strcmp(owner->main_location, location) == 0 ? area : -area;
    if (*lead < 0 || !owner->main_location) {
        *lead = -*lead;
        owner->main_location = location;
    }
}

static void add_site(aggregation *a, size_t number)
{
    site_tally *site = &a->sites[number];
    ldv_owner *owner = &a->owners->list[site->band - 1];
    for (ldv_state state = 0; state < LDV_STATE_COUNT; state++) {
        settle(site, state, a->now);
        owner->areas[state] += site->areas[state];
    }
    a->owners->unobserved[parts_of(a, number)->closure] += site->areas[LDV_INHERENT_USE];
    owner->dragged += site->dragged;
    vote(owner, location_of(a, number), sum(site->areas));
}

static void conclude(const aggregation *a, ldv_owner *owner, ldv_label *label)
{
    double area = sum(owner->areas);
    owner->main_location_share = area > 0 ? owner->main_location_share / area : 0;
    if (owner->main_location_share <= 0.5 || !owner->main_location || !*owner->main_location) {
        owner->main_location = "";
        owner->main_location_share = 0;
    }
    label->location = owner->main_location_share >= ALL_OF_IT ? owner->main_location : "";
    for (ldv_state state = 0; state < LDV_STATE_COUNT; state++) {
        owner->shares[state] = area > 0 ? owner->areas[state] / area : 0;
        owner->areas[state] *= a->timed;
    }
    owner->linger = owner->dragged > 0 ? owner->areas[LDV_DRAG] / owner->dragged : 0;
}

/* Holders of one name may hang from different roots. The path is that of the largest site. */
static bool find_paths(aggregation *a)
{
    size_t bands = a->owners->series.bands.count;
    const site_tally **largest = calloc(bands + 1, sizeof(const site_tally *));
    if (!largest)
        return false;
    for (const site_tally *site = a->sites; site < a->sites + a->profile->deaths->sites.count;
         site++)
        if (site->band != 0 &&
            (!largest[site->band - 1] || sum(site->areas) > sum(largest[site->band - 1]->areas)))
            largest[site->band - 1] = site;
    for (size_t band = 0; band < bands; band++)
        a->owners->list[band].path = ldv_holder_path(
            parts_of(a, (size_t)(largest[band] - a->sites))->holder, &a->owners->text);
    free(largest);
    return true;
}

static bool sum_sites(aggregation *a)
{
    size_t bands = a->owners->series.bands.count, sites = a->profile->deaths->sites.count;
    ldv_owner *list = a->owners->list = calloc(bands + 1, sizeof *list);
    if (!list)
        return false;
    for (size_t site = 0; site < sites; site++)
        if (a->sites[site].band != 0)
            add_site(a, site);
    for (size_t band = 0; band < bands; band++)
        list[band].main_location_share = 0;
    for (size_t site = 0; site < sites; site++) {
        ldv_owner *owner = a->sites[site].band != 0 ? &list[a->sites[site].band - 1] : NULL;
        if (owner && owner->main_location &&
            strcmp(owner->main_location, location_of(a, site)) == 0)
            owner->main_location_share += sum(a->sites[site].areas);
    }
    for (size_t band = 0; band < bands; band++)
        conclude(a, &list[band], &a->owners->series.bands.items[band]);
    return !is_by_holder(a) || find_paths(a);
}

bool ldv_owners_build(ldv_owners *owners, const ldv_profile *profile,
                      const ldv_grouping_rule *grouping, ldv_state_set states, ldv_window window)
{
    aggregation a = {
        .profile = profile,
        .states = states,
        .window = window,
        .owners = owners,
        .writer = {.series = &owners->series, .carries = true},
        .sites = calloc(profile->deaths->sites.count + 1, sizeof(site_tally)),
        .timed = ldv_window_boundary(&profile->heap, window, window.end) > 0,
    };
    bool ok = ldv_grouper_start(&a.grouper, grouping, &owners->series, &owners->text) && a.sites &&
              accumulate(&a) && sum_sites(&a);
    ok &= ldv_grouper_finish(&a.grouper);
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

bool ldv_cells_build(ldv_cells *cells, const ldv_profile *profile, ldv_window window)
{
    aggregation a = {
        .profile = profile,
        .window = window,
        .writer = {.series = &cells->series, .carries = true},
        .cells = cells,
        .cell_of = calloc(profile->deaths->sites.count + 1, LDV_STATE_COUNT * sizeof(uint32_t)),
    };
    bool ok = a.cell_of && accumulate(&a);
    ldv_writer_free(&a.writer);
    free(a.cell_of);
    return ok;
}

void ldv_cells_free(ldv_cells *cells)
{
    ldv_series_free(&cells->series);
    free(cells->states.items);
}
