#include "report/summary.h"

#include "present/captions.h"

#include <ldvplot/report.h>

enum {
    MOST_CULPRITS = 8
};

static void put_totals(ldv_document *document, const ldv_analysis *analysis)
{
    const ldv_profile *profile = analysis->profile;
    const ldv_figures *figures = &analysis->heap.figures;
    const ldv_waste *waste = ldv_analysis_get_waste(analysis);
    const ldv_unit *unit = &profile->value_unit, area = ldv_unit_product(unit, &profile->time_unit);
    bool by_owner = analysis->query.by != LDV_BY_STATE;
    ldv_document_table(document, "lrrl");
    LDV_CELLS(document, "", "peak", "area", "");
    if (figures->censuses > 0)
        LDV_CELLS(document, "heap", ldv_quantity((double)analysis->own.figures.peak, unit).s,
                  ldv_quantity(analysis->own.figures.area, &area).s, "");
    if (waste)
        LDV_CELLS(document, "waste", ldv_quantity((double)waste->peak, unit).s,
                  ldv_quantity(waste->area, &area).s,
                  waste->trusted ? ldv_short_printf("%s of the area", ldv_percent(waste->share).s).s
                                 : "not trusted");
    if (by_owner && analysis->query.only != LDV_VOID_AND_DRAG)
        LDV_CELLS(document, ldv_caption_waste_kinds(analysis),
                  ldv_quantity((double)figures->peak, unit).s, ldv_quantity(figures->area, &area).s,
                  "");
    ldv_document_end_table(document);
}

static void put_columns(ldv_document *document, const ldv_analysis *analysis)
{
    const ldv_unit *unit = &analysis->value_unit;
    ldv_document_table(document, ldv_shows_states(analysis) ? "crrrl" : "crrrc");
    LDV_CELLS(document, ldv_caption_band_noun(analysis), "share", "peak", "last", "");
    for (size_t i = 0; i < analysis->selection.count; i++) {
        const ldv_column *column = &analysis->selection.columns[i];
        const ldv_band *band = column->band;
        LDV_CELLS(document, column->label, ldv_percent(column->share).s,
                  ldv_quantity((double)column->peak, unit).s,
                  band ? ldv_quantity((double)band->last, unit).s : "");
        ldv_document_cell(document, ldv_caption_meaning(analysis, column, &document->arena));
    }
    ldv_document_end_table(document);
}

static void put_culprit(ldv_document *document, const ldv_analysis *analysis, const ldv_band *band)
{
    const ldv_profile *profile = analysis->profile;
    const ldv_owner *owner = ldv_owner_of(analysis, band);
    ldv_unit area = ldv_unit_product(&profile->value_unit, &profile->time_unit);
    double both = owner->void_area + owner->drag_area;
    LDV_CELLS(document, ldv_band_label(&document->arena, band->name),
              ldv_quantity(band->area, &area).s, ldv_percent(band->share).s,
              both > 0 ? ldv_percent(owner->void_area / both).s : "",
              both > 0 ? ldv_percent(owner->drag_area / both).s : "",
              ldv_quantity((double)band->peak, &profile->value_unit).s,
              owner->dragged > 0 ? ldv_quantity(ldv_linger(owner), &profile->time_unit).s : "",
              band->location);
}

static void put_culprits(ldv_document *document, const ldv_analysis *analysis)
{
    const ldv_measure *measure = &analysis->culprits.measure;
    ldv_document_table(document, "crrrrrrc");
    LDV_CELLS(document, "who wastes it", "wasted", "share", "void", "drag", "peak", "drag lingers",
              "where");
    if (analysis->query.by != LDV_BY_STATE) {
        for (size_t i = 0; i < analysis->selection.count; i++)
            if (analysis->selection.columns[i].band)
                put_culprit(document, analysis, analysis->selection.columns[i].band);
    } else {
        const ldv_band **ranked = ldv_measure_rank(measure, LDV_SORT_AREA, &document->arena);
        for (size_t i = 0;
             ranked && i < LDV_MIN(measure->figures.band_count, (size_t)MOST_CULPRITS); i++)
            if (ranked[i]->peak > 0)
                put_culprit(document, analysis, ranked[i]);
    }
    ldv_document_end_table(document);
}

