#include <ldvplot/report.h>

#include "present/captions.h"
#include "report/document.h"
#include "report/json.h"

#include <math.h>

/* One figure of both runs. */
typedef struct {
    const char *key, *label;
    double values[LDV_SIDES];
    enum {
        SIZE,
        AREA,
        SHARE
    } kind;
} comparison;

enum {
    MOST_COMPARISONS = 5
};

static size_t list_comparisons(const ldv_diff *diff, comparison *list)
{
    const ldv_analysis *a = &diff->sides[LDV_BEFORE], *b = &diff->sides[LDV_AFTER];
    size_t count = 0;
    list[count++] = (comparison){
        "peak", "peak", {(double)ldv_headline_peak(a), (double)ldv_headline_peak(b)}, SIZE};
    if (!ldv_view_is_of_heap(a->query.view))
        return count;
    list[count++] =
        (comparison){"area", "area", {a->shown.figures.area, b->shown.figures.area}, AREA};
    if (!ldv_is_biography(a) || !ldv_is_biography(b))
        return count;
    list[count++] =
        (comparison){"peak", "waste peak", {(double)a->waste.peak, (double)b->waste.peak}, SIZE};
    list[count++] = (comparison){"area", "waste area", {a->waste.area, b->waste.area}, AREA};
    list[count++] = (comparison){"share", "waste share", {a->waste.share, b->waste.share}, SHARE};
    return count;
}

static void compare_band(const ldv_diff *diff, uint32_t band, comparison list[3])
{
    const ldv_band *a = ldv_diff_band(diff, LDV_BEFORE, band),
                   *b = ldv_diff_band(diff, LDV_AFTER, band);
    list[0] = (comparison){"peak", NULL, {(double)a->peak, (double)b->peak}, SIZE};
    list[1] = (comparison){"area", NULL, {a->area, b->area}, AREA};
    list[2] = (comparison){"share", NULL, {a->share, b->share}, SHARE};
}

static bool waste_is_trusted(const ldv_diff *diff)
{
    return diff->sides[LDV_BEFORE].waste.trusted && diff->sides[LDV_AFTER].waste.trusted;
}

static json_t *value_json(const comparison *c, double value)
{
    return c->kind == SIZE && fabs(value) < 0x1p63 ? json_integer((json_int_t)value)
                                                   : ldv_json_number(value);
}

static json_t *comparisons_json(const ldv_diff *diff, json_t *object, const comparison *list,
                                size_t count)
{
    for (const comparison *c = list; c < list + count; c++) {
        double before = c->values[LDV_BEFORE], after = c->values[LDV_AFTER];
        bool comparable = c->kind != AREA || diff->same_clock;
        ldv_json_set(
            &object, c->key,
            json_pack("{so so so so}", "before", value_json(c, before), "after",
                      value_json(c, after), "change",
                      comparable ? value_json(c, after - before) : json_null(), "ratio",
                      comparable && before > 0 ? ldv_json_number(after / before) : json_null()));
    }
    return object;
}

static json_t *side_json(const ldv_analysis *side)
{
    const ldv_profile_info *info = &side->profile->info;
    return json_pack("{so so ss sb sb}", "file", ldv_json_text(info->file), "job",
                     ldv_json_text(info->job), "clock", ldv_clock_name(side->clock), "complete",
                     info->complete, "sound", info->violation_count == 0);
}

static json_t *diff_json(const ldv_diff *diff)
{
    comparison list[MOST_COMPARISONS];
    size_t count = list_comparisons(diff, list);
    json_t *object =
        json_pack("{si so so sb}", "schema", 1, "before", side_json(&diff->sides[LDV_BEFORE]),
                  "after", side_json(&diff->sides[LDV_AFTER]), "same_clock", diff->same_clock);
    object = comparisons_json(diff, object, list, LDV_MIN(count, (size_t)2));
    if (count > 2)
        ldv_json_set(&object, "waste",
                     comparisons_json(diff, json_pack("{sb}", "trusted", waste_is_trusted(diff)),
                                      list + 2, count - 2));
    json_t *bands = json_array();
    for (size_t i = 0; bands && i < diff->series[0].bands.count; i++) {
        uint32_t band = diff->by_change[i];
        compare_band(diff, band, list);
        json_t *named =
            json_pack("{so}", "name", ldv_json_text(ldv_diff_band(diff, 0, band)->name));
        ldv_json_append(&bands, comparisons_json(diff, named, list, 3));
    }
    ldv_json_set(&object, "bands", bands);
    ldv_json_set(&object, "warnings", ldv_json_warnings(diff->warnings, diff->warning_count));
    return object;
}

