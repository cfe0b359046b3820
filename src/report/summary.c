#include "report/summary.h"

#include "base/error.h"
#include "core/closures.h"
#include "present/captions.h"
#include "present/waste_words.h"
#include "report/findings.h"

#include <ldvplot/report.h>

enum {
    MOST_OWNERS = 8,
    FEW_BYTES = 1024 /* an owner that never has more is not worth a line */
};

/* An owner with less of a share than this is not worth a line. */
#define LEAST_OWNER 0.001

static ldv_short describe_share(const ldv_waste *waste)
{
    if (!waste->trusted)
        return (ldv_short){"not trusted"};
    ldv_short share = ldv_short_printf("%s of the area", ldv_percent(waste->share).s);
    return waste->basis == LDV_BASIS_RUNTIME
               ? share
               : ldv_short_printf("%s (%s)", share.s, ldv_margin_words(waste->margin).s);
}

static void put_totals(ldv_document *document, const ldv_analysis *analysis)
{
    const ldv_profile *profile = analysis->profile;
    const ldv_figures *figures = &analysis->heap.figures;
    const ldv_waste *waste = ldv_analysis_get_waste(analysis);
    const ldv_unit *unit = &profile->value_unit, area = ldv_unit_product(unit, &profile->time_unit);
    ldv_state_set states = ldv_heap_states(analysis);
    ldv_document_table(document, "lrrl");
    LDV_CELLS(document, "", "peak", "area", "");
    if (figures->censuses > 0)
        LDV_CELLS(document, "heap", ldv_quantity((double)analysis->census.figures.peak, unit).s,
                  ldv_quantity(analysis->census.figures.area, &area).s, "");
    if (waste)
        LDV_CELLS(document, ldv_waste_noun(waste->basis), ldv_quantity((double)waste->peak, unit).s,
                  ldv_quantity(waste->area, &area).s, describe_share(waste).s);
    if (states != LDV_ALL_STATES && states != LDV_VOID_AND_DRAG)
        LDV_CELLS(document, ldv_caption_states(analysis, &document->arena),
                  ldv_quantity((double)figures->peak, unit).s, ldv_quantity(figures->area, &area).s,
                  "");
    ldv_document_end_table(document);
}

static void put_columns(ldv_document *document, const ldv_analysis *analysis)
{
    const ldv_unit *unit = &analysis->value_unit;
    ldv_document_table(document, ldv_shows_states(analysis) ? "crrrl" : "crrrc");
    LDV_CELLS(document, ldv_caption_band_noun(analysis),
              analysis->shown.figures.area > 0 ? "heap-time" : "share", "peak", "last", "");
    for (size_t i = 0; i < analysis->columns.count; i++) {
        const ldv_column *column = &analysis->columns.list[i];
        const ldv_band *band = column->band;
        ldv_document_band(document, column->label,
                          band ? ldv_label_of(&analysis->shown, band) : NULL, analysis->kind);
        LDV_CELLS(document, ldv_percent(column->share).s,
                  ldv_quantity((double)column->peak, unit).s,
                  band ? ldv_quantity((double)band->last, unit).s : "");
        ldv_document_cell(document, ldv_caption_meaning(analysis, column, &document->arena));
    }
    ldv_document_end_table(document);
}

/* A holder's place is followed by the rest of its path. */
static const char *describe_place(ldv_document *document, const ldv_owner *owner)
{
    const char *text = owner->path ? ldv_short_place(owner->band->location, &document->arena)
                                   : ldv_caption_place(owner, &document->arena);
    for (size_t step = 1; owner->path && owner->path[0] && owner->path[step]; step++)
        text = ldv_arena_printf(&document->arena, "%s%s← %s", text, *text ? " " : "",
                                owner->path[step]);
    return text;
}

static void put_culprit(ldv_document *document, const ldv_analysis *analysis,
                        const ldv_owner *owner)
{
    const ldv_profile *profile = analysis->profile;
    const ldv_band *band = owner->band;
    ldv_unit area = ldv_unit_product(&profile->value_unit, &profile->time_unit);
    LDV_CELLS(document, ldv_quantity(band->area, &area).s, ldv_percent(band->share).s,
              ldv_percent(owner->shares[LDV_VOID]).s, ldv_percent(owner->shares[LDV_DRAG]).s,
              ldv_quantity((double)band->peak, &profile->value_unit).s,
              owner->dragged > 0 ? ldv_quantity(owner->linger, &profile->time_unit).s : "",
              describe_place(document, owner));
}

static void put_owner(ldv_document *document, const ldv_analysis *analysis, const ldv_owner *owner)
{
    const ldv_band *band = owner->band;
    LDV_CELLS(document, ldv_percent(band->share).s,
              ldv_quantity((double)band->peak, &analysis->profile->value_unit).s);
    for (ldv_state state = 0; state < LDV_STATE_COUNT; state++)
        ldv_document_cell(document,
                          owner->shares[state] > 0 ? ldv_percent(owner->shares[state]).s : "");
    ldv_document_cell(document, describe_place(document, owner));
}

