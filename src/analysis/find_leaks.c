/* The findings that say what is wrong with the program. */
#include "analysis/diagnosis.h"
#include "analysis/trends.h"
#include "analysis/wording.h"

#include <string.h>

#define MANY_THUNKS 0.15 /* of heap-time */
#define THUNKS_OF_A_RISE 0.25
#define SURE_IN_A_SAMPLE 0.1 /* of the peak: a site's rise that is not the sample's noise */
#define MUCH_OF_THE_HEAP 0.3
#define NOTABLE_WASTER 0.1

/* What a heap is made of is no fault in itself, and matters only in one larger than a nursery. */
#define WORTH_DESCRIBING ((int64_t)4 << 20)

enum {
    MANY_BANDS = 8,
    MOST_WASTERS = 4
};

/* ": byte arrays from “render”" or ", from “render”", or nothing if the profile does not say. */
static const char *about(const ldv_suspects *suspects, ldv_facet first)
{
    ldv_description said = ldv_suspects_describe(suspects, first);
    return *said.text ? ldv_arena_printf(suspects->arena, "%s%s",
                                         said.first == LDV_WHAT ? ": " : ", ", said.text)
                      : "";
}

/* A headline has room for what the data is only if there is nothing better to say of it. */
static const char *briefly(const ldv_suspects *suspects)
{
    if (!ldv_suspects_are_named(suspects))
        return about(suspects, LDV_WHAT);
    const char *text = ldv_suspects_describe(suspects, LDV_WHO).text;
    return *text ? ldv_arena_printf(suspects->arena, " %s", text) : "";
}

static const char *say_if_unread(const ldv_diagnosis *d, const ldv_suspects *suspects)
{
    double watched = 0, unread = 0;
    for (size_t i = 0; i < suspects->count; i++) {
        watched += suspects->list[i].watched;
        unread += suspects->list[i].unread;
    }
    return !d->analysis->profile->info.complete || watched < 0.05 || unread < 0.8 * watched ? ""
           : watched > 0.9 ? " Little of it is read again."
                           : " Of the part whose use can be seen, little is read again.";
}

/* Data moves between states, eras and retainer sets, so only the total of such bands can leak. */
static bool bands_can_leak(const ldv_diagnosis *d)
{
    ldv_kind kind = d->evidence.kind;
    return d->evidence.sites ||
           (kind != LDV_KIND_BIOGRAPHY && kind != LDV_KIND_ERA && kind != LDV_KIND_RETAINER);
}

/* Weighs each band by its rise, and returns the rise of all that grows, or 0. A sample is too noisy
 * to show a slow leak, but a trace's total is exact. */
static int64_t weigh_growth(ldv_diagnosis *d, const ldv_trends *trends)
{
    const ldv_figures *figures = &d->evidence.measure->figures;
    int64_t least = d->evidence.sites ? (int64_t)(SURE_IN_A_SAMPLE * (double)figures->peak) : 0,
            sum = 0;
    bool all_grows = ldv_keeps_rising(&trends->total);
    memset(d->weights, 0, figures->band_count * sizeof *d->weights);
    bool may_name = bands_can_leak(d) || d->evidence.kind == LDV_KIND_RETAINER;
    for (size_t i = 0; may_name && i < trends->bands.count; i++) {
        int64_t rise = ldv_rise(&trends->floors[i]);
        bool grows = bands_can_leak(d) && ldv_keeps_rising(&trends->floors[i]) && rise >= least;
        d->weights[trends->bands.items[i]] = grows || (all_grows && rise > 0) ? (double)rise : 0;
        sum += grows ? rise : 0;
    }
    return all_grows ? ldv_rise(&trends->total) : sum;
}

/* The times are left out if they are wrong, or would read the same. */
static const char *stretch_of(const ldv_diagnosis *d, const ldv_trends *trends)
{
    const ldv_profile *profile = d->analysis->profile;
    if (profile->info.clock == LDV_CLOCK_ERA)
        return ldv_arena_printf(d->arena, "between eras %s and %s", ldv_fixed(trends->from, 0).s,
                                ldv_fixed(trends->to, 0).s);
    ldv_short from = ldv_quantity(trends->from, &profile->time_unit),
              to = ldv_quantity(trends->to, &profile->time_unit);
    return d->analysis->stuck_censuses > 0 || strcmp(from.s, to.s) == 0
               ? "over the later censuses"
               : ldv_arena_printf(d->arena, "between %s and %s", from.s, to.s);
}

