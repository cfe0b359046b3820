#include "present/points.h"

#include "analysis/rows.h"
#include "present/paints.h"

#include <math.h>
#include <string.h>

/* What a layer has done since the last point. */
typedef struct {
    double now, low, high, area, drawn;
} trend;

typedef struct {
    ldv_plot *plot;
    const ldv_analysis *analysis;
    ldv_rows *rows;
    size_t *picks; /* eras, in order */
    size_t pick_count;
    size_t columns;            /* that have a layer of their own */
    size_t *layer_of;          /* by column */
    ldv_column *rest;          /* room for the sum of the columns that have no layer of their own */
    ldv_layer_origin *origins; /* by layer */
    size_t state_layers[LDV_STATE_COUNT];
    size_t pair_layers[LDV_STATE_COUNT]; /* by the pair's waste */
    unsigned splittable,
        broken;    /* the waste of the pairs that have a layer; of those broken at the last point */
    trend *trends; /* by column */
} plotter;

static bool has_own_column(const ldv_columns *columns, ldv_state state)
{
    return columns->column_of[state] != LDV_HIDDEN && columns->list[columns->column_of[state]].band;
}

/* The waste of each pair that is broken somewhere in the window, and has both its bands shown. */
static unsigned broken_pairs(const ldv_analysis *analysis)
{
    const ldv_profile_info *info = &analysis->profile->info;
    unsigned pairs = 0;
    for (size_t i = 0; ldv_shows_states(analysis) && i < info->violation_count; i++) {
        const ldv_violation *v = &info->violations[i];
        if (v->pair == LDV_STATE_COUNT || v->era <= analysis->shown.window.first ||
            v->era > analysis->shown.window.end)
            continue;
        const ldv_state_pair *pair = ldv_states[v->pair].pair;
        if (has_own_column(&analysis->columns, pair->waste) &&
            has_own_column(&analysis->columns, pair->rest))
            pairs |= ldv_states[pair->waste].member;
    }
    return pairs;
}

/* The columns from `first` on, as one. */
static ldv_column sum_rest(const ldv_analysis *analysis, size_t first)
{
    const ldv_columns *columns = &analysis->columns;
    ldv_column rest = {.label = "OTHER"};
    for (size_t i = first; i < columns->count; i++) {
        rest.members += columns->list[i].members;
        rest.count += columns->list[i].count;
        rest.area += columns->list[i].area;
        rest.share += columns->list[i].share;
    }
    ldv_change_reader reader = ldv_series_read(analysis->shown.series);
    int64_t sum = 0;
    for (size_t row = 0; row < analysis->shown.window.end; row++) {
        while (ldv_next_change(&reader))
            if (columns->column_of[reader.band] != LDV_HIDDEN &&
                columns->column_of[reader.band] >= first)
                ldv_apply(&sum, reader.difference);
        rest.peak = row >= analysis->shown.window.first ? LDV_MAX(rest.peak, sum) : 0;
    }
    return rest;
}

static size_t add_layer(plotter *p, ldv_layer layer, ldv_layer_origin origin)
{
    p->plot->layers[p->plot->layer_count] = layer;
    p->origins[p->plot->layer_count] = origin;
    return p->plot->layer_count++;
}

static void add_layers(plotter *p, const ldv_paint *paints, ldv_theme theme)
{
    const ldv_analysis *analysis = p->analysis;
    for (size_t i = 0; i < p->columns; i++) {
        const ldv_column *column = &analysis->columns.list[i];
        uint32_t band = ldv_column_band(analysis, column);
        bool is_state = ldv_shows_states(analysis) && column->band;
        if (is_state && ldv_state_is_in(band, p->splittable)) {
            const ldv_state_pair *pair = ldv_states[band].pair;
            ldv_layer layer = {
                .label = pair->name, .is_sum = true, .paint = ldv_paint_broken_pair(theme, pair)};
            p->pair_layers[band] = add_layer(p, layer, (ldv_layer_origin){.pair = pair});
        }
        if (i + 1 == p->columns && p->columns < analysis->columns.count) {
            *p->rest = sum_rest(analysis, i);
            column = p->rest;
        }
        ldv_layer layer = {column->label, !column->band,
                           column->band ? paints[i] : ldv_theme_paint_other(theme),
                           ldv_source_role(analysis->source, band) == LDV_BAND_GAUGE};
        p->layer_of[i] = add_layer(p, layer, (ldv_layer_origin){.column = column});
        if (is_state)
            p->state_layers[band] = p->layer_of[i];
    }
}

/* The rows of one bucket that are worth keeping. */
typedef struct {
    size_t eras[3]; /* the lowest, the highest, and a broken one; 0 for none */
    int64_t low, high;
} bucket;

static void keep(plotter *p, size_t era)
{
    if (era > (p->pick_count > 0 ? p->picks[p->pick_count - 1] : 0))
        p->picks[p->pick_count++] = era;
}

