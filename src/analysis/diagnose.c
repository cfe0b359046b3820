/* Runs the rules for findings, and ranks what they find. */
#include "analysis/diagnosis.h"
#include "core/closures.h"

#include <stdlib.h>
#include <string.h>

/* A trace's sites say far more than its states do. */
static ldv_evidence evidence_of(const ldv_analysis *analysis)
{
    const ldv_attribution *sites = ldv_attribution_of_sites(analysis->attributions);
    return (ldv_evidence){sites ? &sites->measure : &analysis->census, sites,
                          analysis->profile->info.kind};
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

bool ldv_diagnose(ldv_analysis *analysis)
{
    /* A corrupt profile is evidence of nothing. */
    if (analysis->census.figures.censuses == 0 || analysis->profile->violations.count > 0)
        return true;
    ldv_diagnosis d = {
        .analysis = analysis, .arena = &analysis->arena, .evidence = evidence_of(analysis)};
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
