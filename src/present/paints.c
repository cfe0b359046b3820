#include "present/paints.h"

#include <math.h>

const ldv_paint *ldv_paint_columns(ldv_theme theme, const ldv_analysis *analysis,
                                   const ldv_analysis *other, ldv_arena *arena)
{
    if (other && other->columns.count > analysis->columns.count)
        return ldv_paint_columns(theme, other, analysis, arena);
    const ldv_column *columns = analysis->columns.list;
    const ldv_fixed_band *fixed = analysis->source->bands;
    bool in_order = analysis->kind == LDV_KIND_ERA && ldv_shows_heap(analysis) &&
                    analysis->question.selection.sort == LDV_SORT_AREA;
    size_t count = analysis->columns.count;
    ldv_paint *paints = ldv_arena_array(arena, count, sizeof *paints);
    ldv_named_band *named = ldv_arena_array(arena, count, sizeof *named);
    if (!paints || !named)
        return NULL;
    if (count > 0 && !columns[count - 1].band)
        paints[--count] = ldv_theme_paint_other(theme);
    for (size_t rank = 0; rank < count; rank++) {
        size_t i = analysis->question.selection.reverse ? count - 1 - rank : rank;
        uint32_t band = ldv_column_band(analysis, &columns[i]);
        if (fixed)
            paints[i] = ldv_theme_paint(theme, fixed[band].fills[theme], band);
        else if (in_order)
            paints[i] = ldv_theme_paint_step(
                theme, count > 1 ? 1 - (double)rank / (double)(count - 1) : 0, rank);
        else
            named[rank] = (ldv_named_band){
                ldv_label_of(&analysis->shown, columns[i].band)->bare,
                fmax(columns[i].share, other ? other->columns.list[i].share : 0), &paints[i]};
    }
    ldv_theme_paint_by_name(theme, named, fixed || in_order ? 0 : count);
    return paints;
}

ldv_paint ldv_paint_broken_pair(ldv_theme theme, const ldv_state_pair *pair)
{
    static const struct {
        ldv_state ink;
        unsigned hatch, print_hatch;
    } looks[LDV_STATE_COUNT] = {
        [LDV_VOID] = {LDV_VOID, LDV_HATCH_RISING, LDV_HATCH_CROSSED},
        [LDV_DRAG] = {LDV_USE, LDV_HATCH_FALLING, LDV_HATCH_SQUARED},
    };
    ldv_color ink = ldv_source_biography.bands[looks[pair->waste].ink].fills[theme].color;
    return ldv_theme_paint_unknown(theme, ink, looks[pair->waste].hatch,
                                   looks[pair->waste].print_hatch);
}
