/* A grouping's bands, with all that the library knows of how to show them. */
#include "page/data.h"

#include "analysis/tree.h"
#include "core/labels.h"
#include "present/captions.h"
#include "present/paints.h"
#include "present/short_names.h"

#include <string.h>

typedef struct {
    ldv_page *page;
    const ldv_page_grouping *grouping;
    const ldv_analysis *analysis;
    ldv_name_table shown; /* the analysis's bands, if their numbers differ from the grouping's */
    const ldv_paint *paints[LDV_MAX_PAGE_THEMES]; /* by column */
    const bool *included, *excluded;              /* by band, or NULL */
    ldv_arena scratch;
} band_writer;

static void add_fixed(const band_writer *w, json_t **object, uint32_t band)
{
    const ldv_fixed_band *fixed = &w->analysis->source->bands[band];
    const ldv_themes *themes = &w->page->themes;
    if (fixed->role == LDV_BAND_UNDRAWN) {
        ldv_json_set(object, "role", json_string("undrawn"));
        return;
    }
    ldv_paint paints[LDV_MAX_PAGE_THEMES];
    for (size_t i = 0; i < themes->count; i++)
        paints[i] = ldv_theme_paint(themes->list[i], fixed->fills[themes->list[i]], band);
    ldv_json_set(object, "paint", ldv_page_paint(w->page, paints));
    ldv_json_set(object, "meaning", json_string(ldv_caption_fixed_band(w->analysis, band)));
    if (fixed->role != LDV_BAND_PLAIN)
        ldv_json_set(object, "role",
                     json_string(fixed->role == LDV_BAND_GAUGE ? "gauge" : "optional"));
}

/* The paint that the band has in a picture of the same analysis, if it has one there. */
static void add_paint(const band_writer *w, json_t **object, uint32_t band, const char *name)
{
    const ldv_analysis *analysis = w->analysis;
    if (w->grouping->bands != analysis->shown.series &&
        (band = ldv_names_find(&w->shown, name, strlen(name))) == LDV_NO_NAME)
        return;
    uint32_t column = analysis->columns.column_of[band];
    if (column == LDV_HIDDEN || !analysis->columns.list[column].band)
        return;
    ldv_paint paints[LDV_MAX_PAGE_THEMES];
    for (size_t i = 0; i < w->page->themes.count; i++)
        paints[i] = w->paints[i][column];
    ldv_json_set(object, "paint", ldv_page_paint(w->page, paints));
}

/* By band: whether the pattern matches it. NULL if there is no pattern, or no memory. */
static const bool *match(ldv_page *page, const ldv_page_grouping *grouping, const char *pattern)
{
    if (!pattern || !grouping->is_asked)
        return NULL;
    bool *matched = ldv_arena_array(&page->arena, grouping->bands->bands.count, sizeof *matched);
    page->arena.failed |=
        !matched || !ldv_match_bands(pattern, grouping->bands, true, matched, NULL);
    return matched;
}

static bool has_rollups(const ldv_analysis *analysis)
{
    return analysis->rollups.count > 0 && !ldv_is_trace(analysis);
}

/* A constructor without its package, as a picture's legend has it. */
static void add_plain_name(band_writer *w, json_t **object, const ldv_label *label)
{
    const char *name = ldv_band_label(&w->scratch, label->bare);
    const ldv_name_forms *forms =
        !label->parts && strchr(name, ':') && w->analysis->kind != LDV_KIND_COST_CENTRE
            ? ldv_forms_of_names(&name, &label, 1, w->analysis->kind, &w->scratch)
            : NULL;
    if (forms && forms->harmless > 0)
        ldv_json_set(object, "plain", json_string_nocheck(forms->list[forms->harmless - 1]));
}

static json_t *band_json(band_writer *w, uint32_t band)
{
    const ldv_analysis *analysis = w->analysis;
    const ldv_label *label = &w->grouping->bands->bands.items[band];
    const char *name = ldv_band_label(&w->scratch, label->name),
               *brief = ldv_caption_band(label, analysis->kind, &w->scratch);
    json_t *object = json_pack("{so}", "name", json_string_nocheck(name));
    if (strcmp(name, brief) != 0)
        ldv_json_set(&object, "label", json_string_nocheck(brief));
    add_plain_name(w, &object, label);
    if (*label->location && analysis->kind != LDV_KIND_LOCATION)
        ldv_json_set(&object, "location", ldv_page_text(label->location));
    if (analysis->source->bands)
        add_fixed(w, &object, band);
    else if (analysis->columns.column_of)
        add_paint(w, &object, band, label->name);
    if ((w->included && !w->included[band]) || (w->excluded && w->excluded[band]))
        ldv_json_set(&object, "filtered", json_true());
    if (analysis->grouping.by && strcmp(label->name, LDV_NO_GROUP) == 0)
        ldv_json_set(&object, "isRest", json_true());
    if (has_rollups(analysis)) {
        ldv_parts parts = ldv_parts_of_label(label, analysis->kind, &w->scratch);
        size_t rank = ldv_rollup_of(&analysis->rollups, &parts);
        if (rank < analysis->rollups.count)
            ldv_json_set(&object, "rollup", json_integer((json_int_t)rank));
    }
    return object;
}

