#include "page/contents.h"

#include "core/deaths.h"
#include "core/grouper.h"
#include "core/labels.h"
#include "present/captions.h"

/* In the order of the page's menu. */
static const ldv_grouping parts[] = {
    LDV_BY_OWNER,   LDV_BY_COST_CENTRE, LDV_BY_HOLDER,      LDV_BY_FUNCTION, LDV_BY_MODULE,
    LDV_BY_PACKAGE, LDV_BY_TYPE,        LDV_BY_DESCRIPTION, LDV_BY_CLOSURE,  LDV_BY_LOCATION};

static const char *headline_of(const ldv_analysis *analysis, ldv_arena *arena)
{
    return analysis->source->reading == LDV_AREAS ? NULL : ldv_caption_headline(analysis, arena);
}

/* A copy that borrows everything, shows the profile's own bands, and has chosen none of them. */
static ldv_analysis ungrouped(const ldv_analysis *asked)
{
    const ldv_profile *profile = asked->profile;
    ldv_analysis plain = *asked;
    plain.source = ldv_is_biography(asked) ? &ldv_source_biography : &ldv_source_census;
    plain.grouping = (ldv_grouping_rule){0};
    plain.kind = profile->info.kind;
    plain.shown = plain.heap = asked->census;
    plain.selected = NULL;
    plain.ranges = (ldv_series){0};
    plain.columns = (ldv_columns){0};
    plain.clock = profile->info.clock;
    plain.value_unit = profile->value_unit;
    plain.time_unit = profile->time_unit;
    if (!ldv_shows_heap(asked))
        plain.interval.from = plain.clock == asked->clock ? asked->interval.from : 0;
    return plain;
}

static void put_own_bands(ldv_page *page, const ldv_analysis *analysis, bool is_asked)
{
    ldv_page_put_grouping(page,
                          &(ldv_page_grouping){.analysis = analysis,
                                               .bands = analysis->shown.series,
                                               .headline = headline_of(analysis, &page->arena),
                                               .is_asked = is_asked});
}

static void put_whole_dataset(ldv_page *page, const ldv_analysis *analysis, bool is_asked)
{
    ldv_page_begin_dataset(page, &(ldv_page_dataset){.runs = analysis, .count = 1});
    put_own_bands(page, analysis, is_asked);
    ldv_page_end_dataset(page);
}

/* `labels` stand for the cells, and all have parts. With `is_asked`, `analysis` has this grouping.
 * Otherwise it is left out if it would say nothing new. */
static void put_regrouping(ldv_page *page, const ldv_analysis *analysis, const ldv_label *labels,
                           size_t count, bool is_asked)
{
    const ldv_grouping_rule *rule = &analysis->grouping;
    bool of_sites = ldv_is_trace(analysis);
    ldv_series bands = {0};
    ldv_arena arena = {0};
    ldv_grouper grouper;
    uint32_t *band_of = ldv_arena_array(&arena, count, sizeof *band_of);
    bool ok = ldv_grouper_start(&grouper, rule, &bands, &arena) && band_of;
    for (size_t cell = 0; ok && cell < count; cell++) {
        ldv_label label = labels[cell];
        label.location = of_sites ? ldv_site_location(label.parts, rule->by) : label.location;
        ok = (band_of[cell] = ldv_grouper_place(&grouper, &label, LDV_KIND_UNKNOWN)) != LDV_NO_NAME;
    }
    ok &= ldv_grouper_finish(&grouper);
    page->arena.failed |= !ok;
    if (ok && (is_asked || of_sites ||
               (bands.bands.count > 1 && (bands.bands.count < count || !rule->by->keeps_parts))))
        ldv_page_put_grouping(
            page,
            &(ldv_page_grouping){.analysis = analysis,
                                 .bands = &bands,
                                 .band_of = band_of,
                                 .cell_count = count,
                                 .headline = is_asked ? headline_of(analysis, &page->arena) : NULL,
                                 .is_asked = is_asked});
    ldv_series_free(&bands);
    ldv_arena_free(&arena);
}

static bool have_part(ldv_page *page, const ldv_label *labels, size_t count, ldv_grouping by)
{
    const ldv_grouping_info *grouping = ldv_grouping_get(by);
    bool found = false;
    for (size_t i = 0; !found && i < count; i++)
        found = *grouping->group_of(labels[i].parts, &page->arena) != '\0';
    return found;
}

