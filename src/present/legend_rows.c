#include "present/legend_rows.h"

#include "base/text.h"
#include "present/captions.h"
#include "present/short_names.h"
#include "present/waste_words.h"

enum {
    MOST_OWNERS = 5
};

/* An owner with less of a share than this is not worth a line. */
#define LEAST_OWNER 0.005

/* A band with less of the axis than this is under a pixel thick. */
#define THINNEST 0.0025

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
                               const ldv_panel_origin *panel, size_t layer)
{
    const ldv_column *column = panel->layers[layer].column;
    ldv_legend_row *row = &table->rows[table->count++];
    *row = (ldv_legend_row){
        .label = panel->plot->layers[layer].label,
        .note = column ? ldv_caption_meaning(panel->analysis, column, &content->arena)
                       : "the split is lost",
        .layer = &panel->plot->layers[layer],
    };
    return row;
}

/* `labels` has one for each row, or NULL. */
static void add_forms(ldv_content *content, ldv_legend_table *table, const ldv_label *const *labels,
                      ldv_kind kind)
{
    const char **names = ldv_arena_array(&content->arena, table->count, sizeof *names);
    for (size_t i = 0; names && i < table->count; i++)
        names[i] = table->rows[i].label;
    const ldv_name_forms *forms =
        names && labels ? ldv_forms_of_names(names, labels, table->count, kind, &content->arena)
                        : NULL;
    for (size_t i = 0; forms && i < table->count; i++)
        table->rows[i].forms = forms[i];
}

static void add_forms_of_layers(ldv_content *content, ldv_legend_table *table,
                                const ldv_panel_origin *panel)
{
    if (!table || panel->analysis->source->bands)
        return;
    const ldv_label **labels =
        ldv_arena_array(&content->arena, table->count, sizeof(const ldv_label *));
    for (size_t i = 0; labels && i < table->count; i++) {
        const ldv_band *band =
            panel->layers[table->rows[i].layer - panel->plot->layers].column->band;
        labels[i] = band ? ldv_label_of(&panel->analysis->shown, band) : NULL;
    }
    add_forms(content, table, labels, panel->analysis->kind);
}

static bool is_too_thin(const ldv_content *content, const ldv_analysis *analysis,
                        const ldv_column *column)
{
    double height = content->is_cumulative ? column->area : (double)column->peak;
    return !content->style.every_band && !analysis->source->bands && !analysis->drawing->is_share &&
           height < THINNEST * content->highest;
}

static void fill_counts(ldv_content *content, const ldv_analysis *analysis,
                        const ldv_column *column, int64_t all, const char **cells)
{
    if (all > 0 &&
        ldv_source_role(analysis->source, ldv_column_band(analysis, column)) != LDV_BAND_GAUGE)
        cells[0] = keep(content, ldv_percent((double)column->count / (double)all));
    cells[1] = keep(content, ldv_caption_count(analysis->source, column->count));
}

static bool has_shares(const ldv_source *source)
{
    return source->adds_up || source->reading == LDV_COUNTS;
}

/* Says what a share is a part of. */
static const char *share_heading(const ldv_analysis *analysis, ldv_state_set states)
{
    if (!ldv_shows_heap(analysis))
        return "of all";
    if (states == LDV_ALL_STATES)
        return analysis->census.figures.area > 0 ? "heap-time" : "of heap";
    return states == LDV_VOID_AND_DRAG && ldv_is_observed(analysis) ? "of waste" : "of these";
}

static void fill_cells(ldv_content *content, const ldv_analysis *analysis, const ldv_column *column,
                       const char **cells)
{
    const ldv_unit *unit = &analysis->value_unit;
    const ldv_source *source = analysis->source;
    if (source->reading == LDV_COUNTS) {
        fill_counts(content, analysis, column, ldv_source_size(source, &analysis->shown), cells);
        return;
    }
    cells[0] = keep(content, has_shares(source) ? ldv_percent(column->share)
                                                : ldv_quantity((double)column->band->last, unit));
    if (source->reading == LDV_AREAS)
        cells[1] = keep(content, ldv_quantity(column->area, &content->value_unit));
    else
        cells[1] = keep(content, ldv_quantity((double)column->peak, unit));
}