static void put_bands(ldv_page *page, const ldv_page_grouping *grouping)
{
    const ldv_analysis *analysis = grouping->analysis, *other = grouping->other;
    const ldv_series *shown = analysis->shown.series;
    band_writer w = {.page = page,
                     .grouping = grouping,
                     .analysis = analysis,
                     .included = match(page, grouping, analysis->question.selection.include),
                     .excluded = match(page, grouping, analysis->question.selection.exclude)};
    for (size_t i = 0; analysis->columns.column_of && i < page->themes.count; i++)
        w.paints[i] = ldv_paint_columns(page->themes.list[i], analysis, other, &page->arena);
    for (size_t band = 0;
         analysis->columns.column_of && grouping->bands != shown && band < shown->bands.count;
         band++)
        page->arena.failed |=
            ldv_names_intern_string(&w.shown, shown->bands.items[band].name) == LDV_NO_NAME;
    ldv_sink_puts(&page->groupings, ",\"bands\":[");
    for (size_t band = 0, uses = 0; !page->arena.failed && band < grouping->bands->bands.count;
         band++) {
        ldv_sink_puts(&page->groupings, band > 0 ? ",\n" : "\n");
        ldv_json_put(&page->groupings, band_json(&w, (uint32_t)band), JSON_COMPACT);
        page->arena.failed |= w.scratch.failed;
        ldv_arena_recycle(&w.scratch, &uses);
    }
    ldv_sink_puts(&page->groupings, "]");
    ldv_names_free(&w.shown);
    ldv_arena_free(&w.scratch);
}

/* Where every band is a child of the root, the script needs no tree. */
static void put_tree(ldv_page *page, const ldv_page_grouping *grouping)
{
    size_t count = grouping->bands->bands.count;
    uint32_t *node_of = ldv_arena_array(&page->arena, count, sizeof *node_of);
    ldv_tree tree = {0};
    page->arena.failed |=
        !node_of || !ldv_tree_place(&tree, grouping->bands, grouping->analysis->kind, node_of);
    bool is_nested = false;
    for (size_t node = 1; !page->arena.failed && node < tree.nodes.count; node++)
        is_nested |= tree.nodes.items[node].parent != 0;
    if (is_nested) {
        ldv_page_put_numbers(&page->groupings, "nodeOf", node_of, count);
        ldv_sink_puts(&page->groupings, ",\"nodes\":[[0,\"\"]");
        for (const ldv_node *node = tree.nodes.items + 1;
             node < tree.nodes.items + tree.nodes.count; node++) {
            ldv_sink_puts(&page->groupings, ",[");
            ldv_sink_integer(&page->groupings, node->parent);
            ldv_sink_puts(&page->groupings, ",");
            ldv_json_put(&page->groupings, ldv_page_text(node->name), 0);
            ldv_sink_puts(&page->groupings, node->is_prefix ? ",true]" : "]");
        }
        ldv_sink_puts(&page->groupings, "]");
    }
    ldv_tree_free(&tree);
}

/* What the page's address calls the grouping. */
static const char *word_of(const ldv_analysis *analysis)
{
    return analysis->grouping.by                ? analysis->grouping.by->word
           : analysis->grouping.group_count > 0 ? "group"
           : ldv_shows_states(analysis)         ? "state"
           : analysis->ranges.bands.count > 0   ? "range"
                                                : "band";
}

static const char *noun_of(const ldv_analysis *analysis, const char *word)
{
    return strcmp(word, "group") == 0 || strcmp(word, "owner") == 0 ? word
           : strcmp(word, "range") == 0                             ? "range of eras"
                                        : ldv_caption_band_noun(analysis);
}

static json_t *description_json(const ldv_page_grouping *grouping, ldv_arena *arena)
{
    const ldv_analysis *analysis = grouping->analysis;
    const char *word = word_of(analysis);
    json_t *rollups = json_array();
    for (size_t i = 0; has_rollups(analysis) && i < analysis->rollups.count; i++)
        ldv_json_append(&rollups, ldv_page_text(analysis->rollups.list[i].name));
    /* The subject of a trace's owners depends on the states that the reader chooses. */
    bool has_subject = !ldv_is_trace(analysis) || !analysis->grouping.by;
    const ldv_member members[] = {
        {"by", json_string(word)},
        {"noun", json_string(noun_of(analysis, word))},
        {"subject", ldv_page_text(has_subject ? ldv_caption_subject(analysis, arena) : NULL)},
        {"headline", ldv_page_text(grouping->headline)},
        {"asked", json_boolean(grouping->is_asked)},
        {"fixed", json_boolean(analysis->source->bands != NULL)},
        {"eras", json_boolean(analysis->kind == LDV_KIND_ERA && ldv_shows_heap(analysis))},
        {"states", json_integer(ldv_heap_states(analysis))},
        {"rollups", rollups},
    };
    return ldv_page_object(members, LDV_COUNT(members));
}

void ldv_page_put_grouping(ldv_page *page, const ldv_page_grouping *grouping)
{
    const ldv_analysis *analysis = grouping->analysis;
    ldv_sink_puts(&page->groupings, page->groupings.buffer.count > 0 ? ",\n{" : "[\n{");
    ldv_page_put_members(&page->groupings, description_json(grouping, &page->arena));
    if (grouping->band_of)
        ldv_page_put_numbers(&page->groupings, "bandOf", grouping->band_of, grouping->cell_count);
    put_bands(page, grouping);
    if (ldv_shows_heap(analysis) && !analysis->source->bands)
        put_tree(page, grouping);
    ldv_sink_puts(&page->groupings, "}");
}
