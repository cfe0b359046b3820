#include "fuzz/exercise.h"

#include "base/name_table.h"
#include "base/open.h"
#include "read/readers.h"
#include "render/render.h"
#include "support/layout_rules.h"
#include "support/random.h"

#include <ldvplot.h>

static char complaint[600];

static ldv_profile *read_with(reader_kind which, const uint8_t *data, size_t size)
{
    ldv_input *input = ldv_input_open_memory(data, size, NULL);
    if (!input)
        return NULL;
    ldv_error error;
    ldv_lines lines = ldv_lines_start(input, 0);
    ldv_profile *profile = which == READER_HP         ? ldv_read_hp(&lines, false, &error)
                           : which == READER_EVENTLOG ? ldv_read_eventlog(input, "a", &error)
                                                      : ldv_read_trace(&lines, &error);
    ldv_input_free(input);
    return profile;
}

static const char *check_rows(const ldv_analysis *analysis, const ldv_query *query)
{
    const char *fault = NULL;
    ldv_rows *rows = ldv_rows_new(analysis, NULL);
    bool whole = query->view < LDV_VIEW_WASTE && !query->exclude &&
                 ldv_analysis_get_figures(analysis)->censuses > 0;
    for (const ldv_row *row; rows && (row = ldv_rows_next(rows));) {
        int64_t sum = 0;
        for (size_t i = 0; ldv_analysis_get_column(analysis, i); i++) {
            sum += row->values[i];
            if (row->values[i] < 0)
                fault = "a value is negative";
        }
        if (whole && sum != row->total)
            fault = "the bands do not add up to the total";
    }
    ldv_rows_free(rows);
    return fault;
}

static const char *check_chart(ldv_chart *chart, ldv_format format, ldv_sink *sink)
{
    const char *fault = NULL;
    if (chart && !layout_is_clean(&chart->scene, complaint, sizeof complaint))
        fault = complaint;
    else if (chart && !ldv_chart_write(chart, format, sink, NULL))
        fault = "a chart that was laid out could not be written";
    ldv_chart_free(chart);
    return fault;
}

static const char *write_something(const ldv_analysis *analysis, uint64_t *seed, ldv_sink *sink)
{
    static const ldv_format tables[] = {LDV_FORMAT_TEXT, LDV_FORMAT_JSON, LDV_FORMAT_CSV};
    static const ldv_format pictures[] = {LDV_FORMAT_SVG, LDV_FORMAT_SVG, LDV_FORMAT_SVG,
                                          LDV_FORMAT_SVG, LDV_FORMAT_PDF, LDV_FORMAT_PNG,
                                          LDV_FORMAT_PS};
    ldv_format document = (ldv_format)(LDV_FORMAT_TEXT + random_below(seed, 3));
    ldv_format picture = pictures[random_below(seed, LDV_COUNT(pictures))];
    ldv_style style = {.theme = (ldv_theme)random_below(seed, 3)};
    if (random_below(seed, 2)) {
        style.width = 20 + (int)random_below(seed, 1000);
        style.height = 20 + (int)random_below(seed, 700);
    }
    if (random_below(seed, 8) == 0)
        style.y_max = (int64_t)1 << random_below(seed, 40);
    if (!ldv_write_summary(&analysis, 1, document, sink, NULL) ||
        !ldv_write_table(analysis, tables[random_below(seed, 3)], sink, NULL))
        return "a report could not be written";
    uint64_t choice = random_below(seed, 16);
    if (choice == 0)
        ldv_write_page(analysis, &style, sink, NULL);
    ldv_diff *diff = choice < 4 ? ldv_diff_new(analysis, analysis, NULL) : NULL;
    const char *fault = diff && !ldv_write_diff(diff, document, sink, NULL)
                            ? "a diff could not be written"
                            : check_chart(diff ? ldv_chart_new_diff(diff, &style, NULL)
                                               : ldv_chart_new(analysis, &style, NULL),
                                          picture, sink);
    ldv_diff_free(diff);
    return fault;
}

const char *exercise(reader_kind which, const uint8_t *data, size_t size)
{
    /* The input picks the options too, so that a finding replays. */
    uint64_t seed = ldv_hash(data, size);
    ldv_query query = ldv_query_default();
    query.view = (ldv_view)random_below(&seed, which == READER_EVENTLOG ? 7 : 5);
    query.by = (ldv_identity)(which == READER_TRACE ? random_below(&seed, 5) : 0);
    query.only = (ldv_waste_kinds)(1 + random_below(&seed, 3));
    query.sort = (ldv_sort)random_below(&seed, 5);
    query.bands = (size_t)random_below(&seed, 20);
    query.reverse = random_below(&seed, 4) == 0;
    query.exclude = random_below(&seed, 8) == 0 ? "^[aL]" : NULL;
    query.from = random_below(&seed, 8) == 0 ? "1.5" : NULL;

    ldv_profile *profile = read_with(which, data, size);
    ldv_analysis *analysis = profile ? ldv_analysis_new(profile, &query, NULL) : NULL;
    ldv_sink sink = {0};
    const char *fault = analysis ? check_rows(analysis, &query) : NULL;
    if (analysis && !fault)
        fault = write_something(analysis, &seed, &sink);
    ldv_sink_release(&sink);
    ldv_analysis_free(analysis);
    ldv_profile_free(profile);
    return fault;
}
