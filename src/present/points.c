#include "present/points.h"

#include "analysis/rows.h"
#include "chart/theme.h"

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
    size_t columns;              /* that have a layer of their own */
    size_t *layer_of;            /* by column */
    size_t state_layers[4];      /* by the ldv_state of VOID, DRAG, LAG and USE */
    size_t pair_layers[2];       /* by LDV_VOID and LDV_DRAG */
    unsigned splittable, broken; /* pairs that have a layer; pairs broken at the last point */
    trend *trends;               /* by column */
} plotter;

static ldv_plot_mode mode_of(ldv_view view)
{
    return view == LDV_VIEW_SHARE    ? LDV_PLOT_SHARE
           : view == LDV_VIEW_STREAM ? LDV_PLOT_STREAM
           : view == LDV_VIEW_LINES  ? LDV_PLOT_LINES
           : view == LDV_VIEW_MEMORY ? LDV_PLOT_OVERLAY
                                     : LDV_PLOT_STACK;
}

/* The pairs that are broken somewhere in the window, and that have both their bands shown. */
static unsigned broken_pairs(const ldv_analysis *analysis)
{
    const ldv_profile_info *info = &analysis->profile->info;
    const ldv_selection *selection = &analysis->selection;
    unsigned pairs = 0;
    for (size_t i = 0; ldv_shows_states(analysis) && i < info->violation_count; i++) {
        const ldv_violation *v = &info->violations[i];
        if (v->pair == LDV_STATE_COUNT || v->era <= analysis->shown.window.first ||
            v->era > analysis->shown.window.end)
            continue;
        uint32_t waste = selection->column_of[v->pair],
                 rest = selection->column_of[v->pair + LDV_LAG];
        if (waste != LDV_HIDDEN && rest != LDV_HIDDEN && selection->columns[waste].band &&
            selection->columns[rest].band)
            pairs |= 1U << v->pair;
    }
    return pairs;
}

static const ldv_column *sum_rest(const ldv_selection *selection, size_t first, ldv_arena *arena)
{
    ldv_column *rest = ldv_arena_array(arena, 1, sizeof *rest);
    for (size_t i = first; rest && i < selection->count; i++) {
        rest->label = "OTHER";
        rest->members += selection->columns[i].members;
        rest->area += selection->columns[i].area;
        rest->share += selection->columns[i].share;
    }
    return rest;
}