static void put_counters(ldv_document *document, const ldv_analysis *analysis)
{
    const ldv_unit bytes = {.kind = LDV_UNIT_BYTES};
    ldv_measure memory, sparks;
    if (!ldv_measure_counters(analysis, &analysis->profile->memory, &memory, &document->arena) ||
        !ldv_measure_counters(analysis, &analysis->profile->sparks, &sparks, &document->arena)) {
        document->arena.failed = true;
        return;
    }
    ldv_document_table(document, "lrr");
    LDV_CELLS(document, "memory", "peak", "last");
    for (size_t i = 0; i < memory.figures.band_count; i++) {
        const ldv_band *band = &memory.figures.bands[i];
        if (band->peak > 0)
            LDV_CELLS(document, band->name, ldv_quantity((double)band->peak, &bytes).s,
                      ldv_quantity((double)band->last, &bytes).s);
    }
    ldv_document_end_table(document);
    if (sparks.figures.censuses == 0)
        return;
    int64_t totals[LDV_SPARK_BANDS];
    ldv_spark_totals(&sparks, totals);
    ldv_document_table(document, "lr");
    LDV_CELLS(document, "sparks", ldv_grouped(ldv_sparks_attempted(totals)).s);
    for (size_t band = LDV_SPARK_BANDS; band-- > 0 && ldv_sparks_attempted(totals) > 0;)
        LDV_CELLS(document, sparks.figures.bands[band].name, ldv_grouped(totals[band]).s);
    ldv_document_end_table(document);
}

static void put_findings(ldv_document *document, const ldv_profile *profile)
{
    ldv_error fault;
    if (!ldv_profile_is_sound(profile, &fault))
        ldv_document_text(
            document,
            ldv_arena_printf(&document->arena, "Corrupt: %s. %s", fault.message, fault.hint),
            false);
    for (size_t i = 0; i < profile->info.warning_count; i++)
        ldv_document_text(
            document,
            ldv_arena_printf(&document->arena, "Warning: %s.", profile->info.warnings[i].message),
            false);
}

static void put_summary(ldv_document *document, const ldv_analysis *analysis)
{
    const ldv_profile_info *info = &analysis->profile->info;
    ldv_document_heading(document, info->file, info->job);
    if (analysis->shown.figures.censuses > 0)
        ldv_document_text(document, ldv_caption_subtitle(analysis, &document->arena), false);
    ldv_document_text(document, ldv_caption_finding(analysis, &document->arena), true);
    put_findings(document, analysis->profile);
    put_totals(document, analysis);
    if (ldv_view_is_of_heap(analysis->query.view) && analysis->query.by == LDV_BY_STATE)
        put_columns(document, analysis);
    if (ldv_is_trace(analysis))
        put_culprits(document, analysis);
    put_counters(document, analysis);
    ldv_summary_advice(document, analysis);
}

bool ldv_write_summary(const ldv_analysis *const *analyses, size_t count, ldv_format format,
                       ldv_sink *sink, ldv_error *error)
{
    if (format == LDV_FORMAT_JSON)
        return ldv_summary_write_json(analyses, count, sink, error);
    if (format != LDV_FORMAT_TEXT && format != LDV_FORMAT_MARKDOWN)
        return ldv_fail_format(error, "text, Markdown or JSON");
    ldv_document document = {.sink = sink, .markdown = format == LDV_FORMAT_MARKDOWN};
    for (size_t i = 0; i < count; i++)
        put_summary(&document, analyses[i]);
    return ldv_document_finish(&document, error);
}
