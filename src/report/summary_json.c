#include "report/summary.h"

static json_t *band_json(const ldv_band *band)
{
    json_t *object = json_pack("{so sI sI sf sf sf}", "name", ldv_json_text(band->name), "peak",
                               (json_int_t)band->peak, "last", (json_int_t)band->last, "area",
                               band->area, "share", band->share, "growth", band->growth);
    if (*band->location)
        ldv_json_set(&object, "location", ldv_json_text(band->location));
    return object;
}

/* With `analysis`, the measure is its culprits. */
static json_t *bands_json(const ldv_measure *measure, const ldv_analysis *analysis,
                          ldv_arena *arena)
{
    const ldv_band **ranked = ldv_measure_rank(measure, LDV_SORT_AREA, arena);
    json_t *list = ranked ? json_array() : NULL;
    for (size_t i = 0; list && i < measure->figures.band_count; i++) {
        json_t *object = band_json(ranked[i]);
        if (analysis) {
            const ldv_owner *owner = ldv_owner_of(analysis, ranked[i]);
            ldv_json_set(&object, "void_area", json_real(owner->void_area));
            ldv_json_set(&object, "drag_area", json_real(owner->drag_area));
            ldv_json_set(&object, "linger", json_real(ldv_linger(owner)));
        }
        ldv_json_append(&list, object);
    }
    return list;
}

static void add_counters(json_t **object, const ldv_analysis *analysis, ldv_arena *arena)
{
    ldv_measure sparks, memory;
    if (!ldv_measure_counters(analysis, &analysis->profile->sparks, &sparks, arena) ||
        !ldv_measure_counters(analysis, &analysis->profile->memory, &memory, arena)) {
        ldv_json_set(object, "sparks", NULL);
        return;
    }
    if (sparks.figures.censuses > 0) {
        int64_t t[LDV_SPARK_BANDS];
        ldv_spark_totals(&sparks, t);
        ldv_json_set(
            object, "sparks",
            json_pack("{sI sI sI sI sI sI sI}", "created", (json_int_t)t[LDV_SPARK_CREATED], "dud",
                      (json_int_t)t[LDV_SPARK_DUD], "overflowed",
                      (json_int_t)t[LDV_SPARK_OVERFLOWED], "converted",
                      (json_int_t)t[LDV_SPARK_CONVERTED], "gcd", (json_int_t)t[LDV_SPARK_GCD],
                      "fizzled", (json_int_t)t[LDV_SPARK_FIZZLED], "remaining",
                      (json_int_t)t[LDV_SPARK_POOL]));
    }
    const ldv_band *bands = memory.figures.bands;
    if (memory.figures.censuses > 0)
        ldv_json_set(object, "memory",
                     json_pack("{sI sI sI}", "heap_size", (json_int_t)bands[LDV_MEMORY_HEAP].peak,
                               "blocks", (json_int_t)bands[LDV_MEMORY_BLOCKS].peak, "live",
                               (json_int_t)bands[LDV_MEMORY_LIVE].peak));
}

static json_t *markers_json(const ldv_analysis *analysis)
{
    const ldv_profile_info *info = &analysis->profile->info;
    json_t *list = json_array();
    for (size_t i = 0; i < info->marker_count; i++) {
        const ldv_marker *marker = &info->markers[i];
        if (analysis->clock == LDV_CLOCK_ERA ||
            (marker->time >= analysis->interval.from && marker->time <= analysis->interval.to))
            ldv_json_append(&list, json_pack("{sf so}", "time", marker->time, "text",
                                             ldv_json_text(marker->text)));
    }
    return list;
}

static json_t *violations_json(const ldv_profile_info *info)
{
    json_t *list = json_array();
    for (size_t i = 0; i < info->violation_count; i++) {
        const ldv_violation *v = &info->violations[i];
        ldv_json_append(&list, json_pack("{sI sf ss sI sI}", "era", (json_int_t)v->era, "time",
                                         v->time, "rule", v->rule, "left", (json_int_t)v->left,
                                         "right", (json_int_t)v->right));
    }
    return list;
}

json_t *ldv_summary_json(const ldv_analysis *analysis)
{
    const ldv_profile_info *info = &analysis->profile->info;
    const ldv_figures *figures = &analysis->heap.figures;
    const ldv_waste *waste = ldv_analysis_get_waste(analysis);
    ldv_arena arena = {0};
    json_t *object =
        json_pack("{so so ss ss sb sI s{sI sf} sf}", "file", ldv_json_text(info->file), "job",
                  ldv_json_text(info->job), "kind", ldv_kind_name(analysis->kind), "clock",
                  ldv_clock_name(info->clock), "complete", info->complete, "censuses",
                  (json_int_t)figures->censuses, "peak", "bytes", (json_int_t)figures->peak, "time",
                  figures->peak_time, "area", figures->area);
    if (*info->runtime)
        ldv_json_set(&object, "runtime", ldv_json_text(info->runtime));
    if (waste)
        ldv_json_set(&object, "waste",
                     json_pack("{sf sf sI sb}", "area", waste->area, "share", waste->share, "peak",
                               (json_int_t)waste->peak, "trusted", waste->trusted));
    ldv_json_set(&object, "bands", bands_json(&analysis->heap, NULL, &arena));
    if (ldv_is_trace(analysis))
        ldv_json_set(&object, "culprits",
                     bands_json(&analysis->culprits.measure, analysis, &arena));
    add_counters(&object, analysis, &arena);
    ldv_json_set(&object, "markers", markers_json(analysis));
    ldv_json_set(&object, "violations", violations_json(info));
    ldv_json_set(&object, "warnings", ldv_json_warnings(info->warnings, info->warning_count));
    ldv_arena_free(&arena);
    return object;
}