static void add_layers(plotter *p, const ldv_paint *paints, ldv_theme theme, ldv_arena *arena)
{
    const ldv_analysis *analysis = p->analysis;
    ldv_plot *plot = p->plot;
    for (size_t i = 0; i < p->columns; i++) {
        const ldv_column *column = &analysis->selection.columns[i];
        uint32_t band = ldv_column_band(analysis, column);
        if (p->splittable && band <= LDV_USE) {
            ldv_state pair = band % 2;
            if (band == pair && p->splittable & 1U << pair) {
                p->pair_layers[pair] = plot->layer_count;
                plot->layers[plot->layer_count++] =
                    (ldv_layer){NULL, pair, ldv_theme_broken_pair(theme, pair), false};
            }
            p->state_layers[band] = plot->layer_count;
        }
        if (i + 1 == p->columns && p->columns < analysis->selection.count)
            column = sum_rest(&analysis->selection, i, arena);
        p->layer_of[i] = plot->layer_count;
        plot->layers[plot->layer_count++] =
            (ldv_layer){column, 0, paints[i],
                        analysis->query.view == LDV_VIEW_SPARKS && band == LDV_SPARK_POOL};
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
    for (const ldv_row *row; (row = ldv_rows_next(p->rows));) {
        size_t index = (size_t)fmin((row->time - start) * rate, (double)buckets - 1);
        if (index != current) {
            keep_bucket(p, &b);
            b = (bucket){0};
            current = index;
        }
        /* Ties go late for the low and early for the high, so a flat bucket keeps both its ends. */
        if (b.eras[0] == 0 || p->rows->shown <= b.low)
            b.eras[0] = row->era, b.low = p->rows->shown;
        if (b.eras[1] == 0 || p->rows->shown > b.high)
            b.eras[1] = row->era, b.high = p->rows->shown;
        if (p->rows->broken && b.eras[2] == 0)
            b.eras[2] = row->era;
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
    for (ldv_state pair = LDV_VOID; pair <= LDV_DRAG; pair++) {
        if (!(pairs & 1U << pair))
            continue;
        double *waste = &values[p->state_layers[pair]];
        double *rest = &values[p->state_layers[pair + LDV_LAG]];
        values[p->pair_layers[pair]] += *waste + *rest;
        *waste = *rest = 0;
    }
}

/* A value that the band's own peak, or else its greatest swing, calls for. */
static double envelope(const trend *t, const ldv_column *column)
{
    bool is_peak = t->high >= (double)column->peak;
    return is_peak || t->high - t->drawn >= t->drawn - t->low ? t->high : t->low;
}

static void add_census(plotter *p, double time)
{
    ldv_plot *plot = p->plot;
    unsigned broken = p->rows->broken & p->splittable;
    double before = plot->count > 0 ? plot->times[plot->count - 1] : 0;
    bool steps = plot->count > 0 && broken != p->broken;
    /* Hatching starts and stops halfway between censuses. Each side of that step has the split of
     * its own census, at the height that the total has there. */
    double *halves[2] = {NULL, NULL};
    for (int i = 0; steps && i < 2; i++)
        halves[i] = add_point(plot, (before + time) / 2);
    plot->eras[plot->count] = p->rows->row.era;
    double *values = add_point(plot, time);
    for (size_t i = 0; i < p->columns; i++) {
        trend *t = &p->trends[i];
        t->drawn = p->analysis->query.view == LDV_VIEW_WASTE ? t->area
                   : plot->mode >= LDV_PLOT_LINES && !plot->is_bar
                       ? envelope(t, plot->layers[p->layer_of[i]].column)
                       : t->now;
        values[p->layer_of[i]] = t->drawn;
        t->low = INFINITY;
        t->high = 0;
    }
    merge_pairs(p, values, broken);
    p->broken = broken;
    if (!steps)
        return;
    size_t ends[2] = {plot->count - 4, plot->count - 1};
    double totals[2] = {ldv_plot_total(plot, ends[0]), ldv_plot_total(plot, ends[1])};
    for (int i = 0; i < 2; i++) {
        double stretch = totals[i] > 0 && plot->mode < LDV_PLOT_LINES
                             ? (totals[0] + totals[1]) / 2 / totals[i]
                             : 1;
        for (size_t layer = 0; layer < plot->layer_count; layer++)
            halves[i][layer] = plot->values[ends[i] * plot->layer_count + layer] * stretch;
    }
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
    bool every_row = p->plot->mode >= LDV_PLOT_LINES || p->analysis->query.view == LDV_VIEW_WASTE;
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

bool ldv_plot_build(ldv_plot *plot, const ldv_analysis *analysis, const ldv_paint *paints,
                    ldv_theme theme, size_t buckets, ldv_arena *arena)
{
    size_t columns = LDV_MIN(analysis->selection.count, LDV_MAX_LAYERS);
    *plot = (ldv_plot){.mode = mode_of(analysis->query.view),
                       .layers = ldv_arena_array(arena, columns + 2, sizeof(ldv_layer))};
    plotter p = {
        .plot = plot,
        .analysis = analysis,
        .rows = ldv_rows_new(analysis, NULL),
        .columns = columns,
        .layer_of = ldv_arena_array(arena, columns, sizeof(size_t)),
        .splittable = broken_pairs(analysis),
        .trends = ldv_arena_array(arena, columns, sizeof(trend)),
    };
    if (p.rows && !arena->failed && choose_points(&p, buckets, arena)) {
        add_layers(&p, paints, theme, arena);
        size_t points = p.pick_count * (p.splittable ? 3 : 1);
        plot->times = ldv_arena_array(arena, points, sizeof(double));
        plot->eras = ldv_arena_array(arena, points, sizeof(size_t));
        plot->values = ldv_arena_array(arena, points * plot->layer_count, sizeof(double));
    }
    bool ok = p.rows && !arena->failed;
    if (ok)
        gather(&p);
    ldv_rows_free(p.rows);
    return ok;
}

double ldv_plot_total(const ldv_plot *plot, size_t point)
{
    double total = 0;
    for (size_t layer = 0; layer < plot->layer_count; layer++)
        total += plot->layers[layer].is_line ? 0 : plot->values[point * plot->layer_count + layer];
    return total;
}

ldv_extent ldv_chart_extent(const ldv_analysis *analysis)
{
    const ldv_selection *selection = &analysis->selection;
    ldv_view view = analysis->query.view;
    double highest = 0, area = 0;
    for (size_t i = 0; i < selection->count; i++) {
        highest = fmax(highest, (double)selection->columns[i].peak);
        area += selection->columns[i].area;
    }
    const ldv_figures *figures = &analysis->shown.figures;
    ldv_extent extent = {(double)selection->peak, figures->end - ldv_plot_start(analysis)};
    if (view == LDV_VIEW_SHARE)
        extent.value = 1;
    else if (view == LDV_VIEW_WASTE)
        extent.value = area;
    else if (mode_of(view) >= LDV_PLOT_LINES && !broken_pairs(analysis))
        extent.value = highest;
    return extent;
}

double ldv_plot_start(const ldv_analysis *analysis)
{
    const ldv_figures *figures = &analysis->shown.figures;
    double origin = fmax(analysis->interval.from, analysis->clock == LDV_CLOCK_ERA ? 1 : 0);
    return figures->start - origin <= (figures->end - origin) / 4 ? origin : figures->start;
}
