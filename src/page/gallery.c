#include <ldvplot/report.h>

#include "base/error.h"
#include "base/text.h"
#include "page/html.h"
#include "present/captions.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    ldv_sink html;
    bool failed, corrupt;
} card;

struct ldv_gallery {
    ldv_theme theme;
    size_t count;
    card *cards;
    atomic_bool overrun; /* an entry past the end was set */
};

ldv_gallery *ldv_gallery_new(size_t entries, ldv_theme theme, ldv_error *error)
{
    ldv_gallery *gallery = malloc(sizeof *gallery);
    card *cards = calloc(entries > 0 ? entries : 1, sizeof *cards);
    if (gallery && cards) {
        *gallery = (ldv_gallery){theme <= LDV_THEME_PRINT ? theme : LDV_THEME_LIGHT, entries, cards,
                                 false};
        return gallery;
    }
    free(gallery);
    free(cards);
    ldv_fail_memory(error);
    return NULL;
}

void ldv_gallery_free(ldv_gallery *gallery)
{
    if (!gallery)
        return;
    for (size_t i = 0; i < gallery->count; i++)
        ldv_sink_release(&gallery->cards[i].html);
    free(gallery->cards);
    free(gallery);
}

/* A colon is escaped too, or a file's name could pass for a scheme such as javascript:. */
static void put_url(ldv_sink *sink, const char *attribute, const char *path)
{
    ldv_sink_printf(sink, " %s=\"", attribute);
    for (; *path; path++) {
        char lower = (char)(*path | 0x20);
        if ((lower >= 'a' && lower <= 'z') || strchr("0123456789-._/", *path))
            ldv_sink_write(sink, path, 1);
        else
            ldv_sink_printf(sink, "%%%02X", (unsigned char)*path);
    }
    ldv_sink_puts(sink, "\"");
}

static const char *find_file(const char *const *files, size_t count, const char *extension)
{
    for (size_t i = 0; i < count; i++)
        if (ldv_text_ends_with(files[i], extension))
            return files[i];
    return NULL;
}

static void put_picture(ldv_sink *sink, const char *const *files, size_t count,
                        const char *headline)
{
    const char *picture = find_file(files, count, ".svg"), *page = find_file(files, count, ".html");
    if (!picture && !(picture = find_file(files, count, ".png")))
        return;
    ldv_sink_puts(sink, "<a");
    put_url(sink, "href", page ? page : picture);
    ldv_sink_puts(sink, "><img loading=\"lazy\"");
    put_url(sink, "src", picture);
    ldv_sink_puts(sink, " alt=\"");
    ldv_sink_markup(sink, headline);
    ldv_sink_puts(sink, "\"></a>\n");
}

static void put_fault(ldv_sink *sink, const ldv_error *fault)
{
    ldv_sink_puts(sink, "<p class=\"alarm\">");
    if (fault->line || fault->offset)
        ldv_sink_printf(sink, "%s %s: ", fault->line ? "line" : "byte",
                        ldv_grouped((int64_t)(fault->line ? fault->line : fault->offset)).s);
    ldv_sink_markup(sink, fault->message);
    ldv_sink_puts(sink, ". ");
    ldv_sink_markup(sink, fault->hint);
    ldv_sink_puts(sink, "</p>\n");
}

/* NULL past the end. */
static card *start_card(ldv_gallery *gallery, size_t entry, const char *name)
{
    if (entry >= gallery->count) {
        gallery->overrun = true;
        return NULL;
    }
    card *c = &gallery->cards[entry];
    ldv_sink_release(&c->html);
    *c = (card){0};
    ldv_html_element(&c->html, "h2", "name", name);
    return c;
}

void ldv_gallery_set(ldv_gallery *gallery, size_t entry, const ldv_analysis *analysis,
                     const char *const *files, size_t file_count)
{
    const ldv_profile_info *info = &analysis->profile->info;
    card *c = start_card(gallery, entry, info->file);
    if (!c)
        return;
    ldv_sink *sink = &c->html;
    ldv_arena arena = {0};
    const char *headline = ldv_caption_lead(analysis, &arena);
    ldv_html_element(sink, "p", "finding", headline);
    ldv_html_element(sink, "p", "quiet", ldv_caption_subtitle(analysis, &arena));
    ldv_error fault;
    c->corrupt = !ldv_profile_is_sound(analysis->profile, &fault);
    if (c->corrupt)
        put_fault(sink, &fault);
    for (size_t i = 0; i < info->warning_count; i++)
        ldv_html_element(sink, "p", "note", info->warnings[i].message);
    put_picture(sink, files, file_count, headline);
    ldv_sink_puts(sink, "<p class=\"files\">");
    for (size_t i = 0; i < file_count; i++) {
        const char *dot = strrchr(files[i], '.');
        ldv_sink_puts(sink, "<a");
        put_url(sink, "href", files[i]);
        ldv_sink_puts(sink, ">");
        ldv_sink_markup(sink, dot ? dot + 1 : files[i]);
        ldv_sink_puts(sink, "</a> ");
    }
    ldv_sink_puts(sink, "</p>\n");
    if (arena.failed)
        sink->failure = ENOMEM;
    ldv_arena_free(&arena);
}

void ldv_gallery_set_failure(ldv_gallery *gallery, size_t entry, const char *name,
                             const ldv_error *failure)
{
    card *c = start_card(gallery, entry, name);
    if (!c)
        return;
    c->failed = true;
    put_fault(&c->html, failure);
}

/* Those that failed come first, in a list of their own, where they cannot be missed. */
static void put_cards(const ldv_gallery *gallery, bool failed, ldv_sink *sink)
{
    ldv_sink_printf(sink, "<div class=\"%s\">\n", failed ? "failures" : "gallery");
    for (const card *c = gallery->cards; c < gallery->cards + gallery->count; c++)
        if (c->failed == failed && c->html.buffer.count > 0)
            ldv_sink_printf(sink, "<article>\n%s</article>\n", ldv_sink_data(&c->html, NULL));
    ldv_sink_puts(sink, "</div>\n");
}

bool ldv_gallery_write(const ldv_gallery *gallery, ldv_sink *sink, ldv_error *error)
{
    if (gallery->overrun)
        return ldv_fail(error, LDV_ERROR_ARGUMENT, NULL,
                        "an entry past the end of the gallery was set");
    size_t failed = 0, corrupt = 0;
    for (size_t i = 0; i < gallery->count; i++) {
        if (!ldv_sink_check(&gallery->cards[i].html, error))
            return false;
        failed += gallery->cards[i].failed;
        corrupt += gallery->cards[i].corrupt;
    }
    ldv_html_begin(sink, "Heap profiles", gallery->theme, false);
    ldv_sink_printf(sink,
                    "<main class=\"wide\">\n<h1>Heap profiles</h1>\n<p class=\"quiet\">%zu drawn",
                    gallery->count - failed);
    if (corrupt > 0)
        ldv_sink_printf(sink, ", %zu of them corrupt", corrupt);
    if (failed > 0)
        ldv_sink_printf(sink, " · %zu could not be drawn", failed);
    ldv_sink_puts(sink, "</p>\n");
    put_cards(gallery, true, sink);
    put_cards(gallery, false, sink);
    ldv_sink_puts(sink, "</main>\n");
    ldv_html_end(sink);
    return ldv_sink_check(sink, error);
}
