#include "page/page.h"

#include "base/error.h"
#include "base/text.h"
#include "page/html.h"
#include "render/render.h"

#include <ldvplot/report.h>

extern const unsigned char ldv_page_body[], ldv_page_chart_script[], ldv_page_table_script[],
    ldv_page_script[], ldv_page_pointer_script[];

static const unsigned char *const scripts[] = {ldv_page_script, ldv_page_chart_script,
                                               ldv_page_pointer_script, ldv_page_table_script};

enum {
    PAGE_WIDTH = 1160,
    MOST_MARKERS = 2000,
    /* How many times a picture's points are kept, to leave something to zoom into. */
    HEAP_DETAIL = 12,
    OTHER_DETAIL = 3
};

typedef struct {
    const char *name;
    ldv_view view;
    ldv_identity by; /* LDV_BY_STATE leaves it as the query has it */
} tab;

/* The first four draw the same points in different ways. */
static const tab tabs[] = {
    {"stack", LDV_VIEW_STACK, LDV_BY_STATE},
    {"share", LDV_VIEW_SHARE, LDV_BY_STATE},
    {"lines", LDV_VIEW_LINES, LDV_BY_STATE},
    {"stream", LDV_VIEW_STREAM, LDV_BY_STATE},
    {"waste", LDV_VIEW_WASTE, LDV_BY_STATE},
    {"memory", LDV_VIEW_MEMORY, LDV_BY_STATE},
    {"sparks", LDV_VIEW_SPARKS, LDV_BY_STATE},
    {"by cost centre", LDV_VIEW_STACK, LDV_BY_COST_CENTRE},
    {"by module", LDV_VIEW_STACK, LDV_BY_MODULE},
    {"by type", LDV_VIEW_STACK, LDV_BY_TYPE},
    {"by description", LDV_VIEW_STACK, LDV_BY_DESCRIPTION},
};

typedef struct {
    const ldv_analysis *asked;
    ldv_style style;
    ldv_fonts *fonts;
    ldv_sink *sink;
    ldv_error *error;
    bool any;
} pager;

static bool is_asked_for(const pager *p, const tab *t)
{
    return t->view == p->asked->query.view && t->by == LDV_BY_STATE;
}

static bool put_view(pager *p, const tab *t, const ldv_analysis *analysis)
{
    bool borrows = t->view > LDV_VIEW_STACK && t->view < LDV_VIEW_WASTE;
    ldv_style style = p->style;
    /* Limits in the units of one view mean nothing in another. */
    if (!is_asked_for(p, t)) {
        style.y_max = 0;
        style.at_least = (ldv_extent){0, 0};
    }
    ldv_content content;
    size_t detail = borrows ? 0 : t == tabs ? HEAP_DETAIL : OTHER_DETAIL;
    json_t *view = ldv_content_of_run(&content, analysis, &style, detail, p->error)
                       ? ldv_page_view(&content, p->fonts, p->error)
                       : NULL;
    if (view) {
        ldv_sink_printf(p->sink, "%s\n{\"name\":\"%s\",\"first\":%s,\"timed\":%s,\"chart\":",
                        p->any ? "," : "", t->name, is_asked_for(p, t) ? "true" : "false",
                        analysis->clock == LDV_CLOCK_ERA ? "false" : "true");
        ldv_json_put(p->sink, view, JSON_COMPACT);
        if (!borrows) {
            ldv_sink_puts(p->sink, ",\"points\":");
            ldv_page_put_points(p->sink, &content);
        }
        if (!borrows && t->view != LDV_VIEW_WASTE) {
            ldv_sink_puts(p->sink, ",\"table\":");
            ldv_json_put(p->sink, ldv_page_bands(analysis), JSON_COMPACT);
        }
        ldv_sink_puts(p->sink, "}");
        p->any = true;
    }
    ldv_content_free(&content);
    return view != NULL;
}

static bool put_tab(pager *p, const tab *t)
{
    if (is_asked_for(p, t))
        return put_view(p, t, p->asked);
    ldv_query query = p->asked->query;
    if (t->by != LDV_BY_STATE && t->by == query.by)
        return true;
    query.view = t->view;
    if (t->by != LDV_BY_STATE ||
        ldv_view_is_of_heap(t->view) != ldv_view_is_of_heap(p->asked->query.view)) {
        query.by = t->by;
        query.include = query.exclude = NULL;
        query.order = NULL;
    }
    ldv_error fault;
    ldv_analysis *analysis = ldv_analysis_new(p->asked->profile, &query, &fault);
    if (!analysis)
        return fault.status == LDV_ERROR_NO_DATA || ldv_fail_as(p->error, &fault);
    bool empty =
        analysis->fell_back || (t->view == LDV_VIEW_SPARKS && ldv_headline_peak(analysis) == 0);
    bool ok = empty || put_view(p, t, analysis);
    ldv_analysis_free(analysis);
    return ok;
}

static json_t *markers_json(const pager *p)
{
    const ldv_profile_info *info = &p->asked->profile->info;
    ldv_arena arena = {0};
    json_t *list = json_array();
    size_t stride = info->marker_count / MOST_MARKERS + 1;
    for (size_t i = 0; !p->style.no_markers && i < info->marker_count; i += stride) {
        const char *text =
            ldv_text_shorten(&arena, ldv_text_printable(&arena, info->markers[i].text), 200);
        ldv_json_append(&list, json_pack("[fs]", info->markers[i].time, text));
    }
    ldv_arena_free(&arena);
    return list;
}

bool ldv_write_page(const ldv_analysis *analysis, const ldv_style *style, ldv_sink *sink,
                    ldv_error *error)
{
    pager p = {analysis, style ? *style : (ldv_style){0}, NULL, sink, error, false};
    p.style.width = p.style.width ? p.style.width : PAGE_WIDTH;
    /* Refuses what a chart would, before anything is written. */
    ldv_chart *chart = ldv_chart_new(analysis, &p.style, error);
    if (!chart)
        return false;
    p.fonts = chart->fonts;
    ldv_html_begin(sink, chart->scene.title, p.style.theme, true);
    ldv_sink_printf(sink, "%s<noscript>\n", (const char *)ldv_page_body);
    ldv_html_element(sink, "p", "note", chart->scene.description);
    ldv_sink_puts(sink,
                  "</noscript>\n<script type=\"application/json\" id=\"profile\">{\"markers\":");
    ldv_json_put(sink, markers_json(&p), JSON_COMPACT);
    ldv_sink_puts(sink, ",\"views\":[");
    bool ok = true;
    for (size_t i = 0; ok && i < LDV_COUNT(tabs); i++)
        ok = put_tab(&p, &tabs[i]);
    ldv_sink_puts(sink, "]}</script>\n<script>\n");
    for (size_t i = 0; i < LDV_COUNT(scripts); i++)
        ldv_sink_puts(sink, (const char *)scripts[i]);
    ldv_sink_puts(sink, "</script>\n");
    ldv_html_end(sink);
    ldv_chart_free(chart);
    return ok && ldv_sink_check(sink, error);
}
