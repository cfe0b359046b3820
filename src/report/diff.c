#include <ldvplot/report.h>

#include "present/captions.h"
#include "present/waste_words.h"
#include "report/document.h"
#include "report/json.h"

#include <math.h>

typedef enum {
    SIZE,
    AREA,
    SHARE
} quantity;

typedef struct {
    const char *key;
    ldv_diff_figure figure;
    quantity kind;
} row;

/* A run has the first two, and a band all three. */
static const row heap_rows[] = {
    {"peak", LDV_DIFF_PEAK, SIZE},
    {"area", LDV_DIFF_AREA, AREA},
    {"share", LDV_DIFF_SHARE, SHARE},
};
static const row waste_rows[] = {
    {"peak", LDV_DIFF_WASTE_PEAK, SIZE},
    {"area", LDV_DIFF_WASTE_AREA, AREA},
    {"share", LDV_DIFF_WASTE_SHARE, SHARE},
};

enum {
    ROWS = LDV_COUNT(heap_rows)
};

/* In place of a band's rank. */
#define WHOLE_RUN SIZE_MAX

static bool get(const ldv_diff *diff, size_t rank, ldv_diff_figure figure, ldv_difference *d)
{
    return rank == WHOLE_RUN ? ldv_diff_get_figure(diff, figure, d)
                             : ldv_diff_get_band_figure(diff, rank, figure, d);
}

static bool waste_is_trusted(const ldv_diff *diff)
{
    return diff->sides[LDV_BEFORE].waste.trusted && diff->sides[LDV_AFTER].waste.trusted;
}

static json_t *value_json(quantity kind, double value)
{
    return kind == SIZE && fabs(value) < 0x1p63 ? json_integer((json_int_t)value)
                                                : ldv_json_number(value);
}

static json_t *with_figures(json_t *object, const ldv_diff *diff, size_t rank, const row *rows)
{
    for (const row *r = rows; r < rows + ROWS; r++) {
        ldv_difference d;
        if (!get(diff, rank, r->figure, &d))
            continue;
        ldv_json_set(&object, r->key,
                     json_pack("{so so so so}", "before", value_json(r->kind, d.before), "after",
                               value_json(r->kind, d.after), "change",
                               d.comparable ? value_json(r->kind, d.after - d.before) : json_null(),
                               "ratio",
                               d.comparable && d.before > 0 ? ldv_json_number(d.after / d.before)
                                                            : json_null()));
    }
    return object;
}

static json_t *side_json(const ldv_analysis *side)
{
    const ldv_profile_info *info = &side->profile->info;
    json_t *object = json_pack("{so so ss sb sb}", "file", ldv_json_text(info->file), "job",
                               ldv_json_text(side->job), "clock", ldv_clock_name(side->clock),
                               "complete", info->complete, "sound", info->violation_count == 0);
    if (ldv_is_biography(side))
        ldv_json_set(&object, "basis", json_string(ldv_basis_name(side->waste.basis)));
    return object;
}

/* All but the bands. */
static json_t *diff_json(const ldv_diff *diff)
{
    json_t *object =
        json_pack("{si so so sb}", "schema", 1, "before", side_json(&diff->sides[LDV_BEFORE]),
                  "after", side_json(&diff->sides[LDV_AFTER]), "same_clock", diff->same_clock);
    ldv_arena arena = {0};
    ldv_terms terms = ldv_terms_of(&diff->sides[LDV_BEFORE], &arena);
    ldv_json_set(&object, "query", arena.failed ? NULL : ldv_json_query(&terms));
    ldv_arena_free(&arena);
    object = with_figures(object, diff, WHOLE_RUN, heap_rows);
    if (ldv_diff_get_figure(diff, LDV_DIFF_WASTE_SHARE, &(ldv_difference){0}))
        ldv_json_set(&object, "waste",
                     with_figures(json_pack("{sb}", "trusted", waste_is_trusted(diff)), diff,
                                  WHOLE_RUN, waste_rows));
    if (diff->lead.name)
        ldv_json_set(&object, "changed_most",
                     json_pack("{so sI sI}", "name", ldv_json_text(diff->lead.name), "before",
                               (json_int_t)diff->lead.before, "after",
                               (json_int_t)diff->lead.after));
    ldv_json_set(&object, "warnings", ldv_json_warnings(diff->warnings, diff->warning_count));
    return object;
}

