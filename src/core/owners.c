#include "core/owners.h"

#include "core/grouper.h"
#include "core/site_walk.h"

#include <stdlib.h>
#include <string.h>

/* A place with this share of a band is the band's place. */
#define ALL_OF_IT 0.995

typedef struct {
    int64_t bytes[LDV_STATE_COUNT];
    double since[LDV_STATE_COUNT], areas[LDV_STATE_COUNT];
    double dragged;
} site_tally;

/* What is summed for each site, whatever the grouping. */
typedef struct {
    const ldv_profile *profile;
    ldv_window window;
    bool timed; /* otherwise no time passes in the window, and each census weighs the same */
    site_tally *sites;
    size_t site_count;
} tallies;

/* A site within a grouping. */
typedef struct {
    uint32_t band; /* + 1; 0 until the site has had bytes in a state that counts */
    const char *location;
} member;

/* One ldv_owners, as it is built. */
typedef struct {
    const tallies *tallies;
    ldv_owners *owners;
    ldv_state_set states;
    ldv_grouper grouper;
    ldv_series_writer writer;
    member *members; /* by site */
} aggregation;

static const ldv_parts *parts_of(const aggregation *a, size_t site)
{
    return ldv_site_parts(a->tallies->profile->deaths, site);
}

const char *ldv_site_location(const ldv_parts *parts, const ldv_grouping_info *by)
{
    if (by == ldv_grouping_get(LDV_BY_HOLDER))
        return parts->holder ? parts->holder->location : "";
    const char *of_stack = !by || by->keeps_parts ? ldv_stack_location(parts->stack) : "";
    return *of_stack ? of_stack : parts->location;
}

static bool assign_band(aggregation *a, uint32_t site)
{
    const ldv_parts *parts = parts_of(a, site);
    ldv_label label = {"", "", ldv_site_location(parts, a->grouper.rule.by), parts};
    ldv_series *series = &a->owners->series;
    uint32_t band = a->grouper.rule.by ? ldv_grouper_place(&a->grouper, &label, LDV_KIND_UNKNOWN)
                    : LDV_PUSH(series->bands, label) ? (uint32_t)series->bands.count - 1
                                                     : LDV_NO_NAME;
    a->members[site] = (member){band + 1, label.location};
    return band != LDV_NO_NAME && ldv_writer_sync(&a->writer);
}

static bool change_band(aggregation *a, const ldv_site_change *change)
{
    if (!ldv_state_is_in(change->state, a->states))
        return true;
    if (a->members[change->site].band == 0 && !assign_band(a, change->site))
        return false;
    ldv_apply(ldv_writer_value(&a->writer, a->members[change->site].band - 1), change->difference);
    return true;
}

static void settle(site_tally *site, ldv_state state, double now)
{
    site->areas[state] += (double)site->bytes[state] * (now - site->since[state]);
    site->since[state] = now;
}

/* All the drag that there is when the window opens counts as new. */
static void change_tally(tallies *t, const ldv_site_change *change, size_t row, double now)
{
    site_tally *site = &t->sites[change->site];
    settle(site, change->state, now);
    ldv_apply(&site->bytes[change->state], change->difference);
    if (change->state == LDV_DRAG)
        site->dragged +=
            row <= t->window.first ? (double)(int64_t)change->difference : change->arrived;
}

static double boundary(const tallies *t, size_t row)
{
    return t->timed ? ldv_window_boundary(&t->profile->heap, t->window, row)
                    : (double)(LDV_MAX(row, t->window.first) - t->window.first);
}

static bool add_census(tallies *t, aggregation *all, size_t count, ldv_site_walk *walk, size_t row)
{
    double now = boundary(t, row);
    for (ldv_site_change change; ldv_next_site_change(walk, &change);) {
        change_tally(t, &change, row, now);
        for (size_t i = 0; i < count; i++)
            if (!change_band(&all[i], &change))
                return false;
    }
    for (size_t i = 0; i < count; i++)
        if (!ldv_writer_end_row(&all[i].writer, t->profile->heap.times.items[row]))
            return false;
    return true;
}