static void report_growth(ldv_diagnosis *d, const ldv_trends *trends, int64_t rise)
{
    const ldv_measure *measure = d->evidence.measure;
    for (size_t band = 0; band < measure->figures.band_count; band++)
        d->chosen[band] = d->weights[band] >= (double)rise / 50;
    ldv_suspects suspects = ldv_suspects_find(&d->evidence, d->weights, d->arena);
    int64_t peak =
        bands_can_leak(d) ? ldv_measure_peak_of(measure, d->chosen) : measure->figures.peak;
    const char *what = about(&suspects, LDV_WHAT), *unread = say_if_unread(d, &suspects);
    const char *gain =
        ldv_arena_printf(d->arena, "%s %s", ldv_size_words(d, rise).s, stretch_of(d, trends));
    /* The peak would overstate a leak that shares its bands with much else. */
    bool is_most = peak >= rise && peak / 5 <= rise;
    ldv_find(d, LDV_FOUND_GROWS, &suspects, is_most ? peak : rise,
             is_most
                 ? ldv_arena_printf(d->arena, "Grows steadily to %s%s. It gained %s.%s",
                                    ldv_size_words(d, peak).s, what, gain, unread)
                 : ldv_arena_printf(d->arena, "Grows steadily, by %s%s.%s", gain, what, unread));
    d->headlines[LDV_FOUND_GROWS] =
        ldv_arena_printf(d->arena, "steady growth%s", briefly(&suspects));
}

static double choose_closures(ldv_diagnosis *d, ldv_closure closure)
{
    const ldv_figures *figures = &d->evidence.measure->figures;
    double share = 0;
    for (size_t band = 0; band < figures->band_count; band++) {
        d->chosen[band] = d->closures[band] == closure;
        share += d->weights[band] = d->chosen[band] ? figures->bands[band].share : 0;
    }
    return share < 1 ? share : 1;
}

static void report_thunks(ldv_diagnosis *d, double share)
{
    int64_t peak = ldv_measure_peak_of(d->evidence.measure, d->chosen);
    if (peak < LDV_NOTABLE_BYTES)
        return;
    ldv_suspects suspects = ldv_suspects_find(&d->evidence, d->weights, d->arena);
    ldv_find(d, LDV_FOUND_THUNKS, &suspects, peak,
             ldv_arena_printf(
                 d->arena, "Unevaluated thunks pile up to %s%s. They are %s of heap-time.",
                 ldv_size_words(d, peak).s, about(&suspects, LDV_WHO), ldv_percent(share).s));
    d->headlines[LDV_FOUND_THUNKS] =
        ldv_arena_printf(d->arena, "thunks pile up%s", about(&suspects, LDV_WHO));
}

/* Other profiles may know arrays by their names, but not thunks. */
static bool tells_thunks_apart(const ldv_diagnosis *d)
{
    ldv_kind kind = d->evidence.kind;
    return d->knows_closures &&
           (d->evidence.sites || kind == LDV_KIND_CLOSURE_TYPE || kind == LDV_KIND_INFO_TABLE);
}

bool ldv_find_growth(ldv_diagnosis *d)
{
    const ldv_measure *measure = d->evidence.measure;
    bool *could_show = d->analysis->findings.could_show;
    could_show[LDV_FOUND_GROWS] = measure->figures.censuses >= LDV_STAGES;
    could_show[LDV_FOUND_THUNKS] = could_show[LDV_FOUND_GROWS] && tells_thunks_apart(d);
    d->analysis->findings.judged_each_band = !d->evidence.sites && bands_can_leak(d);
    if (!could_show[LDV_FOUND_GROWS] || measure->figures.peak < LDV_NOTABLE_BYTES)
        return true;
    ldv_trends trends;
    choose_closures(d, LDV_CLOSURE_THUNK);
    bool ends =
        d->analysis->profile->info.complete && measure->window.end == measure->series->times.count;
    bool ok = ldv_trends_find(&trends, measure, d->chosen, ends);
    int64_t rise = ok ? weigh_growth(d, &trends) : 0;
    if (rise > 0)
        report_growth(d, &trends, rise);
    double share = choose_closures(d, LDV_CLOSURE_THUNK);
    if (ok && ((trends.marked_climbs && share >= MANY_THUNKS) ||
               (rise > 0 && ldv_keeps_rising(&trends.marked) &&
                (double)ldv_rise(&trends.marked) >= THUNKS_OF_A_RISE * (double)rise)))
        report_thunks(d, share);
    ldv_trends_free(&trends);
    return ok;
}

/* " 60% of that is from “load”, held by an IORef; 20% is from “parse”.", or nothing if no value of
 * the facet has a notable part. */
static const char *list_shares(ldv_diagnosis *d, const ldv_suspects *suspects, ldv_facet facet)
{
    const char *text = "";
    for (size_t rank = 0; rank < MOST_WASTERS; rank++) {
        ldv_suspects group = ldv_suspects_group(suspects, facet, rank);
        double share = ldv_suspects_share(&group);
        if (share < NOTABLE_WASTER)
            break;
        text = ldv_arena_printf(d->arena, "%s%s%s%s is %s", text, rank > 0 ? "; " : " ",
                                ldv_percent(share < 1 ? share : 1).s, rank > 0 ? "" : " of that",
                                ldv_suspects_describe(&group, facet).text);
    }
    return *text ? ldv_arena_printf(d->arena, "%s.", text) : "";
}