static void keep_bucket(plotter *p, const bucket *b)
{
    size_t first = LDV_MIN(b->eras[0], b->eras[1]), last = LDV_MAX(b->eras[0], b->eras[1]);
    size_t broken = b->eras[2];
    keep(p, LDV_MIN(first, broken));
    keep(p, first);
    keep(p, LDV_MIN(last, broken));
    keep(p, last);
    keep(p, broken);
}

static void pick_rows(plotter *p, size_t buckets)
{
    const ldv_measure *shown = &p->analysis->shown;
    double start = shown->figures.start, rate = (double)buckets / (shown->figures.end - start);
    bucket b = {0};
    size_t current = 0;
    keep(p, shown->window.first + 1);
    /* Most charts need no more than the totals, which spares a walk over every change. */
    bool walks = !p->analysis->columns.is_whole || p->analysis->profile->violations.count > 0;
    for (size_t row = shown->window.first; row < shown->window.end; row++) {
        if (walks)
            ldv_rows_next(p->rows);
        int64_t sum = walks ? p->rows->shown : shown->totals[row - shown->window.first];
        double time = shown->series->times.items[row];
        size_t index = (size_t)fmin((time - start) * rate, (double)buckets - 1);
        if (index != current) {
            keep_bucket(p, &b);
            b = (bucket){0};
            current = index;
        }
        /* Ties go late for the low and early for the high, so a flat bucket keeps both its ends. */
        if (b.eras[0] == 0 || sum <= b.low)
            b.eras[0] = row + 1, b.low = sum;
        if (b.eras[1] == 0 || sum > b.high)
            b.eras[1] = row + 1, b.high = sum;
        if (p->rows->broken && b.eras[2] == 0)
            b.eras[2] = row + 1;
    }
    keep_bucket(p, &b);
    keep(p, shown->window.end);
    ldv_rows_rewind(p->rows);
}

static double *add_point(ldv_plot *plot, double time)
{
    plot->times[plot->count] = time;
    return &plot->values[plot->count++ * plot->layer_count];
}

static void merge_pairs(const plotter *p, double *values, unsigned pairs)
{
    for (size_t i = 0; i < LDV_PAIR_COUNT; i++) {
        const ldv_state_pair *pair = &ldv_state_pairs[i];
        if (!ldv_state_is_in(pair->waste, pairs))
            continue;
        double *waste = &values[p->state_layers[pair->waste]];
        double *rest = &values[p->state_layers[pair->rest]];
        values[p->pair_layers[pair->waste]] += *waste + *rest;
        *waste = *rest = 0;
    }
}

/* A value that the band's own peak, or else its greatest swing, calls for. */
static double envelope(const trend *t, const ldv_column *column)
{
    bool is_peak = t->high >= (double)column->peak;
    return is_peak || t->high - t->drawn >= t->drawn - t->low ? t->high : t->low;
}

/* One side of a step, halfway between the censuses `own` and `other`. Each pair has the size that
 * it has there, and the split of `own`, but no state is drawn larger than it was measured. */
static void fill_step(const plotter *p, double *step, const double *own, const double *other)
{
    for (size_t layer = 0; layer < p->plot->layer_count; layer++)
        step[layer] = p->plot->drawing->stacks ? (own[layer] + other[layer]) / 2 : own[layer];
    for (const ldv_state_pair *pair = ldv_state_pairs; pair < ldv_state_pairs + LDV_PAIR_COUNT;
         pair++) {
        if (!p->plot->drawing->stacks || !ldv_state_is_in(pair->waste, p->splittable))
            continue;
        size_t waste = p->state_layers[pair->waste], rest = p->state_layers[pair->rest],
               both = p->pair_layers[pair->waste];
        if ((own[both] > 0) == (other[both] > 0))
            continue;
        double size = step[waste] + step[rest] + step[both], split = own[waste] + own[rest];
        double scale = split > size ? size / split : 1;
        step[waste] = own[waste] * scale;
        step[rest] = own[rest] * scale;
        step[both] = fmax(size - split, 0);
    }
}

static void add_census(plotter *p, double time)
{
    ldv_plot *plot = p->plot;
    unsigned broken = p->rows->broken & p->splittable;
    double before = plot->count > 0 ? plot->times[plot->count - 1] : 0;
    bool steps = plot->count > 0 && broken != p->broken;
    /* Hatching starts and stops halfway between censuses. */
    double *halves[2] = {NULL, NULL};
    for (int i = 0; steps && i < 2; i++)
        halves[i] = add_point(plot, (before + time) / 2);
    double *values = add_point(plot, time);
    for (size_t i = 0; i < p->columns; i++) {
        trend *t = &p->trends[i];
        t->drawn = p->analysis->source->reading == LDV_AREAS ? t->area
                   : !plot->drawing->stacks && !plot->is_bar
                       ? envelope(t, p->origins[p->layer_of[i]].column)
                       : t->now;
        values[p->layer_of[i]] = t->drawn;
        t->low = INFINITY;
        t->high = 0;
    }
    merge_pairs(p, values, broken);
    p->broken = broken;
    if (!steps)
        return;
    const double *ends[2] = {&plot->values[(plot->count - 4) * plot->layer_count], values};
    for (int side = 0; side < 2; side++)
        fill_step(p, halves[side], ends[side], ends[!side]);
}

