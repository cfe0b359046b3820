#include "analysis/rows.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

bool ldv_rows_have_waste(const ldv_analysis *analysis)
{
    return ldv_is_biography(analysis) && ldv_shows_heap(analysis);
}

ldv_rows *ldv_rows_new(const ldv_analysis *analysis, ldv_error *error)
{
    ldv_rows *rows = malloc(sizeof *rows + analysis->columns.count * sizeof *rows->values);
    if (!rows) {
        ldv_fail_memory(error);
        return NULL;
    }
    rows->analysis = analysis;
    ldv_rows_rewind(rows);
    return rows;
}

void ldv_rows_rewind(ldv_rows *rows)
{
    const ldv_analysis *analysis = rows->analysis;
    *rows = (ldv_rows){
        .analysis = analysis,
        .row.values = rows->values,
        .reader = ldv_series_read(analysis->shown.series),
        .biography = ldv_series_read(&analysis->profile->heap),
    };
    memset(rows->values, 0, analysis->columns.count * sizeof *rows->values);
}

/* Integrates void and drag up to the new row, and notes which of its pairs are broken. */
static void advance_biography(ldv_rows *rows, double elapsed)
{
    double void_before = (double)rows->states[LDV_VOID];
    double drag_before = (double)rows->states[LDV_DRAG];
    while (ldv_next_change(&rows->biography))
        ldv_apply(&rows->states[rows->biography.band], rows->biography.difference);
    rows->row.void_area += (void_before + (double)rows->states[LDV_VOID]) / 2 * elapsed;
    rows->row.drag_area += (drag_before + (double)rows->states[LDV_DRAG]) / 2 * elapsed;

    const ldv_profile_info *info = &rows->analysis->profile->info;
    rows->broken = 0;
    for (; rows->violation < info->violation_count &&
           info->violations[rows->violation].era == rows->row.era;
         rows->violation++) {
        ldv_state pair = info->violations[rows->violation].pair;
        rows->broken |= pair < LDV_STATE_COUNT ? ldv_states[pair].member : 0;
    }
}

static void advance(ldv_rows *rows)
{
    const ldv_analysis *analysis = rows->analysis;
    const uint32_t *column_of = analysis->columns.column_of;
    ldv_change_reader reader = rows->reader;
    int64_t total = rows->row.total, shown = rows->shown;
    while (ldv_next_change(&reader)) {
        uint32_t column = column_of[reader.band];
        ldv_apply(&total, reader.difference);
        if (column != LDV_HIDDEN) {
            ldv_apply(&rows->values[column], reader.difference);
            ldv_apply(&shown, reader.difference);
        }
    }
    double time = analysis->shown.series->times.items[rows->next];
    double elapsed = rows->next > analysis->shown.window.first ? time - rows->row.time : 0;
    rows->reader = reader;
    rows->shown = shown;
    rows->row.total = analysis->source->adds_up ? total : 0;
    rows->row.time = time;
    rows->row.era = ++rows->next;
    if (ldv_rows_have_waste(analysis))
        advance_biography(rows, elapsed);
}

const ldv_row *ldv_rows_next(ldv_rows *rows)
{
    ldv_window window = rows->analysis->shown.window;
    if (rows->next >= window.end)
        return NULL;
    do
        advance(rows);
    while (rows->next <= window.first);
    return &rows->row;
}

void ldv_rows_free(ldv_rows *rows)
{
    free(rows);
}
