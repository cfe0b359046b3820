#include "analysis/columns.h"

#include "analysis/query.h"
#include "base/error.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const ldv_measure *measure;
    const ldv_query *query;
    ldv_arena *arena;
    bool *visible;          /* by band */
    const ldv_band **picks; /* top first */
    size_t count;
} picker;

static size_t number_of(const picker *p, const ldv_band *band)
{
    return (size_t)(band - p->measure->figures.bands);
}

static bool is_named(const ldv_query *query, const ldv_band *band)
{
    for (size_t i = 0; query->order && i < query->order_count; i++)
        if (strcmp(query->order[i], band->name) == 0)
            return true;
    return false;
}

static bool belongs(const ldv_query *query, ldv_band_set set, size_t number, const ldv_band *band)
{
    switch (set) {
    case LDV_BANDS_WASTE:
        return number == LDV_VOID || number == LDV_DRAG;
    case LDV_BANDS_SPARKS:
        return number != LDV_SPARK_CREATED; /* the others say what became of these */
    case LDV_BANDS_MEMORY:
        return band->peak > 0 || is_named(query, band); /* older runtimes do not report blocks */
    default:
        return true;
    }
}

static bool filter(picker *p, ldv_band_set set, size_t *hidden, ldv_error *error)
{
    const ldv_figures *figures = &p->measure->figures;
    const ldv_query *query = p->query;
    bool *excluded = ldv_arena_array(p->arena, figures->band_count, sizeof *excluded);
    if (!excluded)
        return ldv_fail_memory(error);
    if ((query->include && !ldv_match_bands(query->include, figures, p->visible, error)) ||
        (query->exclude && !ldv_match_bands(query->exclude, figures, excluded, error)))
        return false;
    for (size_t i = 0; i < figures->band_count; i++) {
        bool wanted = (!query->include || p->visible[i]) && !excluded[i];
        bool member = belongs(query, set, i, &figures->bands[i]);
        p->visible[i] = member && wanted;
        *hidden += member && !wanted;
    }
    return true;
}

static bool pick_named(picker *p)
{
    const ldv_figures *figures = &p->measure->figures;
    ldv_name_table wanted = {0};
    const ldv_band **slots =
        ldv_arena_array(p->arena, p->query->order_count, sizeof(const ldv_band *));
    bool ok = slots != NULL;
    for (size_t i = 0; ok && i < p->query->order_count; i++)
        ok = ldv_names_intern_string(&wanted, p->query->order[i]) != LDV_NO_NAME;
    for (size_t i = 0; ok && i < figures->band_count; i++) {
        const ldv_band *band = &figures->bands[i];
        uint32_t place = ldv_names_find(&wanted, band->name, strlen(band->name));
        if (place != LDV_NO_NAME && p->visible[i])
            slots[place] = band;
    }
    for (size_t i = 0; ok && i < wanted.list.count; i++)
        if (slots[i])
            slots[p->count++] = slots[i];
    p->picks = slots;
    ldv_names_free(&wanted);
    return ok;
}

static int newest_first(const void *left, const void *right)
{
    const ldv_band *const *a = left, *const *b = right;
    return ldv_text_compare((*b)->name, (*a)->name);
}

static bool pick(picker *p, ldv_band_set set)
{
    const ldv_figures *figures = &p->measure->figures;
    bool ranked = set == LDV_BANDS_RANKED || set == LDV_BANDS_ERAS;
    if (p->query->order && set <= LDV_BANDS_STATES)
        return pick_named(p);
    p->picks = ranked ? ldv_measure_rank(p->measure, p->query->sort, p->arena)
                      : ldv_arena_array(p->arena, figures->band_count, sizeof(const ldv_band *));
    if (!p->picks)
        return false;
    size_t most = ranked && p->query->bands > 0 ? p->query->bands : SIZE_MAX;
    for (size_t i = 0; i < figures->band_count && p->count < most; i++) {
        const ldv_band *band = ranked ? p->picks[i] : &figures->bands[i];
        if (p->visible[number_of(p, band)] && (!ranked || band->peak > 0))
            p->picks[p->count++] = band;
    }
    if (set == LDV_BANDS_ERAS && p->query->sort == LDV_SORT_AREA)
        qsort(p->picks, p->count, sizeof(const ldv_band *), newest_first);
    for (size_t i = 0; ranked && p->query->reverse && i < p->count / 2; i++) {
        const ldv_band *upper = p->picks[i];
        p->picks[i] = p->picks[p->count - 1 - i];
        p->picks[p->count - 1 - i] = upper;
    }
    return true;
}