/* Who allocated the waste or, where there is little, the heap. */
static void add_owners(ldv_content *content, const ldv_analysis *analysis)
{
    ldv_arena *arena = &content->arena;
    bool of_waste = ldv_waste_matters(analysis) || analysis->source->reading == LDV_AREAS;
    const ldv_attribution *owners = of_waste ? analysis->culprits : analysis->owners;
    const ldv_measure *measure = &owners->measure;
    const ldv_band **ranked = owners->ranked;
    size_t count = LDV_MIN(measure->figures.band_count, (size_t)MOST_OWNERS);
    while (count > 0 && ranked[count - 1]->share < LEAST_OWNER)
        count--;
    ldv_legend_table model = {.title = of_waste ? ldv_culprits_title(analysis) : "who allocated it",
                              .headings = {share_heading(analysis, owners->states), "peak"}};
    ldv_legend_table *table = count > 0 ? add_table(content, model, count) : NULL;
    const ldv_label *labels[MOST_OWNERS];
    for (; table && table->count < count; table->count++) {
        const ldv_band *band = ranked[table->count];
        labels[table->count] = ldv_label_of(measure, band);
        table->rows[table->count] = (ldv_legend_row){
            .label = ldv_band_label(arena, band->name),
            .note = labels[table->count]->parts && !labels[table->count]->parts->stack
                        ? ""
                        : ldv_caption_place(ldv_owner_of(owners, band), arena),
            .cells = {keep(content, ldv_percent(band->share)),
                      keep(content, ldv_quantity((double)band->peak, &analysis->value_unit))},
        };
    }
    if (table)
        add_forms(content, table, labels, LDV_KIND_UNKNOWN);
}

void ldv_legend_rows_of_run(ldv_content *content, const ldv_panel_origin *panel)
{
    const ldv_analysis *analysis = panel->analysis;
    const ldv_source *source = analysis->source;
    size_t layers = panel->plot->layer_count;
    ldv_legend_table model = {
        .title = ldv_caption_band_noun(analysis),
        .headings = {has_shares(source) ? share_heading(analysis, ldv_heap_states(analysis))
                                        : "last",
                     source->reading == LDV_LEVELS ? "peak" : "total"},
    };
    ldv_legend_table *table = layers > 0 ? add_table(content, model, layers) : NULL;
    for (size_t i = 0; table && i < layers; i++) {
        const ldv_column *column = panel->layers[i].column;
        if (column && i > 0 && is_too_thin(content, analysis, column))
            continue;
        ldv_legend_row *row = add_row(content, table, panel, i);
        if (column)
            fill_cells(content, analysis, column, row->cells);
    }
    add_forms_of_layers(content, table, panel);
    if (ldv_is_trace(analysis) && ldv_shows_states(analysis) && analysis->waste.trusted)
        add_owners(content, analysis);
    content->has_own_names = source->bands && content->table_count == 1;
}

/* The layer of the pair whose waste is this band, or SIZE_MAX. */
static size_t find_pair(const ldv_panel_origin *panel, uint32_t band)
{
    for (size_t i = 0; i < panel->plot->layer_count; i++)
        if (panel->layers[i].pair && panel->layers[i].pair->waste == band)
            return i;
    return SIZE_MAX;
}

static double compared_value(const ldv_analysis *analysis, size_t column)
{
    if (column >= analysis->columns.count)
        return 0;
    const ldv_column *own = &analysis->columns.list[column];
    ldv_reading reading = analysis->source->reading;
    return reading == LDV_AREAS ? own->area
                                : (double)(reading == LDV_COUNTS ? own->count : own->peak);
}

void ldv_legend_rows_of_diff(ldv_content *content, const ldv_diff *diff,
                             const ldv_panel_origin panels[LDV_SIDES])
{
    int longer =
        panels[LDV_AFTER].analysis->columns.count > panels[LDV_BEFORE].analysis->columns.count;
    const ldv_panel_origin *panel = &panels[longer], *other = &panels[!longer];
    const ldv_analysis *analysis = panel->analysis;
    size_t layers = panel->plot->layer_count;
    content->has_own_names = analysis->source->bands != NULL;
    const ldv_unit *unit = content->is_cumulative ? &content->value_unit : &analysis->value_unit;
    ldv_legend_table model = {.title = analysis->source->reading == LDV_LEVELS ? "peak" : "total",
                              .headings = {"before", "after", diff->same_basis ? "change" : NULL}};
    ldv_legend_table *table =
        layers > 0 ? add_table(content, model, layers + LDV_PAIR_COUNT) : NULL;
    for (size_t i = 0, column = 0; table && i < layers; i++) {
        const ldv_column *own = panel->layers[i].column;
        uint32_t band = own ? ldv_column_band(analysis, own) : LDV_HIDDEN;
        if (ldv_shows_states(analysis) && find_pair(other, band) != SIZE_MAX &&
            find_pair(panel, band) == SIZE_MAX)
            add_row(content, table, other, find_pair(other, band));
        ldv_legend_row *row = add_row(content, table, panel, i);
        if (!own)
            continue;
        double before = compared_value(panels[LDV_BEFORE].analysis, column);
        double after = compared_value(panels[LDV_AFTER].analysis, column);
        row->note = "";
        if (++column == LDV_MAX_LAYERS)
            continue;
        row->cells[0] = keep(content, ldv_quantity(before, unit));
        row->cells[1] = keep(content, ldv_quantity(after, unit));
        if (diff->same_basis)
            row->cells[2] = before == after ? "0%" : keep(content, ldv_change(before, after));
    }
    add_forms_of_layers(content, table, panel);
}
