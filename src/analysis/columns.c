#include "analysis/columns.h"

#include "base/error.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const ldv_measure *measure;
    const ldv_source *source;
    const ldv_selection *selection;
    ldv_arena *arena;
    ldv_arena scratch;      /* for what the columns do not keep */
    bool *visible;          /* by band */
    const ldv_band **picks; /* top first */
    size_t count;
} picker;

static bool is_named(const ldv_selection *selection, const ldv_band *band)
{
    for (size_t i = 0; selection->order && i < selection->order_count; i++)
        if (strcmp(selection->order[i], band->name) == 0)
            return true;
    return false;
}

static bool belongs(const picker *p, size_t number)
{
    const ldv_band *band = &p->measure->figures.bands[number];
    ldv_band_role role = ldv_source_role(p->source, number);
    return role == LDV_BAND_OPTIONAL ? band->peak > 0 || is_named(p->selection, band)
                                     : role != LDV_BAND_UNDRAWN;
}

/* True if the bands that can be drawn make up the total. */
static bool draws_the_whole(const ldv_source *source)
{
    bool whole = source->adds_up;
    for (size_t band = 0; band < source->band_count; band++)
        whole &= ldv_source_role(source, band) == LDV_BAND_PLAIN;
    return whole;
}

static bool filter(picker *p, size_t *hidden, ldv_error *error)
{
    const ldv_figures *figures = &p->measure->figures;
    const ldv_selection *selection = p->selection;
    bool *excluded = ldv_arena_array(&p->scratch, figures->band_count, sizeof *excluded);
    if (!excluded)
        return ldv_fail_memory(error);
    if ((selection->include &&
         !ldv_match_bands(selection->include, p->measure->series, true, p->visible, error)) ||
        (selection->exclude &&
         !ldv_match_bands(selection->exclude, p->measure->series, true, excluded, error)))
        return false;
    for (size_t i = 0; i < figures->band_count; i++) {
        bool wanted = (!selection->include || p->visible[i]) && !excluded[i];
        bool member = belongs(p, i);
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
        ldv_arena_array(&p->scratch, p->selection->order_count, sizeof(const ldv_band *));
    bool ok = slots != NULL;
    for (size_t i = 0; ok && i < p->selection->order_count; i++)
        ok = ldv_names_intern_string(&wanted, p->selection->order[i]) != LDV_NO_NAME;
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

static bool pick(picker *p, ldv_kind kind)
{
    const ldv_figures *figures = &p->measure->figures;
    bool ranked = !p->source->bands;
    if (p->selection->order && draws_the_whole(p->source))
        return pick_named(p);
    /* The area under a running count says less than the count does. */
    bool by_count = p->source->reading == LDV_COUNTS && p->selection->sort == LDV_SORT_AREA;
    p->picks = !ranked ? ldv_arena_array(&p->scratch, figures->band_count, sizeof(const ldv_band *))
               : by_count ? ldv_source_rank_counts(p->source, p->measure, &p->scratch)
                          : ldv_measure_rank(p->measure, p->selection->sort, &p->scratch);
    if (!p->picks)
        return false;
    size_t most = ranked && p->selection->bands > 0 ? p->selection->bands : SIZE_MAX;
    for (size_t i = 0; i < figures->band_count && p->count < most; i++) {
        const ldv_band *band = ranked ? p->picks[i] : &figures->bands[i];
        if (p->visible[ldv_band_number(p->measure, band)] && (!ranked || band->peak > 0))
            p->picks[p->count++] = band;
    }
    if (ranked && kind == LDV_KIND_ERA && p->selection->sort == LDV_SORT_AREA)
        qsort(p->picks, p->count, sizeof(const ldv_band *), newest_first);
    for (size_t i = 0; ranked && p->selection->reverse && i < p->count / 2; i++) {
        const ldv_band *upper = p->picks[i];
        p->picks[i] = p->picks[p->count - 1 - i];
        p->picks[p->count - 1 - i] = upper;
    }
    return true;
}

static int64_t count_of(const picker *p, const ldv_band *band)
{
    return p->source->reading == LDV_COUNTS
               ? ldv_source_count(p->source, p->measure, ldv_band_number(p->measure, band))
               : 0;
}

static bool assign_columns(picker *p, ldv_columns *columns)
{
    const ldv_figures *figures = &p->measure->figures;
    columns->list = ldv_arena_array(p->arena, p->count + 1, sizeof(ldv_column));
    columns->column_of = ldv_arena_array(p->arena, figures->band_count, sizeof(uint32_t));
    if (!columns->list || !columns->column_of)
        return false;
    memset(columns->column_of, 0xff, figures->band_count * sizeof(uint32_t));
    for (size_t i = 0; i < p->count; i++) {
        const ldv_band *band = p->picks[i];
        columns->list[i] =
            (ldv_column){NULL, band, 1, band->peak, band->area, band->share, count_of(p, band)};
        columns->column_of[ldv_band_number(p->measure, band)] = (uint32_t)i;
        p->visible[ldv_band_number(p->measure, band)] = false;
    }
    ldv_column *other = &columns->list[p->count];
    for (size_t i = 0; i < figures->band_count; i++) {
        if (!p->visible[i] || figures->bands[i].peak == 0)
            continue;
        columns->column_of[i] = (uint32_t)p->count;
        other->members++;
        other->count += count_of(p, &figures->bands[i]);
        other->area += figures->bands[i].area;
        other->share += figures->bands[i].share;
    }
    if (other->members > 0)
        other->peak = ldv_measure_peak_of(p->measure, p->visible);
    columns->count = p->count + (other->members > 0);
    return true;
}

const char *ldv_band_label(ldv_arena *arena, const char *name)
{
    return *name ? ldv_text_printable(arena, name) : "(no name)";
}

/* A stack's (id) is shown only where two would otherwise look the same; a retainer set's always is,
 * since it is the key to the .prof file. Names that still do, such as two with invalid bytes, get a
 * number. */
static bool label_columns(ldv_columns *columns, const ldv_measure *measure, ldv_kind kind,
                          ldv_arena *arena)
{
    ldv_name_table bare = {0}, taken = {0};
    uint32_t *uses = ldv_arena_array(arena, columns->count, sizeof *uses);
    uint32_t *names = ldv_arena_array(arena, columns->count, sizeof *names);
    bool ok = uses && names;
    for (size_t i = 0; ok && i < columns->count; i++) {
        ldv_column *column = &columns->list[i];
        column->label = column->band
                            ? ldv_band_label(arena, ldv_label_of(measure, column->band)->bare)
                            : "OTHER";
        names[i] = ldv_names_intern_string(&bare, column->label);
        ok = names[i] != LDV_NO_NAME && ++uses[names[i]];
    }
    /* OTHER is last, and must keep its name. */
    for (size_t step = 0; ok && step < columns->count; step++) {
        size_t i = (step + columns->count - 1) % columns->count;
        const char *label = columns->list[i].label;
        if ((uses[names[i]] > 1 || kind == LDV_KIND_RETAINER) && columns->list[i].band)
            label = ldv_band_label(arena, columns->list[i].band->name);
        while (ldv_names_find(&taken, label, strlen(label)) != LDV_NO_NAME && !arena->failed)
            label = ldv_arena_printf(arena, "%s #%zu", label, i + 1);
        ok = ldv_names_intern_string(&taken, label) != LDV_NO_NAME;
        columns->list[i].label = label;
    }
    ldv_names_free(&bare);
    ldv_names_free(&taken);
    return ok && !arena->failed;
}

static bool choose(picker *p, ldv_columns *columns, ldv_kind kind, ldv_error *error)
{
    const ldv_measure *measure = p->measure;
    p->visible = ldv_arena_array(&p->scratch, measure->figures.band_count, sizeof *p->visible);
    if (!p->visible)
        return ldv_fail_memory(error);
    if (!filter(p, &columns->hidden, error))
        return false;
    columns->is_whole = columns->hidden == 0 && draws_the_whole(p->source);
    columns->peak =
        columns->is_whole ? measure->figures.peak : ldv_measure_peak_of(measure, p->visible);
    return (pick(p, kind) && assign_columns(p, columns) &&
            label_columns(columns, measure, kind, p->arena)) ||
           ldv_fail_memory(error);
}

bool ldv_columns_choose(ldv_columns *columns, const ldv_measure *measure, const ldv_source *source,
                        ldv_kind kind, const ldv_selection *selection, ldv_arena *arena,
                        ldv_error *error)
{
    picker p = {.measure = measure, .source = source, .selection = selection, .arena = arena};
    *columns = (ldv_columns){0};
    bool ok = choose(&p, columns, kind, error);
    ldv_arena_free(&p.scratch);
    return ok;
}
