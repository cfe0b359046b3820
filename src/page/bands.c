#include "page/page.h"

#include "base/text.h"
#include "present/captions.h"

#include <math.h>

/* A sparkline is a letter for each stretch of time: the band's greatest value there, from 'a' for
 * nothing to 'z' for its peak. */
enum {
    STRETCHES = 40,
    LEVELS = 25
};

typedef struct {
    int64_t value;
    size_t since; /* the stretch in which the band took this value */
    char letters[STRETCHES + 1];
} sparkline;

static void hold_until(sparkline *line, int64_t peak, size_t stretch)
{
    char letter =
        (char)('a' +
               (peak > 0 ? (int)ceil(fmin((double)line->value / (double)peak, 1) * LEVELS) : 0));
    for (size_t i = line->since; i <= stretch; i++)
        if (letter > line->letters[i])
            line->letters[i] = letter;
}

static void draw_sparklines(const ldv_measure *measure, sparkline *lines)
{
    const ldv_figures *figures = &measure->figures;
    double rate = figures->end > figures->start ? STRETCHES / (figures->end - figures->start) : 0;
    ldv_change_reader reader = ldv_series_read(measure->series);
    size_t before = 0;
    for (size_t row = 0; row < measure->window.end; row++) {
        double offset = fmax(measure->series->times.items[row] - figures->start, 0);
        size_t stretch = (size_t)fmin(offset * rate, STRETCHES - 1);
        while (ldv_next_change(&reader)) {
            sparkline *line = &lines[reader.band];
            if (row > measure->window.first)
                hold_until(line, figures->bands[reader.band].peak,
                           stretch > before ? stretch - 1 : stretch);
            ldv_apply(&line->value, reader.difference);
            line->since = stretch;
        }
        before = stretch;
    }
    for (size_t band = 0; band < figures->band_count; band++)
        hold_until(&lines[band], figures->bands[band].peak, STRETCHES - 1);
}

static json_t *rounded(double value)
{
    double unit = value != 0 ? pow(10, floor(log10(fabs(value))) - 4) : 1;
    return ldv_json_number(round(value / unit) * unit);
}

json_t *ldv_page_bands(const ldv_analysis *analysis)
{
    const ldv_measure *measure = &analysis->shown;
    bool has_shares = ldv_shows_heap(analysis);
    ldv_arena arena = {0};
    sparkline *lines = ldv_arena_array(&arena, measure->figures.band_count, sizeof *lines);
    const ldv_band **ranked = ldv_measure_rank(measure, LDV_SORT_AREA, &arena);
    json_t *rows = lines && ranked ? json_array() : NULL;
    if (rows)
        draw_sparklines(measure, lines);
    for (size_t i = 0; rows && i < measure->figures.band_count; i++) {
        const ldv_band *band = ranked[i];
        const char *label = ldv_band_label(&arena, band->name);
        ldv_json_append(
            &rows, json_pack("[s s o I I o s]", label, ldv_text_printable(&arena, band->location),
                             has_shares ? rounded(band->share) : json_null(),
                             (json_int_t)band->peak, (json_int_t)band->last, rounded(band->growth),
                             lines[band - measure->figures.bands].letters));
    }
    json_t *table = arena.failed
                        ? (json_decref(rows), NULL)
                        : json_pack("{sb ss ss so so}", "shares", has_shares, "noun",
                                    ldv_caption_band_noun(analysis), "per",
                                    ldv_unit_time_symbol(&analysis->time_unit), "units",
                                    ldv_page_multiples(&analysis->value_unit), "rows", rows);
    ldv_arena_free(&arena);
    return table;
}
