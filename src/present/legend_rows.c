#include "present/legend_rows.h"

#include "base/text.h"
#include "present/captions.h"

enum {
    MOST_CULPRITS = 5
};

/* A culprit that owns less of the waste than this is not worth a line. */
#define LEAST_CULPRIT 0.005

static const char *keep(ldv_content *content, ldv_short text)
{
    return ldv_arena_string(&content->arena, text.s);
}

static ldv_legend_table *add_table(ldv_content *content, ldv_legend_table table, size_t room)
{
    table.rows = ldv_arena_array(&content->arena, room, sizeof *table.rows);
    if (!table.rows)
        return NULL;
    content->tables[content->table_count] = table;
    return &content->tables[content->table_count++];
}

static ldv_legend_row *add_row(ldv_content *content, ldv_legend_table *table,
                               const ldv_analysis *analysis, const ldv_layer *layer)
{
    ldv_legend_row *row = &table->rows[table->count++];
    *row = (ldv_legend_row){
        .label = ldv_layer_label(layer),
        .note = layer->column ? ldv_caption_meaning(analysis, layer->column, &content->arena)
                              : "the split is lost",
        .layer = layer,
        .number = table->count,
    };
    return row;
}

static void fill_spark_cells(ldv_content *content, const ldv_analysis *analysis, uint32_t band,
                             const char **cells)
{
    int64_t totals[LDV_SPARK_BANDS];
    ldv_spark_totals(&analysis->shown, totals);
    int64_t all = ldv_sparks_attempted(totals);
    if (all > 0 && band != LDV_SPARK_POOL)
        cells[0] = keep(content, ldv_percent((double)totals[band] / (double)all));
    cells[1] = keep(content, ldv_grouped(totals[band]));
}

static void fill_cells(ldv_content *content, const ldv_analysis *analysis, const ldv_column *column,
                       const char **cells)
{
    const ldv_unit *unit = &analysis->value_unit;
    ldv_view view = analysis->query.view;
    if (view == LDV_VIEW_SPARKS) {
        fill_spark_cells(content, analysis, ldv_column_band(analysis, column), cells);
        return;
    }
    cells[0] =
        keep(content, view == LDV_VIEW_MEMORY ? ldv_quantity((double)column->band->last, unit)
                                              : ldv_percent(column->share));
    if (view == LDV_VIEW_WASTE)
        cells[1] = keep(content, ldv_quantity(column->area, &content->value_unit));
    else if (column->band || column->peak > 0)
        cells[1] = keep(content, ldv_quantity((double)column->peak, unit));
}

static void add_culprits(ldv_content *content, const ldv_analysis *analysis)
{
    ldv_arena *arena = &content->arena;
    const ldv_measure *measure = &analysis->culprits.measure;
    const ldv_band **ranked = ldv_measure_rank(measure, LDV_SORT_AREA, arena);
    size_t count = LDV_MIN(measure->figures.band_count, (size_t)MOST_CULPRITS);
    while (ranked && count > 0 && ranked[count - 1]->share < LEAST_CULPRIT)
        count--;
    ldv_legend_table model = {.title = "who wastes it", .headings = {"share", "peak"}};
    ldv_legend_table *table = ranked && count > 0 ? add_table(content, model, count) : NULL;
    for (; table && table->count < count; table->count++) {
        const ldv_band *band = ranked[table->count];
        table->rows[table->count] = (ldv_legend_row){
            .label = ldv_band_label(arena, band->name),
            .note = ldv_text_printable(arena, band->location),
            .cells = {keep(content, ldv_percent(band->share)),
                      keep(content, ldv_quantity((double)band->peak, &analysis->value_unit))},
        };
    }
}

static bool has_own_names(const ldv_analysis *analysis)
{
    return ldv_shows_states(analysis) || !ldv_view_is_of_heap(analysis->query.view);
}

void ldv_legend_rows_of_run(ldv_content *content, const ldv_analysis *analysis)
{
    const ldv_plot *plot = &content->panels[0].plot;
    ldv_view view = analysis->query.view;
    ldv_legend_table model = {
        .title = ldv_caption_band_noun(analysis),
        .headings = {view == LDV_VIEW_MEMORY ? "last" : "share",
                     view == LDV_VIEW_WASTE || view == LDV_VIEW_SPARKS ? "total" : "peak"},
    };
    ldv_legend_table *table =
        plot->layer_count > 0 ? add_table(content, model, plot->layer_count) : NULL;
    for (size_t i = 0; table && i < plot->layer_count; i++) {
        ldv_legend_row *row = add_row(content, table, analysis, &plot->layers[i]);
        if (plot->layers[i].column)
            fill_cells(content, analysis, plot->layers[i].column, row->cells);
    }
    if (ldv_is_trace(analysis) && ldv_shows_states(analysis) && analysis->waste.trusted)
        add_culprits(content, analysis);
    content->has_own_names = has_own_names(analysis) && content->table_count == 1;
}

static const ldv_layer *find_pair(const ldv_plot *plot, uint32_t pair)
{
    for (size_t i = 0; i < plot->layer_count; i++)
        if (!plot->layers[i].column && plot->layers[i].pair == pair)
            return &plot->layers[i];
    return NULL;
}

static double compared_value(const ldv_analysis *analysis, size_t column)
{
    if (column >= analysis->selection.count)
        return 0;
    const ldv_column *own = &analysis->selection.columns[column];
    return analysis->query.view == LDV_VIEW_WASTE ? own->area : (double)own->peak;
}

void ldv_legend_rows_of_diff(ldv_content *content, const ldv_diff *diff)
{
    int longer = diff->sides[LDV_AFTER].selection.count > diff->sides[LDV_BEFORE].selection.count;
    const ldv_analysis *analysis = &diff->sides[longer];
    const ldv_plot *plot = &content->panels[longer].plot, *other = &content->panels[!longer].plot;
    content->has_own_names = has_own_names(analysis);
    bool waste = analysis->query.view == LDV_VIEW_WASTE;
    const ldv_unit *unit = waste ? &content->value_unit : &analysis->value_unit;
    ldv_legend_table model = {.title = waste ? "total" : "peak",
                              .headings = {"before", "after", "change"}};
    ldv_legend_table *table =
        plot->layer_count > 0 ? add_table(content, model, plot->layer_count + 2) : NULL;
    for (size_t i = 0, column = 0; table && i < plot->layer_count; i++) {
        const ldv_layer *layer = &plot->layers[i];
        uint32_t band = layer->column ? ldv_column_band(analysis, layer->column) : LDV_HIDDEN;
        if (band <= LDV_DRAG && find_pair(other, band) && !find_pair(plot, band))
            add_row(content, table, analysis, find_pair(other, band));
        ldv_legend_row *row = add_row(content, table, analysis, layer);
        if (!layer->column)
            continue;
        double before = compared_value(&diff->sides[LDV_BEFORE], column);
        double after = compared_value(&diff->sides[LDV_AFTER], column);
        row->note = "";
        if (++column == LDV_MAX_LAYERS)
            continue;
        row->cells[0] = keep(content, ldv_quantity(before, unit));
        row->cells[1] = keep(content, ldv_quantity(after, unit));
        row->cells[2] = before == after ? "0%" : keep(content, ldv_change(before, after));
    }
}
