#include "page/prose.h"

#include "analysis/next_steps.h"
#include "page/html.h"
#include "present/captions.h"
#include "report/findings.h"

#include <string.h>

extern const unsigned char ldv_page_style[];

/* Our own words, in which `backticks` mark code. */
static void put_paragraph(ldv_sink *sink, const char *text, ldv_arena *arena)
{
    ldv_sink_puts(sink, "<p>");
    for (bool is_code = false; *text; is_code = !is_code) {
        size_t length = strcspn(text, "`");
        ldv_sink_puts(sink, is_code ? "<code>" : "");
        ldv_sink_markup(sink, ldv_arena_copy(arena, text, length));
        ldv_sink_puts(sink, is_code ? "</code>" : "");
        text += length + (text[length] != '\0');
    }
    ldv_sink_puts(sink, "</p>\n");
}

static void put_commands(ldv_sink *sink, const char *lines, ldv_arena *arena)
{
    if (!*lines)
        return;
    ldv_sink_puts(sink, "<pre>");
    for (size_t length; *lines; lines += length + (lines[length] != '\0')) {
        length = strcspn(lines, "\n");
        ldv_sink_markup(sink, ldv_arena_copy(arena, lines, length));
        ldv_sink_puts(sink, "\n");
    }
    ldv_sink_puts(sink, "</pre>\n");
}

static void put_faults(ldv_sink *sink, const ldv_analysis *run, const char *prefix,
                       ldv_arena *arena)
{
    const ldv_profile *profile = run->profile;
    ldv_error fault;
    if (!ldv_profile_is_sound(profile, &fault))
        ldv_html_element(
            sink, "p", "alarm",
            ldv_arena_printf(arena, "%sCorrupt: %s. %s", prefix, fault.message, fault.hint));
    for (size_t i = 0; i < profile->info.warning_count; i++) {
        const ldv_warning *warning = &profile->info.warnings[i];
        ldv_html_element(sink, "p", strcmp(warning->code, "damaged") == 0 ? "alarm" : "note",
                         ldv_arena_printf(arena, "%sWarning: %s.", prefix, warning->message));
    }
    if (run->stuck_censuses > 0)
        ldv_html_element(
            sink, "p", "note",
            ldv_arena_printf(arena, "%s%s", prefix, ldv_caption_stuck_clock(run, arena)));
}

static void put_findings(ldv_sink *sink, const ldv_analysis *run, const char *heading,
                         ldv_arena *arena)
{
    const ldv_findings *findings = &run->findings;
    const char *none = ldv_no_findings_words(run);
    bool is_unprofiled = run->profile->heap.times.count == 0;
    if (findings->count == 0 && !none && !is_unprofiled)
        return;
    ldv_sink_puts(sink, "<section class=\"findings\">\n<h2>");
    ldv_sink_markup(sink, heading);
    ldv_sink_puts(sink,
                  "<span class=\"when-zoomed\"> (these do not follow the zoom)</span></h2>\n");
    if (none)
        put_paragraph(sink, none, arena);
    if (is_unprofiled) {
        put_paragraph(sink, LDV_NO_HEAP_PROFILE, arena);
        put_commands(sink, ldv_rerun(run, "-hT -l", arena), arena);
    }
    for (const ldv_finding *finding = findings->list; finding < findings->list + findings->count;
         finding++) {
        ldv_sink_puts(sink, "<details>\n<summary>");
        ldv_html_element(sink, "span", "code", finding->code);
        ldv_html_element(sink, "span", NULL, finding->text);
        ldv_sink_puts(sink, "</summary>\n");
        put_paragraph(sink, finding->advice, arena);
        put_commands(sink, finding->commands, arena);
        ldv_sink_puts(sink, "</details>\n");
    }
    ldv_sink_puts(sink, "</section>\n");
}

static const char *origin_of(const ldv_analysis *run, ldv_arena *arena)
{
    const char *origin = ldv_caption_origin(run->profile, arena);
    return ldv_arena_printf(
        arena, "%s%s%s%s%s", ldv_caption_file(run->profile->info.file, "", arena),
        *origin ? " · " : "", origin, *run->filter ? " · filtered by " : "", run->filter);
}

static void put_diff(ldv_sink *sink, const ldv_diff *diff, ldv_arena *arena)
{
    static const char *const names[] = {"Before", "After"};
    for (int side = 0; side < LDV_SIDES; side++)
        ldv_html_element(
            sink, "p", "quiet",
            ldv_arena_printf(arena, "%s: %s", names[side], origin_of(&diff->sides[side], arena)));
    ldv_sink_puts(sink, "</header>\n");
    for (size_t i = 0; i < diff->warning_count; i++)
        ldv_html_element(sink, "p", "note",
                         ldv_arena_printf(arena, "Note: %s.", diff->warnings[i].message));
    for (int side = 0; side < LDV_SIDES; side++)
        put_faults(sink, &diff->sides[side], ldv_arena_printf(arena, "%s: ", names[side]), arena);
    ldv_sink_puts(sink, "<div class=\"sides\">\n");
    put_findings(sink, &diff->sides[LDV_BEFORE], "Findings before", arena);
    put_findings(sink, &diff->sides[LDV_AFTER], "Findings after", arena);
    ldv_sink_puts(sink, "</div>\n");
}

void ldv_page_put_prose(ldv_page *page, const ldv_analysis *run, const ldv_diff *diff,
                        const char *title, const char *gallery)
{
    ldv_sink *sink = page->sink;
    ldv_arena *arena = &page->arena;
    title = title  ? title
            : diff ? ldv_caption_diff_title(diff, arena)
                   : ldv_caption_title(run, arena);
    ldv_html_begin(sink, title, page->themes, (const char *)ldv_page_style);
    ldv_sink_puts(sink, "<main>\n<header>\n");
    if (gallery) {
        ldv_sink_puts(sink, "<a id=\"gallery\"");
        ldv_html_url(sink, "href", gallery);
        ldv_sink_puts(sink, ">← All profiles</a>\n");
    }
    ldv_html_element(sink, "h1", NULL, title);
    if (diff) {
        put_diff(sink, diff, arena);
    } else {
        ldv_html_element(sink, "p", "quiet", origin_of(run, arena));
        ldv_sink_puts(sink, "</header>\n");
        put_faults(sink, run, "", arena);
        put_findings(sink, run, "Findings", arena);
    }
    ldv_sink_puts(sink, "<noscript>\n");
    ldv_html_element(sink, "p", "note",
                     ldv_arena_printf(arena, "%s. The charts need JavaScript.",
                                      diff ? ldv_caption_diff_headline(diff, arena)
                                           : ldv_caption_headline(run, arena)));
    ldv_sink_puts(sink, "</noscript>\n");
}