/* The bands that the query shows if they are these, and otherwise the largest. */
static void put_attribution(ldv_document *document, const ldv_analysis *analysis,
                            const ldv_attribution *owners)
{
    bool of_waste = ldv_states_are_waste(owners->states), shown = owners == analysis->selected;
    bool of_holders = owners->rule.by == ldv_grouping_get(LDV_BY_HOLDER);
    ldv_document_table(document, of_waste ? "crrrrrrc" : "crrrrrrrc");
    if (of_waste)
        LDV_CELLS(document, of_holders ? "what holds the waste" : ldv_culprits_title(analysis),
                  "area", "share", "void", "drag", "peak", "drag lingers", "where");
    else
        LDV_CELLS(document, of_holders ? "what keeps it alive" : "who allocated it", "share",
                  "peak", "void", "drag", "lag", "use", "inherent", "where");
    size_t count = shown ? analysis->columns.count
                         : LDV_MIN(owners->measure.figures.band_count, (size_t)MOST_OWNERS);
    for (size_t i = 0; i < count; i++) {
        const ldv_band *band = shown ? analysis->columns.list[i].band : owners->ranked[i];
        if (!band || (!shown && (band->share < LEAST_OWNER || (i > 0 && band->peak < FEW_BYTES))))
            continue;
        ldv_document_band(document, ldv_band_label(&document->arena, band->name),
                          ldv_label_of(&owners->measure, band), analysis->kind);
        (of_waste ? put_culprit : put_owner)(document, analysis, ldv_owner_of(owners, band));
    }
    ldv_document_end_table(document);
}

static void put_attributions(ldv_document *document, const ldv_analysis *analysis)
{
    if (analysis->selected) {
        put_attribution(document, analysis, analysis->selected);
        return;
    }
    if (analysis->owners)
        put_attribution(document, analysis, analysis->owners);
    if (analysis->culprits && ldv_waste_matters(analysis))
        put_attribution(document, analysis, analysis->culprits);
    if (analysis->holders)
        put_attribution(document, analysis, analysis->holders);
}

static void put_rollups(ldv_document *document, const ldv_analysis *analysis)
{
    const ldv_rollups *rollups = &analysis->rollups;
    if (rollups->count == 0)
        return;
    bool of_waste = analysis->culprits && !analysis->owners;
    ldv_document_table(document, "crr");
    LDV_CELLS(document, rollups->of_packages ? "package" : "modules",
              of_waste ? "of drag and void" : "heap-time",
              ldv_is_trace(analysis) ? "owners" : "bands");
    for (const ldv_rollup *rollup = rollups->list; rollup < rollups->list + rollups->count;
         rollup++)
        LDV_CELLS(document, rollup->name, ldv_percent(rollup->share).s,
                  ldv_grouped((int64_t)rollup->members).s);
    ldv_document_end_table(document);
}

static void put_levels(ldv_document *document, const ldv_source *source, const ldv_figures *figures)
{
    const ldv_unit unit = {.kind = source->unit};
    ldv_document_table(document, "lrr");
    LDV_CELLS(document, source->name, "peak", "last");
    for (const ldv_band *band = figures->bands; band < figures->bands + figures->band_count; band++)
        if (band->peak > 0)
            LDV_CELLS(document, band->name, ldv_quantity((double)band->peak, &unit).s,
                      ldv_quantity((double)band->last, &unit).s);
    ldv_document_end_table(document);
}

static void put_counts(ldv_document *document, const ldv_source *source, const ldv_measure *measure)
{
    int64_t all = ldv_source_size(source, measure);
    size_t count = measure->figures.band_count;
    const ldv_band **ranked =
        source->bands ? NULL : ldv_source_rank_counts(source, measure, &document->arena);
    ldv_document_table(document, source->bands ? "lr" : "cr");
    LDV_CELLS(document, source->name, ldv_caption_count(source, all).s);
    for (size_t i = 0; all > 0 && i < count && (source->bands || (ranked && i < MOST_OWNERS));
         i++) {
        uint32_t band = ranked ? ldv_band_number(measure, ranked[i]) : (uint32_t)(count - 1 - i);
        LDV_CELLS(document, measure->figures.bands[band].name,
                  ldv_caption_count(source, ldv_source_count(source, measure, band)).s);
    }
    ldv_document_end_table(document);
}

static void put_counters(ldv_document *document, const ldv_analysis *analysis)
{
    for (ldv_counter counter = 0; counter < LDV_COUNTER_COUNT; counter++) {
        const ldv_source *source = ldv_view_of_counter(counter)->source;
        ldv_measure measure;
        if (!ldv_measure_counter(analysis, source, &measure, &document->arena))
            document->arena.failed = true;
        else if (source->reading == LDV_COUNTS)
            put_counts(document, source, &measure);
        else
            put_levels(document, source, &measure.figures);
    }
}

static void put_faults(ldv_document *document, const ldv_profile *profile)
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
    ldv_document_heading(document, info->file, analysis->job);
    if (analysis->shown.figures.censuses > 0)
        ldv_document_text(document, ldv_caption_subtitle(analysis, &document->arena), false);
    ldv_document_text(document, ldv_caption_headline(analysis, &document->arena), true);
    put_faults(document, analysis->profile);
    if (analysis->stuck_censuses > 0)
        ldv_document_prose(document, ldv_caption_stuck_clock(analysis, &document->arena));
    ldv_put_findings(document, analysis);
    put_totals(document, analysis);
    if (!ldv_is_trace(analysis))
        put_rollups(document, analysis);
    if (ldv_shows_heap(analysis) && !ldv_shows_owners(analysis))
        put_columns(document, analysis);
    if (ldv_is_trace(analysis))
        put_rollups(document, analysis);
    put_attributions(document, analysis);
    put_counters(document, analysis);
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

bool ldv_write_headline(const ldv_analysis *analysis, ldv_sink *sink, ldv_error *error)
{
    ldv_arena arena = {0};
    ldv_sink_puts(sink, ldv_caption_lead(analysis, &arena));
    bool failed = arena.failed;
    ldv_arena_free(&arena);
    return failed ? ldv_fail_memory(error) : ldv_sink_check(sink, error);
}