/* One grouping for each part that the cells have, but for the one that was asked for. */
static void put_regroupings(ldv_page *page, const ldv_analysis *asked, const ldv_label *labels,
                            size_t count)
{
    bool of_sites = ldv_is_trace(asked),
         has_stacks = have_part(page, labels, count, LDV_BY_COST_CENTRE);
    for (const ldv_grouping *part = parts; part < parts + LDV_COUNT(parts); part++) {
        const ldv_grouping_info *by = ldv_grouping_get(*part);
        if (by == asked->grouping.by) {
            if (of_sites)
                put_regrouping(page, asked, labels, count, true);
            continue;
        }
        /* A trace's owners are its stacks, where it has any. */
        bool is_owner = *part == LDV_BY_OWNER;
        if (of_sites ? *part == LDV_BY_COST_CENTRE ||
                           (!is_owner && !have_part(page, labels, count, *part))
                     : is_owner || by->kind == asked->profile->info.kind ||
                           !have_part(page, labels, count, *part))
            continue;
        ldv_analysis regrouped = ungrouped(asked);
        regrouped.source = ldv_source_census.grouped;
        regrouped.grouping.by = by;
        regrouped.kind = is_owner && !has_stacks ? LDV_KIND_CLOSURE_TYPE : by->kind;
        regrouped.rollups.count = 0;
        put_regrouping(page, &regrouped, labels, count, false);
    }
}

static void put_sites(ldv_page *page, const ldv_analysis *asked, const ldv_analysis *plain)
{
    ldv_cells cells = {0};
    page->arena.failed |= !ldv_cells_build(&cells, asked->profile, asked->census.window);
    if (!page->arena.failed && (cells.states.count > 0 || asked->selected)) {
        ldv_analysis sites = *plain;
        sites.source = ldv_source_census.grouped;
        ldv_page_begin_dataset(page,
                               &(ldv_page_dataset){.runs = &sites, .count = 1, .cells = &cells});
        put_regroupings(page, asked, cells.series.bands.items, cells.series.bands.count);
        ldv_page_end_dataset(page);
    }
    ldv_cells_free(&cells);
}

/* The census's labels, with the parts that their names tell. NULL if there is no memory. */
static const ldv_label *labels_with_parts(const ldv_analysis *plain, ldv_arena *arena)
{
    const ldv_series *series = plain->census.series;
    ldv_label *labels = ldv_arena_array(arena, series->bands.count, sizeof *labels);
    ldv_parts *told = ldv_arena_array(arena, series->bands.count, sizeof *told);
    for (size_t band = 0; labels && told && band < series->bands.count; band++) {
        labels[band] = series->bands.items[band];
        told[band] = ldv_parts_of_label(&labels[band], plain->kind, arena);
        labels[band].parts = labels[band].parts ? labels[band].parts : &told[band];
    }
    return arena->failed ? NULL : labels;
}

static void put_heap(ldv_page *page, const ldv_analysis *asked)
{
    ldv_analysis plain = ungrouped(asked);
    bool shows_census = ldv_shows_heap(asked) && asked->shown.series == asked->census.series;
    if (shows_census && !plain.source->bands)
        plain.columns = asked->columns;
    if (ldv_shows_heap(asked) && !shows_census && !ldv_is_trace(asked))
        put_whole_dataset(page, asked, true);
    ldv_page_begin_dataset(page, &(ldv_page_dataset){.runs = &plain, .count = 1});
    put_own_bands(page, &plain, shows_census);
    const ldv_label *labels =
        ldv_is_biography(asked) ? NULL : labels_with_parts(&plain, &page->arena);
    if (labels)
        put_regroupings(page, asked, labels, plain.census.figures.band_count);
    ldv_page_end_dataset(page);
    if (ldv_is_trace(asked))
        put_sites(page, asked, &plain);
}

