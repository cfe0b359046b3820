#include "page/page.h"

#include "base/error.h"
#include "base/text.h"
#include "page/html.h"
#include "present/waste_words.h"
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

/* The page has a tab for each view, and for a trace one for each of some groupings. */
typedef struct {
    const ldv_view_info *view;
    const ldv_grouping_info *grouping; /* NULL leaves it as the question has it */
} tab;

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
    const ldv_analysis *asked = p->asked;
    const ldv_source *source = asked->fell_back ? asked->source : asked->question.source;
    return t->view->source == source && t->view->drawing == asked->drawing && !t->grouping;
}

static const char *tab_name(const tab *t, const ldv_analysis *analysis)
{
    return t->grouping                              ? t->grouping->name
           : analysis->source->reading == LDV_AREAS ? ldv_waste_noun(analysis->waste.basis)
                                                    : t->view->name;
}

static bool put_view(pager *p, const tab *t, const ldv_analysis *analysis)
{
    /* Other drawings of the first tab's source use its points. */
    const ldv_view_info *first = ldv_view_get(LDV_VIEW_STACK);
    bool borrows = t->view != first && t->view->source == first->source;
    ldv_style style = p->style;
    /* Limits in the units of one view mean nothing in another. */
    if (!is_asked_for(p, t)) {
        style.y_max = 0;
        style.at_least = (ldv_extent){0, 0};
    }
    ldv_content content;
    size_t detail = borrows ? 0 : t->view == first && !t->grouping ? HEAP_DETAIL : OTHER_DETAIL;
    json_t *view = ldv_content_of_run(&content, analysis, &style, detail, p->error)
                       ? ldv_page_view(&content, p->fonts, p->error)
                       : NULL;
    if (view) {
        ldv_sink_printf(
            p->sink, "%s\n{\"name\":\"%s%s\",\"first\":%s,\"timed\":%s,\"counter\":%s,\"chart\":",
            p->any ? "," : "", t->grouping ? "by " : "", tab_name(t, analysis),
            is_asked_for(p, t) ? "true" : "false",
            analysis->clock == LDV_CLOCK_ERA ? "false" : "true",
            ldv_shows_heap(analysis) ? "false" : "true");
        ldv_json_put(p->sink, view, JSON_COMPACT);
        if (!borrows) {
            ldv_sink_puts(p->sink, ",\"points\":");
            ldv_page_put_points(p->sink, &content);
        }
        if (!borrows && analysis->source->reading != LDV_AREAS) {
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
    ldv_question question = p->asked->question;
    if (t->grouping == ldv_grouping_get(LDV_BY_OWNER))
        question.selection.states = LDV_ALL_STATES;
    if (t->view->source->reading == LDV_AREAS && !ldv_states_are_waste(question.selection.states))
        question.selection.states = LDV_VOID_AND_DRAG;
    if (t->grouping && t->grouping == question.grouping.by &&
        question.selection.states == p->asked->question.selection.states)
        return true;
    if (!t->grouping && t->view->source == question.source && !p->asked->fell_back) {
        ldv_analysis redrawn = *p->asked;
        redrawn.drawing = t->view->drawing;
        return put_view(p, t, &redrawn);
    }
    question.source = t->view->source;
    if (t->grouping || ldv_source_is_heap(question.source) != ldv_shows_heap(p->asked)) {
        question.grouping = (ldv_grouping_rule){.by = t->grouping};
        question.selection.include = question.selection.exclude = NULL;
        question.selection.order = NULL;
    }
    ldv_error fault;
    ldv_analysis *analysis = ldv_analyse(p->asked->profile, &question, t->view->drawing, &fault);
    if (!analysis)
        return fault.status == LDV_ERROR_NO_DATA || ldv_fail_as(p->error, &fault);
    analysis->findings = p->asked->findings;
    bool empty = analysis->fell_back || (analysis->source->reading == LDV_COUNTS &&
                                         ldv_source_size(analysis->source, &analysis->shown) == 0);
    bool ok = empty || put_view(p, t, analysis);
    ldv_analysis_free(analysis);
    return ok;
}

static json_t *markers_json(const pager *p)
{
    const ldv_analysis *asked = p->asked;
    ldv_arena arena = {0};
    json_t *list = json_array();
    size_t stride = asked->marker_count / MOST_MARKERS + 1;
    for (size_t i = 0; !p->style.no_markers && i < asked->marker_count; i += stride) {
        const char *text =
            ldv_text_shorten(&arena, ldv_text_printable(&arena, asked->markers[i].text), 200);
        ldv_json_append(&list, json_pack("[fs]", asked->markers[i].time, text));
    }
    if (arena.failed)
        ldv_json_append(&list, NULL);
    ldv_arena_free(&arena);
    return list;
}

bool ldv_write_page(const ldv_analysis *analysis, const ldv_style *style, ldv_sink *sink,
                    ldv_error *error)
{
    pager p = {analysis, style ? *style : (ldv_style){0}, NULL, sink, error, false};
    if (analysis->drawing->is_tree) {
        ldv_fail(error, LDV_ERROR_ARGUMENT, NULL, "a page has no flame view");
        return ldv_in_field(error, "view");
    }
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
    for (ldv_view view = 0; ok && ldv_view_get(view); view++)
        ok = ldv_view_get(view)->drawing->is_tree || put_tab(&p, &(tab){ldv_view_get(view), NULL});
    /* A trace's own bands are only its states, so it gets a tab for each of these. */
    static const ldv_grouping groupings[] = {LDV_BY_OWNER, LDV_BY_COST_CENTRE, LDV_BY_MODULE,
                                             LDV_BY_TYPE,  LDV_BY_DESCRIPTION, LDV_BY_HOLDER};
    for (size_t i = !ldv_is_observed(analysis);
         ok && ldv_is_trace(analysis) && i < LDV_COUNT(groupings); i++)
        ok = put_tab(&p, &(tab){ldv_view_get(LDV_VIEW_STACK), ldv_grouping_get(groupings[i])});
    ldv_sink_puts(sink, "]}</script>\n<script>\n");
    for (size_t i = 0; i < LDV_COUNT(scripts); i++)
        ldv_sink_puts(sink, (const char *)scripts[i]);
    ldv_sink_puts(sink, "</script>\n");
    ldv_html_end(sink);
    ok = ok && ldv_fonts_check(p.fonts, error);
    ldv_chart_free(chart);
    return ok && ldv_sink_check(sink, error);
}
