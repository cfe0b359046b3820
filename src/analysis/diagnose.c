/* Runs the rules for findings, and ranks what they find. */
#include "analysis/diagnosis.h"
#include "core/closures.h"
#include "core/deaths.h"

#include <stdlib.h>
#include <string.h>

/* A trace's sites say far more than its states do. */
static bool gather_evidence(ldv_diagnosis *d)
{
    ldv_analysis *analysis = d->analysis;
    d->evidence = (ldv_evidence){&analysis->census, NULL, analysis->profile->info.kind};
    if (!ldv_is_observed(analysis))
        return true;
    d->evidence.sites =
        ldv_attribute(&analysis->attributions, analysis->profile, &(ldv_grouping_rule){0},
                      LDV_ALL_STATES, analysis->census.window, d->arena);
    if (d->evidence.sites)
        d->evidence.measure = &d->evidence.sites->measure;
    return d->evidence.sites != NULL;
}

static void sort_closures(ldv_diagnosis *d)
{
    const ldv_measure *measure = d->evidence.measure;
    ldv_kind kind = d->evidence.kind;
    double known = 0;
    for (size_t band = 0; band < measure->figures.band_count; band++) {
        const ldv_label *label = &measure->series->bands.items[band];
        ldv_closure closure = label->parts ? label->parts->closure : LDV_CLOSURE_UNKNOWN;
        if (closure == LDV_CLOSURE_UNKNOWN && kind != LDV_KIND_RETAINER &&
            kind != LDV_KIND_MODULE &&
            (kind != LDV_KIND_COST_CENTRE || strcmp(label->bare, "PINNED") == 0))
            closure = ldv_closure_of_runtime_name(label->bare);
        d->closures[band] = closure;
        known += closure != LDV_CLOSURE_UNKNOWN ? measure->figures.bands[band].share : 0;
    }
    d->knows_closures = kind == LDV_KIND_CLOSURE_TYPE || known >= 0.5;
}

static void rank(ldv_diagnosis *d)
{
    ldv_findings *findings = &d->analysis->findings;
    for (ldv_code code = 0; code < LDV_CODE_COUNT; code++) {
        findings->could_show[code] |= d->found[code].code || !ldv_codes[code].needs;
        if (!d->found[code].code)
            continue;
        if (findings->count == 0)
            findings->headline = d->headlines[code];
        findings->list[findings->count++] = d->found[code];
    }
}

static bool find_holders(ldv_analysis *analysis)
{
    if (!ldv_is_trace(analysis) || analysis->profile->deaths->holders.count == 0)
        return true;
    analysis->holders = ldv_attribute(&analysis->attributions, analysis->profile,
                                      &(ldv_grouping_rule){.by = ldv_grouping_get(LDV_BY_HOLDER)},
                                      LDV_ALL_STATES, analysis->census.window, &analysis->arena);
    return analysis->holders != NULL;
}

bool ldv_diagnose(ldv_analysis *analysis)
{
    if (!find_holders(analysis))
        return false;
    /* A corrupt profile is evidence of nothing. */
    if (analysis->census.figures.censuses == 0 || analysis->profile->violations.count > 0)
        return true;
    ldv_diagnosis d = {.analysis = analysis, .arena = &analysis->arena};
    if (!gather_evidence(&d))
        return false;
    size_t bands = d.evidence.measure->figures.band_count + 1;
    d.closures = calloc(bands, sizeof *d.closures);
    d.chosen = calloc(bands, sizeof *d.chosen);
    d.weights = calloc(bands, sizeof *d.weights);
    bool ok = d.closures && d.chosen && d.weights;
    if (ok) {
        sort_closures(&d);
        ok = ldv_find_growth(&d);
        ldv_find_waste(&d);
        ldv_find_arrays(&d);
        ldv_find_concentration(&d);
        ldv_find_blind_spots(&d);
        rank(&d);
    }
    free(d.closures);
    free(d.chosen);
    free(d.weights);
    return ok && !analysis->arena.failed;
}