/* By the most telling facet in which anything stands out. */
static const char *list_wasters(ldv_diagnosis *d, const ldv_suspects *suspects)
{
    const char *text = ldv_suspects_are_named(suspects) ? list_shares(d, suspects, LDV_WHO) : "";
    if (!*text)
        text = list_shares(d, suspects, LDV_HELD_BY);
    return *text ? text : list_shares(d, suspects, LDV_WHAT);
}

/* True if there would be no finding even if all whose use cannot be seen were waste. */
static bool rules_out_waste(const ldv_analysis *analysis)
{
    const bool may_be_waste[LDV_STATE_COUNT] = {
        [LDV_VOID] = true, [LDV_DRAG] = true, [LDV_INHERENT_USE] = true};
    return analysis->waste.share + analysis->waste.unobserved < LDV_MUCH_WASTE ||
           ldv_measure_peak_of(&analysis->census, may_be_waste) < LDV_NOTABLE_BYTES;
}

void ldv_find_waste(ldv_diagnosis *d)
{
    const ldv_waste *waste = &d->analysis->waste;
    if (!d->evidence.sites)
        return;
    d->analysis->findings.could_show[LDV_FOUND_WASTE] = rules_out_waste(d->analysis);
    if (waste->share < LDV_MUCH_WASTE || waste->peak < LDV_NOTABLE_BYTES)
        return;
    for (size_t band = 0; band < d->evidence.measure->figures.band_count; band++) {
        const ldv_owner *site = &d->evidence.sites->owners.list[band];
        d->weights[band] = site->band->share * (site->shares[LDV_VOID] + site->shares[LDV_DRAG]);
    }
    ldv_suspects suspects = ldv_suspects_find(&d->evidence, d->weights, d->arena);
    bool finished = d->analysis->profile->info.complete;
    ldv_find(d, LDV_FOUND_WASTE, &suspects, waste->peak,
             ldv_arena_printf(d->arena, "Data that %s is %s%s of heap-time.%s",
                              finished ? "is never read again" : "has not been read again so far",
                              ldv_hides_waste(d->analysis) ? "at least " : "",
                              ldv_percent(waste->share).s, list_wasters(d, &suspects)));
}

void ldv_find_arrays(ldv_diagnosis *d)
{
    d->analysis->findings.could_show[LDV_FOUND_ARRAYS] = d->knows_closures;
    double share = choose_closures(d, LDV_CLOSURE_BYTE_ARRAY);
    int64_t peak = share > 0.5 ? ldv_measure_peak_of(d->evidence.measure, d->chosen) : 0;
    if (peak < WORTH_DESCRIBING)
        return;
    ldv_suspects suspects = ldv_suspects_find(&d->evidence, d->weights, d->arena);
    ldv_find(d, LDV_FOUND_ARRAYS, &suspects, peak,
             ldv_arena_printf(d->arena,
                              "Byte arrays, such as those of ByteString and Text, are %s of "
                              "heap-time%s. They reach %s.",
                              ldv_percent(share).s, about(&suspects, LDV_WHO),
                              ldv_size_words(d, peak).s));
}

void ldv_find_concentration(ldv_diagnosis *d)
{
    const ldv_analysis *analysis = d->analysis;
    const ldv_rollup *rollup = analysis->rollups.list;
    /* The roll-up of a version 1 trace covers only its drag and void. */
    if (ldv_regroups(&analysis->question.grouping) || !ldv_shows_heap(analysis) ||
        (analysis->culprits && !analysis->owners))
        return;
    d->analysis->findings.could_show[LDV_FOUND_CONCENTRATED] =
        analysis->owners || ldv_can_roll_up(&analysis->heap, analysis->kind, d->arena);
    const ldv_figures *figures =
        analysis->owners ? &analysis->owners->measure.figures : &analysis->heap.figures;
    double largest = 0;
    for (size_t band = 0; band < figures->band_count; band++)
        largest = LDV_MAX(largest, figures->bands[band].share);
    if (analysis->rollups.count == 0 || rollup->share < MUCH_OF_THE_HEAP ||
        rollup->members < MANY_BANDS || largest > rollup->share / 3 ||
        analysis->census.figures.peak < WORTH_DESCRIBING)
        return;
    ldv_find(d, LDV_FOUND_CONCENTRATED, NULL, 0,
             ldv_arena_printf(d->arena, "%s holds %s of heap-time, spread over %s bands.",
                              ldv_quoted(d->arena, rollup->name, LDV_NAME_IN_SENTENCE),
                              ldv_percent(rollup->share).s,
                              ldv_grouped((int64_t)rollup->members).s));
    d->found[LDV_FOUND_CONCENTRATED].name = rollup->name;
}
