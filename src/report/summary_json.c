/* Lists can have millions of elements, so each element is built and written on its own line. */
#include "report/summary.h"

#include "base/error.h"
#include "report/findings.h"

/* Writes and frees the members of an object, as further members of the open one. */
static void put_members(ldv_sink *sink, json_t *object)
{
    ldv_sink_puts(sink, ",\n ");
    ldv_json_put(sink, object, JSON_EMBED);
}

static void open_list(ldv_sink *sink, const char *key)
{
    ldv_sink_printf(sink, ",\n \"%s\": [", key);
}

static void put_element(ldv_sink *sink, size_t index, json_t *element)
{
    ldv_sink_puts(sink, index > 0 ? ",\n  " : "\n  ");
    ldv_json_put(sink, element, 0);
}

static void add_owner(json_t **object, const ldv_attribution *owners, const ldv_owner *owner)
{
    if (ldv_states_are_waste(owners->states)) {
        ldv_json_set(object, "void_area", json_real(owner->areas[LDV_VOID]));
        ldv_json_set(object, "drag_area", json_real(owner->areas[LDV_DRAG]));
        ldv_json_set(object, "linger", json_real(owner->linger));
    } else {
        json_t *states = json_object();
        for (ldv_state state = 0; state < LDV_STATE_COUNT; state++)
            ldv_json_set(&states, ldv_states[state].word, json_real(owner->shares[state]));
        ldv_json_set(object, "states", states);
    }
    json_t *path = owner->path ? json_array() : NULL;
    for (const char *const *step = owner->path; step && *step; step++)
        ldv_json_append(&path, ldv_json_text(*step));
    if (owner->path)
        ldv_json_set(object, "path", path);
    if (*owner->main_location && !*owner->band->location)
        ldv_json_set(object, "mostly",
                     json_pack("{so sf}", "location", ldv_json_text(owner->main_location), "share",
                               owner->main_location_share));
}

/* `owners` may be NULL. If not, the measure is theirs. */
static void put_bands(ldv_sink *sink, const char *key, const ldv_measure *measure,
                      const ldv_attribution *owners, ldv_arena *arena)
{
    const ldv_band **ranked =
        owners ? owners->ranked : ldv_measure_rank(measure, LDV_SORT_AREA, arena);
    open_list(sink, key);
    for (size_t i = 0; ranked && i < measure->figures.band_count; i++) {
        const ldv_band *band = ranked[i];
        json_t *object = json_pack("{so sI sI sf sf sf}", "name", ldv_json_text(band->name), "peak",
                                   (json_int_t)band->peak, "last", (json_int_t)band->last, "area",
                                   band->area, "share", band->share, "growth", band->growth);
        if (owners)
            add_owner(&object, owners, ldv_owner_of(owners, band));
        if (*band->location)
            ldv_json_set(&object, "location", ldv_json_text(band->location));
        put_element(sink, i, object);
    }
    ldv_sink_puts(sink, "]");
}

/* A counter whose bands the profile names. */
static void put_counts(ldv_sink *sink, const ldv_source *source, const ldv_measure *measure,
                       ldv_arena *arena)
{
    const ldv_band **ranked = ldv_source_rank_counts(source, measure, arena);
    open_list(sink, source->name);
    for (size_t i = 0; ranked && i < measure->figures.band_count; i++)
        put_element(sink, i,
                    json_pack("{so sI}", "name", ldv_json_text(ranked[i]->name), "bytes",
                              (json_int_t)ldv_source_count(source, measure,
                                                           ldv_band_number(measure, ranked[i]))));
    ldv_sink_puts(sink, "]");
}

static void put_counters(ldv_sink *sink, const ldv_analysis *analysis, ldv_arena *arena)
{
    for (ldv_counter counter = LDV_COUNTER_COUNT; counter-- > 0;) {
        const ldv_source *source = ldv_view_of_counter(counter)->source;
        ldv_measure measure;
        arena->failed |= !ldv_measure_counter(analysis, source, &measure, arena);
        if (arena->failed || measure.figures.censuses == 0)
            continue;
        if (!source->bands) {
            put_counts(sink, source, &measure, arena);
            continue;
        }
        json_t *object = json_object();
        for (const ldv_source_field *field = source->fields;
             field < source->fields + source->band_count; field++)
            ldv_json_set(&object, field->key,
                         json_integer(source->reading == LDV_COUNTS
                                          ? ldv_source_count(source, &measure, field->band)
                                          : measure.figures.bands[field->band].peak));
        put_members(sink, json_pack("{so}", source->name, object));
    }
}

static void put_markers(ldv_sink *sink, const ldv_analysis *analysis)
{
    open_list(sink, "markers");
    for (size_t i = 0, count = 0; i < analysis->marker_count; i++) {
        const ldv_marker *marker = &analysis->markers[i];
        if (analysis->clock == LDV_CLOCK_ERA ||
            (marker->time >= analysis->interval.from && marker->time <= analysis->interval.to))
            put_element(
                sink, count++,
                json_pack("{sf so}", "time", marker->time, "text", ldv_json_text(marker->text)));
    }
    ldv_sink_puts(sink, "]");
}

