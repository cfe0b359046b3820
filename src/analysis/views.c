#include "analysis/views.h"

static const ldv_view_info views[] = {
    [LDV_VIEW_STACK] = {"stack", &ldv_source_census, &ldv_draw_stack},
    [LDV_VIEW_SHARE] = {"share", &ldv_source_census, &ldv_draw_share},
    [LDV_VIEW_LINES] = {"lines", &ldv_source_census, &ldv_draw_lines},
    [LDV_VIEW_STREAM] = {"stream", &ldv_source_census, &ldv_draw_stream},
    [LDV_VIEW_WASTE] = {"waste", &ldv_source_waste, &ldv_draw_stack},
    [LDV_VIEW_MEMORY] = {"memory", &ldv_source_memory, &ldv_draw_overlay},
    [LDV_VIEW_SPARKS] = {"sparks", &ldv_source_sparks, &ldv_draw_stack},
    [LDV_VIEW_TICKY] = {"ticky", &ldv_source_ticky, &ldv_draw_stack},
    [LDV_VIEW_FLAME] = {"flame", &ldv_source_census, &ldv_draw_flame},
};

const ldv_view_info *ldv_view_get(ldv_view view)
{
    return view < LDV_COUNT(views) ? &views[view] : NULL;
}

const ldv_view_info *ldv_view_of_counter(ldv_counter counter)
{
    const ldv_view_info *view = views;
    while (ldv_source_is_heap(view->source) || view->source->counter != counter)
        view++;
    return view;
}