static void follow(plotter *p, const ldv_row *row, double elapsed)
{
    int64_t rest = p->rows->shown;
    for (size_t i = 0; i < p->columns; i++) {
        trend *t = &p->trends[i];
        double value = (double)(i + 1 < p->columns ? row->values[i] : rest);
        rest -= row->values[i];
        t->area += (t->now + value) / 2 * elapsed;
        t->now = value;
        t->low = LDV_MIN(t->low, value);
        t->high = LDV_MAX(t->high, value);
    }
}

static void gather(plotter *p)
{
    bool every_row = !p->plot->drawing->stacks || p->analysis->source->reading == LDV_AREAS;
    double time = p->analysis->shown.figures.start;
    for (size_t i = 0; i < p->columns; i++)
        p->trends[i].low = INFINITY;
    const ldv_row *row;
    for (size_t next = 0; next < p->pick_count && (row = ldv_rows_next(p->rows));) {
        bool picked = row->era == p->picks[next];
        if (picked || every_row)
            follow(p, row, row->time - time);
        time = row->time;
        if (picked) {
            add_census(p, time);
            next++;
        }
    }
}

static bool choose_points(plotter *p, size_t buckets, ldv_arena *arena)
{
    const ldv_measure *shown = &p->analysis->shown;
    ldv_plot *plot = p->plot;
    plot->is_bar = shown->figures.end == shown->figures.start;
    plot->is_thinned = !plot->is_bar && shown->figures.censuses > 2 * buckets;
    p->picks =
        ldv_arena_array(arena, LDV_MIN(3 * buckets + 2, shown->figures.censuses), sizeof(size_t));
    if (!p->picks)
        return false;
    if (plot->is_bar)
        keep(p, shown->peak_row + 1);
    else if (plot->is_thinned)
        pick_rows(p, buckets);
    else
        for (size_t row = shown->window.first; row < shown->window.end; row++)
            keep(p, row + 1);
    return true;
}

const ldv_layer_origin *ldv_plot_build(ldv_plot *plot, const ldv_analysis *analysis,
                                       const ldv_paint *paints, ldv_theme theme, size_t buckets,
                                       ldv_arena *arena)
{
    size_t columns = LDV_MIN(analysis->columns.count, LDV_MAX_LAYERS);
    *plot =
        (ldv_plot){.drawing = analysis->drawing,
                   .layers = ldv_arena_array(arena, columns + LDV_PAIR_COUNT, sizeof(ldv_layer))};
    plotter p = {
        .plot = plot,
        .analysis = analysis,
        .rows = ldv_rows_new(analysis, NULL),
        .columns = columns,
        .layer_of = ldv_arena_array(arena, columns, sizeof(size_t)),
        .origins = ldv_arena_array(arena, columns + LDV_PAIR_COUNT, sizeof(ldv_layer_origin)),
        .rest = ldv_arena_array(arena, 1, sizeof(ldv_column)),
        .splittable = broken_pairs(analysis),
        .trends = ldv_arena_array(arena, columns, sizeof(trend)),
    };
    if (p.rows && !arena->failed && choose_points(&p, buckets, arena)) {
        add_layers(&p, paints, theme);
        size_t points = p.pick_count * (p.splittable ? 3 : 1);
        plot->times = ldv_arena_array(arena, points, sizeof(double));
        plot->values = ldv_arena_array(arena, points * plot->layer_count, sizeof(double));
    }
    bool ok = p.rows && !arena->failed;
    if (ok)
        gather(&p);
    ldv_rows_free(p.rows);
    return ok ? p.origins : NULL;
}

ldv_extent ldv_chart_extent(const ldv_analysis *analysis)
{
    const ldv_columns *columns = &analysis->columns;
    double highest = 0, area = 0;
    for (size_t i = 0; i < columns->count; i++) {
        highest = fmax(highest, (double)columns->list[i].peak);
        area += columns->list[i].area;
    }
    if (columns->count > LDV_MAX_LAYERS && !analysis->drawing->stacks)
        highest = fmax(highest, (double)sum_rest(analysis, LDV_MAX_LAYERS - 1).peak);
    const ldv_figures *figures = &analysis->shown.figures;
    ldv_extent extent = {(double)columns->peak, figures->end - ldv_plot_start(analysis)};
    if (analysis->drawing->is_share)
        extent.value = 1;
    else if (analysis->source->reading == LDV_AREAS)
        extent.value = area;
    else if (!analysis->drawing->stacks && !broken_pairs(analysis))
        extent.value = highest;
    return extent;
}

double ldv_plot_start(const ldv_analysis *analysis)
{
    const ldv_figures *figures = &analysis->shown.figures;
    double origin = fmax(analysis->interval.from, analysis->clock == LDV_CLOCK_ERA ? 1 : 0);
    return figures->start - origin <= (figures->end - origin) / 4 ? origin : figures->start;
}