static bool accumulate(tallies *t, aggregation *all, size_t count)
{
    ldv_site_walk walk = {.deaths = t->profile->deaths, .estimate = t->profile->estimate};
    bool ok = true;
    for (size_t row = 0; ok && row < t->window.end; row++)
        ok = ldv_site_walk_next(&walk) && add_census(t, all, count, &walk, row);
    ldv_site_walk_free(&walk);
    double end = boundary(t, t->window.end);
    for (size_t site = 0; site < t->site_count; site++)
        for (ldv_state state = 0; state < LDV_STATE_COUNT; state++)
            settle(&t->sites[site], state, end);
    return ok;
}

static double sum(const double *areas, ldv_state_set states)
{
    double area = 0;
    for (ldv_state state = 0; state < LDV_STATE_COUNT; state++)
        area += ldv_state_is_in(state, states) ? areas[state] : 0;
    return area;
}

static double area_of(const aggregation *a, size_t site)
{
    return sum(a->tallies->sites[site].areas, a->states);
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

static void add_site(const aggregation *a, size_t number)
{
    const site_tally *site = &a->tallies->sites[number];
    ldv_owners *owners = a->owners;
    ldv_owner *owner = &owners->list[a->members[number].band - 1];
    for (ldv_state state = 0; state < LDV_STATE_COUNT; state++)
        owner->areas[state] += ldv_state_is_in(state, a->states) ? site->areas[state] : 0;
    if (ldv_state_is_in(LDV_INHERENT_USE, a->states))
        owners->unobserved[parts_of(a, number)->closure] += site->areas[LDV_INHERENT_USE];
    if (ldv_state_is_in(LDV_DRAG, a->states))
        owner->dragged += site->dragged;
    vote(owner, a->members[number].location, area_of(a, number));
}

static void conclude(const aggregation *a, ldv_owner *owner, ldv_label *label)
{
    double area = sum(owner->areas, LDV_ALL_STATES);
    owner->main_location_share = area > 0 ? owner->main_location_share / area : 0;
    if (owner->main_location_share <= 0.5 || !owner->main_location || !*owner->main_location) {
        owner->main_location = "";
        owner->main_location_share = 0;
    }
    label->location = owner->main_location_share >= ALL_OF_IT ? owner->main_location : "";
    for (ldv_state state = 0; state < LDV_STATE_COUNT; state++) {
        owner->shares[state] = area > 0 ? owner->areas[state] / area : 0;
        owner->areas[state] *= a->tallies->timed;
    }
    owner->linger = owner->dragged > 0 ? owner->areas[LDV_DRAG] / owner->dragged : 0;
}

/* Holders of one name may hang from different roots. The path is that of the largest site. */
static bool find_paths(const aggregation *a)
{
    size_t bands = a->owners->series.bands.count;
    size_t *largest = calloc(bands + 1, sizeof *largest); /* by band: the site + 1 */
    if (!largest)
        return false;
    for (size_t site = 0; site < a->tallies->site_count; site++) {
        size_t *best = a->members[site].band != 0 ? &largest[a->members[site].band - 1] : NULL;
        if (best && (*best == 0 || area_of(a, site) > area_of(a, *best - 1)))
            *best = site + 1;
    }
    for (size_t band = 0; band < bands; band++)
        a->owners->list[band].path =
            ldv_holder_path(parts_of(a, largest[band] - 1)->holder, &a->owners->text);
    free(largest);
    return true;
}

static bool sum_sites(const aggregation *a)
{
    size_t bands = a->owners->series.bands.count, sites = a->tallies->site_count;
    ldv_owner *list = a->owners->list = calloc(bands + 1, sizeof *list);
    if (!list)
        return false;
    for (size_t site = 0; site < sites; site++)
        if (a->members[site].band != 0)
            add_site(a, site);
    for (size_t band = 0; band < bands; band++)
        list[band].main_location_share = 0;
    for (size_t site = 0; site < sites; site++) {
        ldv_owner *owner = a->members[site].band != 0 ? &list[a->members[site].band - 1] : NULL;
        if (owner && owner->main_location &&
            strcmp(owner->main_location, a->members[site].location) == 0)
            owner->main_location_share += area_of(a, site);
    }
    for (size_t band = 0; band < bands; band++)
        conclude(a, &list[band], &a->owners->series.bands.items[band]);
    return a->grouper.rule.by != ldv_grouping_get(LDV_BY_HOLDER) || find_paths(a);
}

/* The aggregation must be finished in any case. */
static bool start(aggregation *a, const tallies *t, const ldv_owners_request *request)
{
    ldv_owners *owners = request->owners;
    *a = (aggregation){
        .tallies = t,
        .owners = owners,
        .states = request->states,
        .writer = {.series = &owners->series, .carries = true},
        .members = calloc(t->site_count + 1, sizeof(member)),
    };
    return ldv_grouper_start(&a->grouper, &request->rule, &owners->series, &owners->text) &&
           a->members;
}

/* `ok` says whether all has gone well so far. */
static bool finish(aggregation *a, bool ok)
{
    ldv_writer_free(&a->writer);
    ok = ldv_grouper_finish(&a->grouper) && ok && sum_sites(a);
    free(a->members);
    return ok && !a->owners->text.failed;
}

bool ldv_owners_build(const ldv_owners_request *requests, size_t count, const ldv_profile *profile,
                      ldv_window window)
{
    tallies t = {
        .profile = profile,
        .window = window,
        .timed = ldv_window_boundary(&profile->heap, window, window.end) > 0,
        .sites = calloc(profile->deaths->sites.count + 1, sizeof(site_tally)),
        .site_count = profile->deaths->sites.count,
    };
    aggregation *aggregations = calloc(count + 1, sizeof *aggregations);
    bool ok = t.sites && aggregations;
    size_t started = 0;
    for (; ok && started < count; started++)
        ok = start(&aggregations[started], &t, &requests[started]);
    ok = ok && accumulate(&t, aggregations, count);
    for (size_t i = 0; i < started; i++)
        ok = finish(&aggregations[i], ok);
    free(aggregations);
    free(t.sites);
    return ok;
}

void ldv_owners_free(ldv_owners *owners)
{
    ldv_series_free(&owners->series);
    ldv_arena_free(&owners->text);
    free(owners->list);
    owners->list = NULL;
}

/* `cell_of` has, by site and state, the cell + 1. */
static bool change_cell(ldv_cells *cells, ldv_series_writer *writer, uint32_t *cell_of,
                        const ldv_deaths *deaths, const ldv_site_change *change)
{
    uint32_t *cell = &cell_of[(size_t)change->site * LDV_STATE_COUNT + change->state];
    if (*cell == 0) {
        ldv_label label = {"", "", "", ldv_site_parts(deaths, change->site)};
        if (!LDV_PUSH(cells->series.bands, label) || !LDV_PUSH(cells->states, change->state) ||
            !ldv_writer_sync(writer))
            return false;
        *cell = (uint32_t)cells->states.count;
    }
    ldv_apply(ldv_writer_value(writer, *cell - 1), change->difference);
    return true;
}

bool ldv_cells_build(ldv_cells *cells, const ldv_profile *profile, ldv_window window)
{
    ldv_site_walk walk = {.deaths = profile->deaths, .estimate = profile->estimate};
    ldv_series_writer writer = {.series = &cells->series, .carries = true};
    uint32_t *cell_of = calloc(profile->deaths->sites.count + 1, LDV_STATE_COUNT * sizeof *cell_of);
    bool ok = cell_of && ldv_writer_sync(&writer);
    for (size_t row = 0; ok && row < window.end; row++) {
        ok = ldv_site_walk_next(&walk);
        for (ldv_site_change change; ok && ldv_next_site_change(&walk, &change);)
            ok = change_cell(cells, &writer, cell_of, profile->deaths, &change);
        ok = ok && ldv_writer_end_row(&writer, profile->heap.times.items[row]);
    }
    ldv_site_walk_free(&walk);
    ldv_writer_free(&writer);
    free(cell_of);
    return ok;
}

void ldv_cells_free(ldv_cells *cells)
{
    ldv_series_free(&cells->series);
    free(cells->states.items);
}