static void put_rollups(ldv_sink *sink, const ldv_rollups *rollups)
{
    open_list(sink, "rollup");
    for (size_t i = 0; i < rollups->count; i++) {
        const ldv_rollup *rollup = &rollups->list[i];
        put_element(sink, i,
                    json_pack("{so sI sf sf}", "name", ldv_json_text(rollup->name), "bands",
                              (json_int_t)rollup->members, "area", rollup->area, "share",
                              rollup->share));
    }
    ldv_sink_puts(sink, "]");
}

static void put_violations(ldv_sink *sink, const ldv_profile_info *info)
{
    open_list(sink, "violations");
    for (size_t i = 0; i < info->violation_count; i++) {
        const ldv_violation *v = &info->violations[i];
        put_element(sink, i,
                    json_pack("{sI sf ss sI sI}", "era", (json_int_t)v->era, "time", v->time,
                              "rule", v->rule, "left", (json_int_t)v->left, "right",
                              (json_int_t)v->right));
    }
    ldv_sink_puts(sink, "]");
}

static json_t *waste_json(const ldv_waste *waste)
{
    json_t *object = json_pack("{sf sf sI sb ss}", "area", waste->area, "share", waste->share,
                               "peak", (json_int_t)waste->peak, "trusted", waste->trusted, "basis",
                               ldv_basis_name(waste->basis));
    if (waste->basis == LDV_BASIS_OBSERVED)
        ldv_json_set(&object, "margin", json_real(waste->margin));
    ldv_json_set(&object, "unobserved", json_real(waste->unobserved));
    return object;
}

static void put_profile(ldv_sink *sink, const ldv_analysis *analysis, ldv_arena *arena)
{
    const ldv_profile_info *info = &analysis->profile->info;
    const ldv_figures *figures = &analysis->heap.figures;
    const ldv_waste *waste = ldv_analysis_get_waste(analysis);
    ldv_json_put(sink,
                 json_pack("{so so}", "file", ldv_json_text(info->file), "job",
                           ldv_json_text(analysis->job)),
                 JSON_EMBED);
    if (*info->runtime)
        put_members(sink, json_pack("{so}", "runtime", ldv_json_text(info->runtime)));
    put_members(sink, json_pack("{ss ss sb sI}", "kind", ldv_kind_name(analysis->kind), "clock",
                                ldv_clock_name(info->clock), "complete", info->complete, "censuses",
                                (json_int_t)figures->censuses));
    ldv_terms terms = ldv_terms_of(analysis, arena);
    put_members(sink, json_pack("{so so}", "query", ldv_json_query(&terms), "unit",
                                ldv_json_text(terms.unit)));
    if (*terms.filter)
        put_members(sink, json_pack("{so}", "filter", ldv_json_text(terms.filter)));
    put_members(sink, json_pack("{s{sI sf} sf}", "peak", "bytes", (json_int_t)figures->peak, "time",
                                figures->peak_time, "area", figures->area));
    if (waste)
        put_members(sink, json_pack("{so}", "waste", waste_json(waste)));
    open_list(sink, "findings");
    for (size_t i = 0; i < analysis->findings.count; i++)
        put_element(sink, i, ldv_finding_json(&analysis->findings.list[i]));
    ldv_sink_puts(sink, "]");
    put_bands(sink, "bands", &analysis->heap, NULL, arena);
    if (analysis->culprits)
        put_bands(sink, "culprits", &analysis->culprits->measure, analysis->culprits, arena);
    if (analysis->owners)
        put_bands(sink, "owners", &analysis->owners->measure, analysis->owners, arena);
    if (analysis->holders)
        put_bands(sink, "holders", &analysis->holders->measure, analysis->holders, arena);
    if (analysis->rollups.count > 0)
        put_rollups(sink, &analysis->rollups);
    put_counters(sink, analysis, arena);
    put_markers(sink, analysis);
    put_violations(sink, info);
    put_members(sink, json_pack("{so}", "warnings",
                                ldv_json_warnings(info->warnings, info->warning_count)));
}

bool ldv_summary_write_json(const ldv_analysis *const *analyses, size_t count, ldv_sink *sink,
                            ldv_error *error)
{
    ldv_arena arena = {0};
    ldv_sink_puts(sink, "{\"schema\": 1, \"profiles\": [");
    for (size_t i = 0; i < count; i++) {
        ldv_sink_puts(sink, i > 0 ? ", {\n " : "{\n ");
        put_profile(sink, analyses[i], &arena);
        ldv_sink_puts(sink, "\n}");
    }
    ldv_sink_puts(sink, "]}\n");
    bool failed = arena.failed;
    ldv_arena_free(&arena);
    return failed ? ldv_fail_memory(error) : ldv_sink_check(sink, error);
}