static ldv_short describe_change(const ldv_diff *diff, const comparison *c)
{
    double before = c->values[LDV_BEFORE], after = c->values[LDV_AFTER];
    if (c->kind == AREA && !diff->same_clock)
        return (ldv_short){"not compared"};
    if (c->kind != SHARE || before == after)
        return ldv_change(before, after);
    return ldv_short_printf("%s%s points", after > before ? "+" : "−",
                            ldv_fixed(100 * fabs(after - before), 1).s);
}

static void put_comparison(ldv_document *document, const ldv_diff *diff, const comparison *c)
{
    for (int side = 0; side < LDV_SIDES; side++) {
        const ldv_analysis *own = &diff->sides[side];
        ldv_unit unit =
            c->kind == AREA ? ldv_unit_product(&own->value_unit, &own->time_unit) : own->value_unit;
        ldv_document_cell(document, c->kind == SHARE ? ldv_percent(c->values[side]).s
                                                     : ldv_quantity(c->values[side], &unit).s);
    }
    ldv_document_cell(document, describe_change(diff, c).s);
}

static void put_bands(ldv_document *document, const ldv_diff *diff)
{
    const ldv_analysis *before = &diff->sides[LDV_BEFORE], *after = &diff->sides[LDV_AFTER];
    size_t most =
        before->query.bands > 0 && !ldv_shows_states(before) ? before->query.bands : SIZE_MAX;
    size_t listed = 0;
    ldv_document_table(document, "crrrr");
    LDV_CELLS(document, ldv_caption_band_noun(before), "peak before", "peak after", "change",
              diff->same_clock ? "change in area" : "change in share");
    for (size_t i = 0; i < diff->series[0].bands.count; i++) {
        uint32_t band = diff->by_change[i];
        bool shown = before->selection.column_of[band] != LDV_HIDDEN ||
                     after->selection.column_of[band] != LDV_HIDDEN;
        if (!shown || listed++ >= most)
            continue;
        comparison list[3];
        compare_band(diff, band, list);
        ldv_document_cell(document,
                          ldv_band_label(&document->arena, ldv_diff_band(diff, 0, band)->name));
        put_comparison(document, diff, &list[0]);
        ldv_document_cell(document, describe_change(diff, &list[diff->same_clock ? 1 : 2]).s);
    }
    ldv_document_end_table(document);
    if (listed > most)
        ldv_document_prose(document,
                           ldv_arena_printf(&document->arena,
                                            "%zu more changed less. `--bands 0` lists all.",
                                            listed - most));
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
        if (profile->violations.count > 0)
            ldv_document_prose(document,
                               ldv_arena_printf(arena,
                                                "The %s profile is corrupt: its totals are right, "
                                                "but its bands are not trusted.",
                                                which));
        if (!profile->info.complete || profile->damaged)
            ldv_document_prose(
                document, ldv_arena_printf(arena, "Part of the %s profile is missing.", which));
    }
}

bool ldv_write_diff(const ldv_diff *diff, ldv_format format, ldv_sink *sink, ldv_error *error)
{
    if (format == LDV_FORMAT_JSON)
        return ldv_json_write(sink, diff_json(diff), error);
    if (format != LDV_FORMAT_TEXT && format != LDV_FORMAT_MARKDOWN)
        return ldv_fail_format(error, "text, Markdown or JSON");
    ldv_document document = {.sink = sink, .markdown = format == LDV_FORMAT_MARKDOWN};
    ldv_document_heading(&document,
                         ldv_arena_printf(&document.arena, "%s → %s",
                                          diff->sides[LDV_BEFORE].profile->info.file,
                                          diff->sides[LDV_AFTER].profile->info.file),
                         "");
    ldv_document_text(&document, ldv_caption_diff_finding(diff, &document.arena), true);
    put_caveats(&document, diff);
    comparison list[MOST_COMPARISONS];
    size_t count = list_comparisons(diff, list);
    ldv_document_table(&document, "lrrr");
    LDV_CELLS(&document, "", "before", "after", "change");
    for (size_t i = 0; i < count && (i < 2 || waste_is_trusted(diff)); i++) {
        ldv_document_cell(&document, list[i].label);
        put_comparison(&document, diff, &list[i]);
    }
    ldv_document_end_table(&document);
    put_bands(&document, diff);
    return ldv_document_finish(&document, error);
}