/* There may be millions of bands, so each is built and written on its own. */
static bool write_json(const ldv_diff *diff, ldv_sink *sink, ldv_error *error)
{
    ldv_sink_puts(sink, "{");
    ldv_json_put(sink, diff_json(diff), JSON_EMBED);
    ldv_sink_puts(sink, ",\n \"bands\": [");
    const char *name;
    for (size_t rank = 0; !sink->failure && (name = ldv_diff_get_band(diff, rank)); rank++) {
        ldv_sink_puts(sink, rank > 0 ? ",\n  " : "\n  ");
        ldv_json_put(
            sink,
            with_figures(json_pack("{so}", "name", ldv_json_text(name)), diff, rank, heap_rows), 0);
    }
    ldv_sink_puts(sink, "]}\n");
    return ldv_sink_check(sink, error);
}

static ldv_short describe_change(quantity kind, const ldv_difference *d)
{
    if (!d->comparable)
        return (ldv_short){"not compared"};
    if (kind != SHARE || d->before == d->after)
        return ldv_change(d->before, d->after);
    return ldv_short_printf("%s%s points", d->after > d->before ? "+" : "−",
                            ldv_fixed(100 * fabs(d->after - d->before), 1).s);
}

static void put_difference(ldv_document *document, const ldv_diff *diff, quantity kind,
                           const ldv_difference *d)
{
    for (int side = 0; side < LDV_SIDES; side++) {
        const ldv_analysis *own = &diff->sides[side];
        double value = side == LDV_BEFORE ? d->before : d->after;
        ldv_unit unit =
            kind == AREA ? ldv_unit_product(&own->value_unit, &own->time_unit) : own->value_unit;
        ldv_document_cell(document,
                          kind == SHARE ? ldv_percent(value).s : ldv_quantity(value, &unit).s);
    }
    ldv_document_cell(document, describe_change(kind, d).s);
}

static void put_rows(ldv_document *document, const ldv_diff *diff, const row *rows, const char *of)
{
    for (const row *r = rows; r < rows + ROWS; r++) {
        ldv_difference d;
        if (!ldv_diff_get_figure(diff, r->figure, &d))
            continue;
        ldv_document_cell(document,
                          *of ? ldv_arena_printf(&document->arena, "%s: %s", of, r->key) : r->key);
        put_difference(document, diff, r->kind, &d);
    }
}

static void put_size(ldv_document *document, const ldv_diff *diff)
{
    ldv_difference d;
    ldv_diff_get_figure(diff, LDV_DIFF_PEAK, &d);
    ldv_document_cell(document, diff->sides[LDV_BEFORE].source->size_name);
    put_difference(document, diff, SIZE, &d);
}

static void put_bands(ldv_document *document, const ldv_diff *diff)
{
    const ldv_analysis *before = &diff->sides[LDV_BEFORE], *after = &diff->sides[LDV_AFTER];
    size_t asked = before->question.selection.bands;
    size_t most = asked > 0 && !ldv_shows_states(before) ? asked : SIZE_MAX;
    size_t listed = 0;
    bool counts = before->source->reading == LDV_COUNTS;
    ldv_diff_figure second = diff->same_clock ? LDV_DIFF_AREA : LDV_DIFF_SHARE;
    ldv_document_table(document, "crrrr");
    LDV_CELLS(document, ldv_caption_band_noun(before), counts ? "before" : "peak before",
              counts ? "after" : "peak after", "change",
              counts             ? ""
              : diff->same_clock ? "change in area"
                                 : "change in share");
    for (size_t i = 0; i < diff->series[0].bands.count; i++) {
        uint32_t band = diff->by_change[i];
        bool shown = before->columns.column_of[band] != LDV_HIDDEN ||
                     after->columns.column_of[band] != LDV_HIDDEN;
        if (!shown || listed++ >= most)
            continue;
        ldv_difference d;
        ldv_document_band(document, ldv_band_label(&document->arena, ldv_diff_get_band(diff, i)),
                          &diff->series[0].bands.items[band], before->kind);
        ldv_diff_get_band_figure(diff, i, LDV_DIFF_PEAK, &d);
        put_difference(document, diff, SIZE, &d);
        ldv_document_cell(document, ldv_diff_get_band_figure(diff, i, second, &d)
                                        ? describe_change(diff->same_clock ? AREA : SHARE, &d).s
                                        : "");
    }
    ldv_document_end_table(document);
    if (listed > most)
        ldv_document_prose(
            document,
            ldv_arena_printf(&document->arena, "%zu more bands changed less.", listed - most));
}

