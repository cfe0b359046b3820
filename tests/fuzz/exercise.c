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

/* `states` has a column for each state, and `owners` groups the states in `only`. */
static const char *compare_totals(const ldv_analysis *states, const ldv_analysis *owners,
                                  ldv_state_set only)
{
    static const ldv_state_set members[LDV_STATE_COUNT] = {[LDV_VOID] = LDV_ONLY_VOID,
                                                           [LDV_DRAG] = LDV_ONLY_DRAG,
                                                           [LDV_LAG] = LDV_ONLY_LAG,
                                                           [LDV_USE] = LDV_ONLY_USE,
                                                           [LDV_INHERENT_USE] = LDV_ONLY_INHERENT};
    const ldv_band *bands = ldv_analysis_get_figures(states)->bands;
    const char *fault = NULL;
    ldv_rows *censuses = ldv_rows_new(states, NULL), *rows = ldv_rows_new(owners, NULL);
    for (const ldv_row *census; censuses && rows && (census = ldv_rows_next(censuses));) {
        int64_t sum = 0;
        const ldv_column *column;
        for (size_t i = 0; (column = ldv_analysis_get_column_figures(states, i)); i++)
            sum += only & members[column->band - bands] ? census->values[i] : 0;
        const ldv_row *row = ldv_rows_next(rows);
        if (!row || row->total != sum)
            fault = "the owners do not add up to the census";
    }
    ldv_rows_free(censuses);
    ldv_rows_free(rows);
    return fault;
}

static const char *check_owners(const ldv_profile *profile, const ldv_analysis *owners,
                                const ldv_query *query)
{
    ldv_query plain = ldv_query_default();
    plain.from = query->from;
    ldv_analysis *states = ldv_analysis_new(profile, &plain, NULL);
    /* Where an invariant is broken, the states are clamped. */
    const ldv_waste *waste = states ? ldv_analysis_get_waste(states) : NULL;
    const char *fault = NULL;
    if (waste && waste->trusted)
        fault = compare_totals(states, owners,
                               waste->basis == LDV_BASIS_RUNTIME ? query->only & LDV_VOID_AND_DRAG
                                                                 : query->only);
    ldv_analysis_free(states);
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

static const char *write_something(const ldv_analysis *analysis, ldv_view view, uint64_t *seed,
                                   ldv_sink *sink)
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
        !(view == LDV_VIEW_FLAME
              ? ldv_write_folded(analysis, sink, NULL)
              : ldv_write_table(analysis, tables[random_below(seed, 3)], sink, NULL)))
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
    query.view = (ldv_view)random_below(&seed, LDV_VIEW_FLAME + 1);
    if (which != READER_EVENTLOG && query.view > LDV_VIEW_WASTE)
        query.view = random_below(&seed, 2) ? LDV_VIEW_FLAME : LDV_VIEW_STACK;
    if (which == READER_TRACE || random_below(&seed, 3) == 0)
        query.by = (ldv_grouping)random_below(&seed, LDV_BY_HOLDER + 1);
    bool has_owners = which == READER_TRACE && query.by != LDV_BY_STATE;
    if (has_owners)
        query.only =
            (ldv_state_set)(1 + random_below(&seed, random_below(&seed, 2) ? LDV_ALL_STATES
                                                                           : LDV_VOID_AND_DRAG));
    query.depth = random_below(&seed, 8) == 0 ? 2 : 0;
    query.sort = (ldv_sort)random_below(&seed, 5);
    query.bands = (size_t)random_below(&seed, 20);
    query.reverse = random_below(&seed, 4) == 0;
    query.exclude = random_below(&seed, 8) == 0 ? "^[aL]" : NULL;
    query.from = random_below(&seed, 8) == 0 ? "1.5" : NULL;

    ldv_profile *profile = read_with(which, data, size);
    ldv_analysis *analysis = profile ? ldv_analysis_new(profile, &query, NULL) : NULL;
    ldv_sink sink = {0};
    const char *fault = analysis ? check_rows(analysis, &query) : NULL;
    if (analysis && !fault && has_owners)
        fault = check_owners(profile, analysis, &query);
    if (analysis && !fault)
        fault = write_something(analysis, query.view, &seed, &sink);
    ldv_sink_release(&sink);
    ldv_analysis_free(analysis);
    ldv_profile_free(profile);
    return fault;
}
