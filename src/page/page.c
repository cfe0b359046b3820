/* The page of a run, or of two. */
#include <ldvplot/report.h>

#include "analysis/wording.h"
#include "base/error.h"
#include "base/limits.h"
#include "page/contents.h"
#include "page/prose.h"
#include "present/captions.h"
#include "present/content.h"
#include "present/paints.h"
#include "present/waste_words.h"

#include <math.h>

extern const unsigned char ldv_page_body[], ldv_page_script[];

enum {
    LONGEST_MARKER = 200 /* bytes */
};

static const char *view_of(const ldv_analysis *asked)
{
    return ldv_shows_heap(asked) && asked->source->reading != LDV_AREAS ? asked->drawing->name
                                                                        : asked->source->name;
}

static json_t *asked_json(const ldv_analysis *asked, const ldv_style *style)
{
    static const char *const sorts[] = {[LDV_SORT_AREA] = "area",
                                        [LDV_SORT_PEAK] = "peak",
                                        [LDV_SORT_GROWTH] = "growth",
                                        [LDV_SORT_STDDEV] = "stddev",
                                        [LDV_SORT_NAME] = "name"};
    const ldv_selection *selection = &asked->question.selection;
    const ldv_member members[] = {
        {"view", json_string(view_of(asked))},
        {"at", ldv_page_text(selection->at ? selection->at : "peak")},
        {"bands", json_real((double)selection->bands)},
        {"sort", json_string(sorts[selection->sort])},
        {"reverse", json_boolean(selection->reverse)},
        {"markers", json_boolean(!style->no_markers)},
        {"legend", json_boolean(!style->no_legend)},
        {"yMax", json_integer(style->y_max)},
        {"leastValue", json_real(style->at_least.value)},
        {"leastDuration", json_real(style->at_least.duration)},
        {"width", json_integer(style->width)},
        {"height", json_integer(style->height)},
    };
    return ldv_page_object(members, LDV_COUNT(members));
}

/* The sentence about void and drag, with {blanks} for the figures of a zoom. */
static json_t *sentences_json(const ldv_analysis *run, ldv_arena *arena)
{
    ldv_waste_figures plain = {.share = "{share}", .whole = "{whole}"}, partial = plain;
    partial.unobserved = "{unobserved}";
    ldv_waste_figures slight = partial;
    slight.is_next_to_nothing = true;
    return json_pack("{ss ss ss sf}", "plain", ldv_waste_words(run, &plain, arena), "partial",
                     ldv_waste_words(run, &partial, arena), "slight",
                     ldv_waste_words(run, &slight, arena), "much", LDV_MUCH_UNOBSERVED);
}

static json_t *biography_json(const ldv_analysis *run, ldv_arena *arena)
{
    return json_pack("{sb sb sb ss so}", "observed", ldv_is_observed(run), "trusted",
                     run->waste.trusted, "finished", run->profile->info.complete, "caveat",
                     ldv_waste_caveat(run), "sentences", sentences_json(run, arena));
}

static void put_run(ldv_page *page, const ldv_analysis *run, const char *other_file)
{
    ldv_arena *arena = &page->arena;
    json_t *object =
        json_pack("{ss}", "file", ldv_caption_file(run->profile->info.file, other_file, arena));
    if (ldv_is_biography(run))
        ldv_json_set(&object, "biography", biography_json(run, arena));
    ldv_sink_puts(page->sink, "{");
    ldv_page_put_members(page->sink, object);
    ldv_sink_puts(page->sink, ",\"markers\":[");
    bool is_timed = run->clock != LDV_CLOCK_ERA;
    for (size_t i = 0, count = 0; i < run->marker_count; i++) {
        const ldv_marker *marker = &run->markers[i];
        if (is_timed && (marker->time < run->interval.from || marker->time > run->interval.to))
            continue;
        ldv_sink_printf(page->sink, "%s[%s,", count++ > 0 ? "," : "",
                        ldv_trimmed(marker->time, 9).s);
        ldv_json_put(page->sink, json_string(ldv_excerpt(arena, marker->text, LONGEST_MARKER)), 0);
        ldv_sink_puts(page->sink, "]");
    }
    ldv_sink_puts(page->sink, "]}");
}

