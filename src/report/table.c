/* One row per census. Rows are streamed, since there may be millions. */
#include <ldvplot/report.h>

#include "analysis/rows.h"
#include "base/abridge.h"
#include "base/error.h"
#include "base/text.h"
#include "report/document.h"
#include "report/json.h"

#include <stdlib.h>
#include <string.h>

enum {
    TIME_DECIMALS = 9,
    AREA_DECIMALS = 7,
    TEXT_NAME = 40,       /* bytes of a heading in the text format */
    MOST_WITH_ZEROS = 32, /* JSON with more bands than this leaves the zeros out */
};

/* Every format is a row of numbers, each after a lead-in of its own. The columns are era and time,
 * the total if the bands add up, the bands, and then void_area and drag_area if there are any. */
typedef struct {
    const ldv_analysis *analysis;
    ldv_sink *sink;
    ldv_format format;
    size_t first_band, bands, count;
    const char **headings, **leads;
    size_t *widths; /* 0 for no padding */
    ldv_arena arena;

    /* For JSON, so that a row costs what it holds and not what the whole profile does. */
    ldv_change_reader changes;
    size_t rows_read;
    uint32_t *listed; /* the bands that may not be 0, in order */
    size_t listed_count;
    bool *is_listed;
} table;

static bool is_band(const table *t, size_t column)
{
    return column >= t->first_band && column < t->first_band + t->bands;
}

static const char *heading_of(const table *t, size_t column)
{
    static const char *const before[] = {"era", "time", "total"}, *const after[] = {"void_area",
                                                                                    "drag_area"};
    if (is_band(t, column))
        return t->analysis->columns.list[column - t->first_band].label;
    return column < t->first_band ? before[LDV_MIN(column, LDV_COUNT(before) - 1)]
                                  : after[column > t->first_band + t->bands];
}

/* A spreadsheet would run a cell that starts like a formula. */
static void put_csv_heading(ldv_sink *sink, const char *text)
{
    bool formula = strchr("=+-@", text[strspn(text, " ")]) != NULL;
    bool quoted = formula || strpbrk(text, "\",;");
    ldv_sink_printf(sink, "%s%s", quoted ? "\"" : "", formula ? "'" : "");
    for (; *text; text++)
        ldv_sink_write(sink, *text == '"' ? "\"\"" : text, *text == '"' ? 2 : 1);
    ldv_sink_puts(sink, quoted ? "\"" : "");
}

static void start_csv(table *t)
{
    for (size_t i = 0; i < t->count; i++) {
        ldv_sink_puts(t->sink, t->leads[i] = i > 0 ? "," : "");
        put_csv_heading(t->sink, t->headings[i]);
    }
    ldv_sink_puts(t->sink, "\n");
}

static size_t widest_value(const table *t, size_t column)
{
    const ldv_analysis *analysis = t->analysis;
    const ldv_measure *shown = &analysis->shown;
    if (column == 1)
        return strlen(ldv_fixed(shown->figures.end, 6).s);
    return strlen(column == 0              ? ldv_fixed((double)shown->window.end, 0).s
                  : column < t->first_band ? ldv_fixed((double)shown->figures.peak, 0).s
                  : is_band(t, column)
                      ? ldv_fixed((double)analysis->columns.list[column - t->first_band].peak, 0).s
                      : ldv_fixed(analysis->waste.area, 1).s);
}

static void start_text(table *t)
{
    ldv_abridge_all(&t->arena, t->headings, t->count, TEXT_NAME);
    for (size_t i = 0; i < t->count; i++) {
        const char *heading = t->headings[i];
        size_t width = ldv_text_columns(heading), widest = widest_value(t, i);
        t->widths[i] = LDV_MAX(width, widest);
        ldv_sink_puts(t->sink, t->leads[i] = i > 0 ? "  " : "");
        ldv_sink_repeat(t->sink, ' ', t->widths[i] - width);
        ldv_sink_puts(t->sink, heading);
    }
    ldv_sink_puts(t->sink, "\n");
}

/* A band is named as in the file, as the summary names it, unless two would then be equal. */
static const char *json_name(table *t, ldv_name_table *taken, size_t band)
{
    const ldv_column *column = &t->analysis->columns.list[band];
    const char *name = column->band ? ldv_text_valid(&t->arena, column->band->name) : column->label;
    if (strcmp(name, "OTHER") == 0)
        name = column->label;
    while (ldv_names_find(taken, name, strlen(name)) != LDV_NO_NAME && !t->arena.failed)
        name = ldv_arena_printf(&t->arena, "%s #%zu", name, band + 1);
    t->arena.failed |= ldv_names_intern_string(taken, name) == LDV_NO_NAME;
    return name;
}

static void start_json(table *t)
{
    ldv_name_table taken = {0};
    ldv_sink key = {0};
    for (size_t i = 0; i < t->count; i++) {
        key.buffer.count = 0;
        ldv_json_put(
            &key,
            json_string(is_band(t, i) ? json_name(t, &taken, i - t->first_band) : t->headings[i]),
            JSON_COMPACT);
        t->leads[i] = ldv_arena_printf(&t->arena, "%s%s: ",
                                       is_band(t, i) ? ""
                                       : i == 0      ? "{"
                                                     : ", ",
                                       ldv_sink_data(&key, NULL));
    }
    t->arena.failed |= key.failure != 0;
    ldv_sink_release(&key);
    ldv_names_free(&taken);
    ldv_sink_puts(t->sink, "{\"schema\": 1, \"rows\": [");
}