static void put_counter(ldv_page *page, const ldv_analysis *asked, const ldv_source *source)
{
    if (asked->source == source) {
        put_whole_dataset(page, asked, true);
        return;
    }
    ldv_analysis counter = ungrouped(asked);
    counter.source = source;
    counter.rollups.count = 0;
    counter.clock = LDV_CLOCK_ELAPSED;
    counter.value_unit = (ldv_unit){.kind = source->unit};
    counter.time_unit = (ldv_unit){.kind = LDV_UNIT_SECONDS};
    counter.interval.from = asked->clock == counter.clock ? asked->interval.from : 0;
    if (!ldv_measure_counter(asked, source, &counter.shown, &page->arena))
        page->arena.failed = true;
    else if (counter.shown.figures.censuses > 0 &&
             (source->reading != LDV_COUNTS || ldv_source_size(source, &counter.shown) > 0))
        put_whole_dataset(page, &counter, false);
}

void ldv_page_put_run(ldv_page *page, const ldv_analysis *asked)
{
    if (asked->census.figures.censuses > 0)
        put_heap(page, asked);
    for (ldv_counter counter = 0; counter < LDV_COUNTER_COUNT; counter++)
        put_counter(page, asked, ldv_view_of_counter(counter)->source);
}

static void put_comparison(ldv_page *page, const ldv_diff *diff, bool is_asked)
{
    ldv_analysis sides[LDV_SIDES] = {diff->sides[LDV_BEFORE], diff->sides[LDV_AFTER]};
    /* The source of cumulative waste draws only two states, and the page's other views need all. */
    for (int side = 0; side < LDV_SIDES; side++)
        sides[side].source =
            ldv_shows_states(&sides[side]) ? &ldv_source_biography : sides[side].source;
    ldv_page_begin_dataset(
        page, &(ldv_page_dataset){.runs = sides,
                                  .count = LDV_SIDES,
                                  .is_incomparable = !diff->same_basis && ldv_shows_states(sides)});
    ldv_page_put_grouping(
        page, &(ldv_page_grouping){.analysis = &sides[LDV_BEFORE],
                                   .other = &sides[LDV_AFTER],
                                   .bands = sides->shown.series,
                                   .headline = ldv_caption_diff_headline(diff, &page->arena),
                                   .is_asked = is_asked});
    ldv_page_end_dataset(page);
}

/* Only the library can match the bands of two runs, so each grouping is a comparison of its own.
 * One that the runs cannot answer is left out. */
static void compare(ldv_page *page, const ldv_diff *asked, const ldv_source *source,
                    const ldv_grouping_info *by)
{
    const ldv_analysis *first = asked->sides;
    ldv_question question = first->question;
    if (ldv_source_is_heap(source) ? ldv_shows_heap(first) && by == first->grouping.by
                                   : source == first->source)
        return;
    question.source = source;
    question.grouping = (ldv_grouping_rule){.by = by};
    question.selection = (ldv_selection){.states = LDV_ALL_STATES,
                                         .from = question.selection.from,
                                         .to = question.selection.to,
                                         .bands = question.selection.bands};
    ldv_error error = {0};
    ldv_analysis *runs[LDV_SIDES] = {NULL};
    for (int side = 0; side < LDV_SIDES && (side == 0 || runs[0]); side++)
        runs[side] = ldv_analyse(asked->sides[side].profile, &question, &ldv_draw_stack, &error);
    ldv_diff *diff = runs[LDV_AFTER] && !runs[LDV_BEFORE]->fell_back
                         ? ldv_compare(runs[LDV_BEFORE], runs[LDV_AFTER], NULL, &error)
                         : NULL;
    if (diff)
        put_comparison(page, diff, false);
    page->arena.failed |= error.status == LDV_ERROR_MEMORY;
    ldv_diff_free(diff);
    for (int side = 0; side < LDV_SIDES; side++)
        ldv_analysis_free(runs[side]);
}

void ldv_page_put_diff(ldv_page *page, const ldv_diff *asked)
{
    static const ldv_grouping compared[] = {LDV_BY_STATE,    LDV_BY_OWNER,  LDV_BY_HOLDER,
                                            LDV_BY_FUNCTION, LDV_BY_MODULE, LDV_BY_PACKAGE};
    put_comparison(page, asked, true);
    for (size_t i = 0; i < LDV_COUNT(compared); i++)
        if (compared[i] != LDV_BY_OWNER || ldv_is_trace(asked->sides))
            compare(page, asked, &ldv_source_census, ldv_grouping_get(compared[i]));
    compare(page, asked, &ldv_source_memory, NULL);
}