/* The five states, the pairs that they form, and the words for each set of them. */
static json_t *states_json(ldv_page *page, const ldv_analysis *runs, size_t count)
{
    json_t *words = json_array(), *nouns = json_array(), *pairs = json_array();
    ldv_basis basis = ldv_is_observed(runs) && ldv_is_observed(&runs[count - 1])
                          ? LDV_BASIS_OBSERVED
                          : LDV_BASIS_RUNTIME;
    for (ldv_state state = 0; state < LDV_STATE_COUNT; state++)
        ldv_json_append(&words, json_string(ldv_states[state].word));
    for (unsigned set = 0; set <= LDV_ALL_STATES; set++)
        ldv_json_append(&nouns, json_string(ldv_states_noun(set, basis, &page->arena)));
    for (const ldv_state_pair *pair = ldv_state_pairs; pair < ldv_state_pairs + LDV_PAIR_COUNT;
         pair++) {
        ldv_paint paints[LDV_MAX_PAGE_THEMES];
        for (size_t i = 0; i < page->themes.count; i++)
            paints[i] = ldv_paint_broken_pair(page->themes.list[i], pair);
        ldv_json_append(&pairs,
                        json_pack("{ss s[ii] so}", "name", pair->name, "states", (int)pair->waste,
                                  (int)pair->rest, "paint", ldv_page_paint(page, paints)));
    }
    return json_pack("{so so so}", "words", words, "nouns", nouns, "pairs", pairs);
}

/* Writes all but the datasets themselves. */
static void begin_data(ldv_page *page, const ldv_analysis *runs, size_t count,
                       const ldv_style *style, double reload)
{
    ldv_sink_puts(page->sink, "<script type=\"application/json\" id=\"profile\">{");
    ldv_page_put_members(page->sink,
                         json_pack("{so sf so so}", "asked", asked_json(runs, style), "reload",
                                   reload, "states", states_json(page, runs, count), "palette",
                                   ldv_page_palette(page)));
    ldv_sink_puts(page->sink, ",\n\"runs\":[");
    for (size_t i = 0; i < count; i++) {
        ldv_sink_puts(page->sink, i > 0 ? "," : "");
        put_run(page, &runs[i], count > 1 ? runs[!i].profile->info.file : "");
    }
    ldv_sink_puts(page->sink, "],\n\"datasets\":[");
}

/* Writes up to the datasets. `runs` are the sides of `diff`, if there is one. */
static bool begin_page(ldv_page *page, const ldv_analysis *runs, const ldv_diff *diff,
                       const ldv_style *style, const ldv_page_options *options, ldv_error *error)
{
    if (!ldv_can_draw(runs, diff, style, error))
        return false;
    if (!isfinite(options->reload) || options->reload < 0)
        return ldv_fail(error, LDV_ERROR_ARGUMENT, NULL,
                        "the time between reloads is out of range");
    page->themes = ldv_html_themes(style->theme, style->keeps_theme);
    ldv_page_put_prose(page, runs, diff, style->title, options->gallery);
    ldv_sink_puts(page->sink, (const char *)ldv_page_body);
    ldv_sink_puts(page->sink, "</main>\n");
    return true;
}

static bool end_page(ldv_page *page, ldv_error *error)
{
    ldv_sink_puts(page->sink, "]}</script>\n");
    ldv_html_end(page->sink, (const char *)ldv_page_script);
    bool failed = page->arena.failed;
    ldv_arena_free(&page->arena);
    if (!failed && page->bytes > LDV_MAX_PAGE_DATA)
        return ldv_fail(
            error, LDV_ERROR_LIMIT, "Make a page of a part of the run.",
            "the page would hold over %zu MiB of censuses, which is too much for a browser",
            LDV_MAX_PAGE_DATA >> 20);
    return failed ? ldv_fail_memory(error) : ldv_sink_check(page->sink, error);
}

bool ldv_write_page(const ldv_analysis *analysis, const ldv_style *style, ldv_sink *sink,
                    ldv_error *error)
{
    return ldv_write_page_with(analysis, style, NULL, sink, error);
}

bool ldv_write_page_with(const ldv_analysis *analysis, const ldv_style *style,
                         const ldv_page_options *options, ldv_sink *sink, ldv_error *error)
{
    ldv_page page = {.sink = sink};
    style = style ? style : &(ldv_style){0};
    options = options ? options : &(ldv_page_options){0};
    if (!begin_page(&page, analysis, NULL, style, options, error))
        return false;
    begin_data(&page, analysis, 1, style, options->reload);
    ldv_page_put_run(&page, analysis);
    return end_page(&page, error);
}

bool ldv_write_diff_page(const ldv_diff *diff, const ldv_style *style, ldv_sink *sink,
                         ldv_error *error)
{
    ldv_page page = {.sink = sink};
    style = style ? style : &(ldv_style){0};
    if (!begin_page(&page, diff->sides, diff, style, &(ldv_page_options){0}, error))
        return false;
    begin_data(&page, diff->sides, LDV_SIDES, style, 0);
    ldv_page_put_diff(&page, diff);
    return end_page(&page, error);
}