static void put_cell(const table *t, size_t column, const char *text, size_t length)
{
    ldv_sink_puts(t->sink, t->leads[column]);
    if (t->widths[column] > length)
        ldv_sink_repeat(t->sink, ' ', t->widths[column] - length);
    ldv_sink_write(t->sink, text, length);
}

static void put_integer(const table *t, size_t column, int64_t value)
{
    char digits[24];
    put_cell(t, column, digits, (size_t)(ldv_put_integer(digits, value) - digits));
}

static void put_real(const table *t, size_t column, double value, int exact, int aligned)
{
    ldv_short text =
        t->format == LDV_FORMAT_TEXT ? ldv_fixed(value, aligned) : ldv_trimmed(value, exact);
    put_cell(t, column, text.s, strlen(text.s));
}

static int in_order(const void *left, const void *right)
{
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

static void list_band(table *t, uint32_t band)
{
    if (band == LDV_HIDDEN || t->is_listed[band])
        return;
    t->is_listed[band] = true;
    t->listed[t->listed_count++] = band;
}

static void list_bands(table *t, const ldv_row *row)
{
    size_t before = t->listed_count, kept = 0;
    for (uint32_t band = 0; t->bands <= MOST_WITH_ZEROS && band < t->bands; band++)
        list_band(t, band);
    for (; t->bands > MOST_WITH_ZEROS && t->rows_read < row->era; t->rows_read++)
        while (ldv_next_change(&t->changes))
            list_band(t, t->analysis->columns.column_of[t->changes.band]);
    if (t->listed_count > before)
        qsort(t->listed, t->listed_count, sizeof *t->listed, in_order);
    for (size_t i = 0; i < t->listed_count; i++) {
        uint32_t band = t->listed[i];
        t->is_listed[band] = row->values[band] != 0 || t->bands <= MOST_WITH_ZEROS;
        if (t->is_listed[band])
            t->listed[kept++] = band;
    }
    t->listed_count = kept;
}

static void put_values_object(table *t, const ldv_row *row)
{
    list_bands(t, row);
    ldv_sink_puts(t->sink, ", \"values\": {");
    for (size_t i = 0; i < t->listed_count; i++) {
        ldv_sink_puts(t->sink, i > 0 ? ", " : "");
        put_integer(t, t->first_band + t->listed[i], row->values[t->listed[i]]);
    }
    ldv_sink_puts(t->sink, "}");
}

static void put_row(table *t, const ldv_row *row)
{
    bool json = t->format == LDV_FORMAT_JSON;
    put_integer(t, 0, (int64_t)row->era);
    put_real(t, 1, row->time, TIME_DECIMALS, 6);
    if (t->analysis->source->adds_up)
        put_integer(t, 2, row->total);
    if (json)
        put_values_object(t, row);
    for (size_t i = 0; !json && i < t->bands; i++)
        put_integer(t, t->first_band + i, row->values[i]);
    if (t->count > t->first_band + t->bands) {
        put_real(t, t->first_band + t->bands, row->void_area, AREA_DECIMALS, 1);
        put_real(t, t->first_band + t->bands + 1, row->drag_area, AREA_DECIMALS, 1);
    }
    ldv_sink_puts(t->sink, json ? "}" : "\n");
}

bool ldv_write_table(const ldv_analysis *analysis, ldv_format format, ldv_sink *sink,
                     ldv_error *error)
{
    bool json = format == LDV_FORMAT_JSON;
    if (!json && format != LDV_FORMAT_TEXT && format != LDV_FORMAT_CSV)
        return ldv_fail_format(error, "text, CSV or JSON");
    table t = {
        .analysis = analysis, .sink = sink, .format = format, .bands = analysis->columns.count};
    t.first_band = analysis->source->adds_up ? 3 : 2;
    t.count = t.first_band + t.bands + (ldv_rows_have_waste(analysis) ? 2 : 0);
    t.headings = ldv_arena_array(&t.arena, t.count, sizeof *t.headings);
    t.leads = ldv_arena_array(&t.arena, t.count, sizeof *t.leads);
    t.widths = ldv_arena_array(&t.arena, t.count, sizeof *t.widths);
    t.changes = ldv_series_read(analysis->shown.series);
    t.listed = ldv_arena_array(&t.arena, t.bands, sizeof *t.listed);
    t.is_listed = ldv_arena_array(&t.arena, t.bands, sizeof *t.is_listed);
    ldv_rows *rows = t.headings && t.leads && t.widths && t.listed && t.is_listed
                         ? ldv_rows_new(analysis, error)
                         : NULL;
    if (rows) {
        for (size_t i = 0; i < t.count; i++)
            t.headings[i] = heading_of(&t, i);
        (json ? start_json : format == LDV_FORMAT_CSV ? start_csv : start_text)(&t);
        const char *separator = "\n";
        for (const ldv_row *row; !sink->failure && (row = ldv_rows_next(rows)); separator = ",\n") {
            ldv_sink_puts(sink, json ? separator : "");
            put_row(&t, row);
        }
        ldv_sink_puts(sink, json ? "\n]}\n" : "");
    }
    bool ok = rows && !t.arena.failed;
    ldv_rows_free(rows);
    ldv_arena_free(&t.arena);
    return ok ? ldv_sink_check(sink, error) : ldv_fail_memory(error);
}