static bool assign_columns(picker *p, ldv_selection *selection)
{
    const ldv_figures *figures = &p->measure->figures;
    selection->columns = ldv_arena_array(p->arena, p->count + 1, sizeof(ldv_column));
    selection->column_of = ldv_arena_array(p->arena, figures->band_count, sizeof(uint32_t));
    if (!selection->columns || !selection->column_of)
        return false;
    memset(selection->column_of, 0xff, figures->band_count * sizeof(uint32_t));
    for (size_t i = 0; i < p->count; i++) {
        const ldv_band *band = p->picks[i];
        selection->columns[i] = (ldv_column){NULL, band, 1, band->peak, band->area, band->share};
        selection->column_of[number_of(p, band)] = (uint32_t)i;
        p->visible[number_of(p, band)] = false;
    }
    ldv_column *other = &selection->columns[p->count];
    for (size_t i = 0; i < figures->band_count; i++) {
        if (!p->visible[i] || figures->bands[i].peak == 0)
            continue;
        selection->column_of[i] = (uint32_t)p->count;
        other->members++;
        other->area += figures->bands[i].area;
        other->share += figures->bands[i].share;
    }
    if (other->members > 0)
        other->peak = ldv_measure_peak_of(p->measure, p->visible);
    selection->count = p->count + (other->members > 0);
    return true;
}

const char *ldv_band_label(ldv_arena *arena, const char *name)
{
    return *name ? ldv_text_printable(arena, name) : "(no name)";
}

/* A stack's (id) is shown only where two would otherwise look the same. Names that still do, such
 * as two with invalid bytes, get a number. */
static bool label_columns(ldv_selection *selection, ldv_arena *arena)
{
    ldv_name_table bare = {0}, taken = {0};
    uint32_t *uses = ldv_arena_array(arena, selection->count, sizeof *uses);
    uint32_t *names = ldv_arena_array(arena, selection->count, sizeof *names);
    bool ok = uses && names;
    for (size_t i = 0; ok && i < selection->count; i++) {
        ldv_column *column = &selection->columns[i];
        column->label = column->band ? ldv_band_label(arena, column->band->name) : "OTHER";
        names[i] = ldv_names_intern_string(&bare, ldv_text_without_id(column->label));
        ok = names[i] != LDV_NO_NAME && ++uses[names[i]];
    }
    /* OTHER is last, and must keep its name. */
    for (size_t step = 0; ok && step < selection->count; step++) {
        size_t i = (step + selection->count - 1) % selection->count;
        const char *label = selection->columns[i].label;
        if (uses[names[i]] == 1)
            label = ldv_text_without_id(label);
        while (ldv_names_find(&taken, label, strlen(label)) != LDV_NO_NAME && !arena->failed)
            label = ldv_arena_printf(arena, "%s #%zu", label, i + 1);
        ok = ldv_names_intern_string(&taken, label) != LDV_NO_NAME;
        selection->columns[i].label = label;
    }
    ldv_names_free(&bare);
    ldv_names_free(&taken);
    return ok && !arena->failed;
}

bool ldv_select(ldv_selection *selection, const ldv_measure *measure, const ldv_query *query,
                ldv_band_set set, ldv_arena *arena, ldv_error *error)
{
    picker p = {.measure = measure, .query = query, .arena = arena};
    *selection = (ldv_selection){0};
    p.visible = ldv_arena_array(arena, measure->figures.band_count, sizeof *p.visible);
    if (!p.visible)
        return ldv_fail_memory(error);
    if (!filter(&p, set, &selection->hidden, error))
        return false;
    bool all = selection->hidden == 0 && set <= LDV_BANDS_STATES;
    selection->peak = all ? measure->figures.peak : ldv_measure_peak_of(measure, p.visible);
    return (pick(&p, set) && assign_columns(&p, selection) && label_columns(selection, arena)) ||
           ldv_fail_memory(error);
}