static void put_caveats(ldv_document *document, const ldv_diff *diff)
{
    ldv_arena *arena = &document->arena;
    for (size_t i = 0; i < diff->warning_count; i++)
        ldv_document_text(document, ldv_arena_printf(arena, "Note: %s.", diff->warnings[i].message),
                          false);
    for (int side = 0; side < LDV_SIDES; side++) {
        const ldv_profile *profile = diff->sides[side].profile;
        const char *which = side == LDV_BEFORE ? "first" : "second";
        if (profile->info.violation_count > 0)
            ldv_document_prose(
                document,
                ldv_arena_printf(arena, "The %s profile is corrupt: %s.", which,
                                 profile->totals_wrong
                                     ? "neither its totals nor its bands are trusted"
                                     : "its totals are right, but its bands are not trusted"));
        /* A summary does not say which of the two it was. */
        if (profile->damaged || (!profile->info.complete && profile == diff->saved))
            ldv_document_prose(
                document, ldv_arena_printf(arena, "Part of the %s profile is missing.", which));
        else if (!profile->info.complete)
            ldv_document_prose(
                document,
                ldv_arena_printf(arena, "The %s profile stops before the end of its run.", which));
        if (diff->sides[side].stuck_censuses > 0)
            ldv_document_prose(
                document, ldv_arena_printf(arena, "%s: %s", side == LDV_BEFORE ? "Before" : "After",
                                           ldv_caption_stuck_clock(&diff->sides[side], arena)));
    }
}

bool ldv_write_diff(const ldv_diff *diff, ldv_format format, ldv_sink *sink, ldv_error *error)
{
    if (format == LDV_FORMAT_JSON)
        return write_json(diff, sink, error);
    if (format != LDV_FORMAT_TEXT && format != LDV_FORMAT_MARKDOWN)
        return ldv_fail_format(error, "text, Markdown or JSON");
    ldv_document document = {.sink = sink, .markdown = format == LDV_FORMAT_MARKDOWN};
    ldv_document_heading(&document,
                         ldv_arena_printf(&document.arena, "%s → %s",
                                          diff->sides[LDV_BEFORE].profile->info.file,
                                          diff->sides[LDV_AFTER].profile->info.file),
                         "");
    ldv_document_text(&document, ldv_caption_diff_subtitle(diff, &document.arena), false);
    ldv_document_text(&document, ldv_caption_diff_headline(diff, &document.arena), true);
    put_caveats(&document, diff);
    ldv_document_table(&document, "lrrr");
    LDV_CELLS(&document, "", "before", "after", "change");
    const ldv_analysis *before = &diff->sides[LDV_BEFORE];
    ldv_state_set states = ldv_heap_states(before);
    if (!ldv_shows_heap(before))
        put_size(&document, diff);
    else if (states != LDV_VOID_AND_DRAG)
        put_rows(&document, diff, heap_rows,
                 states == LDV_ALL_STATES ? "" : ldv_caption_states(before, &document.arena));
    if (waste_is_trusted(diff) && diff->same_basis)
        put_rows(&document, diff, waste_rows, ldv_waste_noun(before->waste.basis));
    ldv_document_end_table(&document);
    put_bands(&document, diff);
    return ldv_document_finish(&document, error);
}
