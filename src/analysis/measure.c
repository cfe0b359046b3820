#include "analysis/measure.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>

/* A place in the window, as running sums over the rows before it. A value held from one place to
 * another adds itself, times the difference, to each of its band's figures. */
typedef struct {
    size_t rows;
    double boundary;
    double offsets; /* of each row's time from the mean time */
} place;

/* A band's present value, and where it took that value. */
typedef struct {
    int64_t value;
    place since;
} stretch;

static void settle(ldv_band *band, stretch *state, const place *now)
{
    size_t rows = now->rows - state->since.rows;
    if (rows > 0 && state->value != 0) {
        double value = (double)state->value;
        band->peak = LDV_MAX(band->peak, state->value);
        band->area += value * (now->boundary - state->since.boundary);
        band->growth += value * (now->offsets - state->since.offsets);
        band->sum += value * (double)rows;
        band->sum_of_squares += value * value * (double)rows;
        band->present += rows;
    }
    state->since = *now;
}

static double mean_time(const ldv_series *series, ldv_window window)
{
    const double *times = series->times.items;
    double sum = 0;
    for (size_t row = window.first; row < window.end; row++)
        sum += times[row] - times[window.first];
    return times[window.first] + sum / (double)(window.end - window.first);
}

static void derive(ldv_figures *figures, ldv_band *bands, double spread)
{
    double sum = 0, rows = (double)figures->censuses;
    for (size_t i = 0; i < figures->band_count; i++) {
        figures->area += bands[i].area;
        sum += bands[i].sum;
    }
    for (size_t i = 0; i < figures->band_count; i++) {
        ldv_band *band = &bands[i];
        double mean = band->sum / rows;
        bool constant = band->sum == (double)band->peak * rows;
        band->share = figures->area > 0 ? band->area / figures->area
                      : sum > 0         ? band->sum / sum
                                        : 0;
        band->growth = spread > 0 && !constant ? band->growth / spread : 0;
        band->stddev = constant ? 0 : sqrt(fmax(band->sum_of_squares / rows - mean * mean, 0));
    }
}

static void measure_rows(ldv_measure *measure, ldv_band *bands, stretch *states, int64_t *before,
                         int64_t *totals)
{
    const ldv_series *series = measure->series;
    const double *times = series->times.items;
    ldv_window window = measure->window;
    ldv_figures *figures = &measure->figures;
    ldv_change_reader reader = ldv_series_read(series);
    double mean = mean_time(series, window), spread = 0;
    int64_t total = 0;
    place now = {0};
    for (size_t row = 0; row < window.end; row++) {
        while (ldv_next_change(&reader)) {
            settle(&bands[reader.band], &states[reader.band], &now);
            ldv_apply(&states[reader.band].value, reader.difference);
            ldv_apply(&total, reader.difference);
        }
        for (size_t i = 0; before && row + 1 == window.first && i < figures->band_count; i++)
            before[i] = states[i].value;
        if (row < window.first)
            continue;
        totals[row - window.first] = total;
        if (total > figures->peak || row == window.first) {
            figures->peak = total;
            measure->peak_row = row;
        }
        double offset = times[row] - mean;
        spread += offset * offset;
        now = (place){now.rows + 1, ldv_window_boundary(series, window, row + 1),
                      now.offsets + offset};
    }
    for (size_t i = 0; i < figures->band_count; i++) {
        settle(&bands[i], &states[i], &now);
        bands[i].last = states[i].value;
    }
    figures->start = times[window.first];
    figures->end = times[window.end - 1];
    figures->peak_time = times[measure->peak_row];
    derive(figures, bands, spread);
}

bool ldv_measure_series(ldv_measure *measure, const ldv_series *series, ldv_window window,
                        ldv_arena *arena)
{
    size_t count = series->bands.count;
    ldv_band *bands = ldv_arena_array(arena, count, sizeof *bands);
    stretch *states = calloc(count + 1, sizeof *states);
    int64_t *before = window.first > 0 ? ldv_arena_array(arena, count, sizeof *before) : NULL;
    int64_t *totals = ldv_arena_array(arena, window.end - window.first, sizeof *totals);
    *measure = (ldv_measure){
        .figures = {.censuses = window.end - window.first, .bands = bands, .band_count = count},
        .series = series,
        .window = window,
        .totals = totals,
        .before = before,
    };
    bool ok = bands && states && totals && (before || window.first == 0);
    for (size_t i = 0; ok && i < count; i++) {
        bands[i].name = series->bands.items[i].name;
        bands[i].location = series->bands.items[i].location;
    }
    if (ok && window.end > window.first)
        measure_rows(measure, bands, states, before, totals);
    free(states);
    return ok;
}

int64_t ldv_measure_peak_of(const ldv_measure *measure, const bool *chosen)
{
    ldv_change_reader reader = ldv_series_read(measure->series);
    int64_t sum = 0, peak = 0;
    for (size_t row = 0; row < measure->window.end; row++) {
        while (ldv_next_change(&reader))
            if (chosen[reader.band])
                ldv_apply(&sum, reader.difference);
        if (row >= measure->window.first)
            peak = LDV_MAX(peak, sum);
    }
    return peak;
}

typedef struct {
    const ldv_band *band;
    const char *bare;
} contender;

static const ldv_band *band_at(const void *element)
{
    return ((const contender *)element)->band;
}

static int by_name(const void *left, const void *right)
{
    const contender *a = left, *b = right;
    int order = ldv_text_compare(a->bare, b->bare);
    return order ? order : ldv_text_compare(a->band->name, b->band->name);
}

static int by_area(const void *left, const void *right)
{
    double a = band_at(left)->share, b = band_at(right)->share;
    return a != b ? (a > b ? -1 : 1) : by_name(left, right);
}

static int by_peak(const void *left, const void *right)
{
    int64_t a = band_at(left)->peak, b = band_at(right)->peak;
    return a != b ? (a > b ? -1 : 1) : by_area(left, right);
}

static int by_growth(const void *left, const void *right)
{
    double a = band_at(left)->growth, b = band_at(right)->growth;
    return a != b ? (a > b ? -1 : 1) : by_area(left, right);
}

static int by_stddev(const void *left, const void *right)
{
    double a = band_at(left)->stddev, b = band_at(right)->stddev;
    return a != b ? (a > b ? -1 : 1) : by_area(left, right);
}

const ldv_band **ldv_measure_rank(const ldv_measure *measure, ldv_sort sort, ldv_arena *arena)
{
    static int (*const orders[])(const void *, const void *) = {
        [LDV_SORT_AREA] = by_area,     [LDV_SORT_PEAK] = by_peak, [LDV_SORT_GROWTH] = by_growth,
        [LDV_SORT_STDDEV] = by_stddev, [LDV_SORT_NAME] = by_name,
    };
    size_t count = measure->figures.band_count;
    const ldv_band **ranked = ldv_arena_array(arena, count, sizeof(const ldv_band *));
    contender *all = ranked ? calloc(count + 1, sizeof *all) : NULL;
    if (!all) {
        arena->failed = true;
        return NULL;
    }
    for (size_t i = 0; i < count; i++)
        all[i] = (contender){&measure->figures.bands[i], measure->series->bands.items[i].bare};
    qsort(all, count, sizeof *all, orders[sort]);
    for (size_t i = 0; i < count; i++)
        ranked[i] = all[i].band;
    free(all);
    return ranked;
}
