#include <ldvplot/report.h>

#include "base/error.h"
#include "base/text.h"
#include "page/html.h"
#include "present/captions.h"
#include "present/waste_words.h"
#include "report/findings.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

extern const unsigned char ldv_gallery_script[], ldv_gallery_style[];

/* From the best to the worst. */
typedef enum {
    SOUND,
    WARNED,
    UNFINISHED,
    DAMAGED,
    CORRUPT,
    FAILED,
    STATUS_COUNT
} entry_status;

static const struct {
    const char *word, *tally, *classes;
} statuses[STATUS_COUNT] = {
    [SOUND] = {"sound", NULL, "status"},
    [WARNED] = {"warning", "with warnings", "status doubtful"},
    [UNFINISHED] = {"unfinished", "unfinished", "status doubtful"},
    [DAMAGED] = {"damaged", "damaged", "status broken"},
    [CORRUPT] = {"corrupt", "corrupt", "status broken"},
    [FAILED] = {"failed", "could not be drawn", "status broken"},
};

typedef struct {
    ldv_sink name, row, figure; /* the name is raw, and the others are HTML */
    entry_status status;
    bool is_set, has_waste, has_runtime_count;
} entry;

struct ldv_gallery {
    ldv_theme theme;
    bool keeps_theme;
    ldv_sink title;
    size_t count;
    entry *entries;
    atomic_bool overrun; /* an entry past the end was set */
};

ldv_gallery *ldv_gallery_new(size_t entries, ldv_theme theme, ldv_error *error)
{
    ldv_gallery *gallery = malloc(sizeof *gallery);
    entry *list = calloc(entries > 0 ? entries : 1, sizeof *list);
    if (gallery && list) {
        *gallery = (ldv_gallery){.theme = theme <= LDV_THEME_PRINT ? theme : LDV_THEME_LIGHT,
                                 .count = entries,
                                 .entries = list};
        return gallery;
    }
    free(gallery);
    free(list);
    ldv_fail_memory(error);
    return NULL;
}

static void clear(entry *e)
{
    ldv_sink_release(&e->name);
    ldv_sink_release(&e->row);
    ldv_sink_release(&e->figure);
    *e = (entry){0};
}

void ldv_gallery_free(ldv_gallery *gallery)
{
    if (!gallery)
        return;
    for (size_t i = 0; i < gallery->count; i++)
        clear(&gallery->entries[i]);
    ldv_sink_release(&gallery->title);
    free(gallery->entries);
    free(gallery);
}

void ldv_gallery_set_style(ldv_gallery *gallery, const ldv_style *style)
{
    gallery->keeps_theme = style->keeps_theme;
    gallery->title.buffer.count = 0;
    ldv_sink_puts(&gallery->title, style->title ? style->title : "");
}

/* The first file that has the earliest of these endings, or NULL. The last ending is NULL. */
static const char *find_file(const char *const *files, size_t count, const char *const *endings)
{
    for (; *endings; endings++)
        for (size_t i = 0; i < count; i++)
            if (ldv_text_ends_with(files[i], *endings))
                return files[i];
    return NULL;
}

/* With no path, it is only the text. */
static void put_link(ldv_sink *sink, const char *path, const char *text)
{
    if (path) {
        ldv_sink_puts(sink, "<a");
        ldv_html_url(sink, "href", path);
        ldv_sink_puts(sink, ">");
    }
    ldv_sink_markup(sink, text);
    ldv_sink_puts(sink, path ? "</a> " : "");
}

static void put_fault(ldv_sink *sink, const ldv_error *fault)
{
    ldv_sink_puts(sink, "<p class=\"fault\">");
    if (fault->line || fault->offset)
        ldv_sink_printf(sink, "%s %s: ", fault->line ? "line" : "byte",
                        ldv_grouped((int64_t)(fault->line ? fault->line : fault->offset)).s);
    ldv_sink_markup(sink, fault->message);
    ldv_sink_puts(sink, ". ");
    ldv_sink_markup(sink, fault->hint);
    ldv_sink_puts(sink, "</p>\n");
}

/* Writes the cells of its name and status. NULL past the end. */
static entry *start_entry(ldv_gallery *gallery, size_t number, const char *name, const char *target,
                          entry_status status)
{
    if (number >= gallery->count) {
        gallery->overrun = true;
        return NULL;
    }
    entry *e = &gallery->entries[number];
    clear(e);
    e->is_set = true;
    e->status = status;
    ldv_sink_puts(&e->name, name);
    ldv_sink_printf(&e->row, "<tr id=\"row-%zu\">\n<th scope=\"row\">", number);
    put_link(&e->row, target, name);
    ldv_sink_printf(&e->row, "</th>\n<td class=\"text\" data-key=\"%d\">", (int)status);
    ldv_html_element(&e->row, "span", statuses[status].classes, statuses[status].word);
    ldv_sink_puts(&e->row, "</td>\n");
    return e;
}

static entry_status status_of(const ldv_profile *profile)
{
    return profile->violations.count > 0     ? CORRUPT
           : profile->damaged                ? DAMAGED
           : !profile->info.complete         ? UNFINISHED
           : profile->info.warning_count > 0 ? WARNED
                                             : SOUND;
}

/* `note` may be empty. */
static void put_size(ldv_sink *sink, int64_t size, const ldv_unit *unit, const char *note)
{
    ldv_sink_puts(sink, "<td data-key=\"");
    ldv_sink_integer(sink, size);
    ldv_sink_puts(sink, "\">");
    ldv_sink_markup(sink, ldv_quantity((double)size, unit).s);
    if (*note)
        ldv_html_element(sink, "small", NULL, note);
    ldv_sink_puts(sink, "</td>\n");
}

static void put_sizes(entry *e, const ldv_analysis *analysis, ldv_arena *arena)
{
    const ldv_waste *waste = ldv_analysis_get_waste(analysis);
    bool has_census = analysis->census.figures.censuses > 0;
    if (has_census)
        put_size(&e->row, analysis->census.figures.peak, &analysis->profile->value_unit, "");
    else
        put_size(&e->row, ldv_source_size(analysis->source, &analysis->shown),
                 &analysis->value_unit, analysis->source->name);
    if (!waste || !waste->trusted) {
        ldv_sink_puts(&e->row, waste ? "<td data-key=\"-1\"><small>not trusted</small></td>\n"
                                     : "<td data-key=\"-1\"></td>\n");
        return;
    }
    e->has_waste = waste->basis == LDV_BASIS_OBSERVED;
    e->has_runtime_count = !e->has_waste;
    put_size(
        &e->row, waste->peak, &analysis->profile->value_unit,
        ldv_arena_printf(arena, e->has_waste ? "%s" : "up to %s *", ldv_waste_share(analysis).s));
}

/* Why the profile is not sound, and then its first finding. */
static void put_remarks(ldv_sink *sink, const ldv_analysis *analysis)
{
    const ldv_profile_info *info = &analysis->profile->info;
    const ldv_finding *finding = ldv_analysis_get_finding(analysis, 0);
    ldv_error fault;
    ldv_sink_puts(sink, "<td class=\"text remarks\">");
    if (!ldv_profile_is_sound(analysis->profile, &fault))
        put_fault(sink, &fault);
    if (finding) {
        ldv_sink_puts(sink, "<p class=\"claimed\" title=\"");
        ldv_sink_markup(sink, finding->text);
        ldv_sink_puts(sink, "\">");
        ldv_html_element(sink, "span", "code", finding->code);
        ldv_sink_markup(sink, finding->text);
        ldv_sink_puts(sink, "</p>\n");
    } else if (ldv_no_findings_words(analysis)) {
        ldv_html_element(sink, "p", "quiet", "no findings");
    }
    for (size_t i = 0; i < info->warning_count; i++)
        ldv_html_element(sink, "p", "quiet", info->warnings[i].message);
    ldv_sink_puts(sink, "</td>\n");
}

static void put_figure(entry *e, size_t number, const char *picture, const char *target,
                       const char *lead)
{
    ldv_sink *sink = &e->figure;
    ldv_sink_printf(sink, "<figure id=\"chart-%zu\">\n<figcaption>", number);
    put_link(sink, target, ldv_sink_data(&e->name, NULL));
    if (e->status != SOUND)
        ldv_html_element(sink, "span", statuses[e->status].classes, statuses[e->status].word);
    ldv_sink_printf(sink, "<a class=\"jump\" href=\"#row-%zu\">↑ table</a></figcaption>\n<a",
                    number);
    ldv_html_url(sink, "href", target);
    ldv_sink_puts(sink, "><img loading=\"lazy\"");
    ldv_html_url(sink, "src", picture);
    ldv_sink_puts(sink, " alt=\"");
    ldv_sink_markup(sink, lead);
    ldv_sink_puts(sink, "\"></a>\n</figure>\n");
}

void ldv_gallery_set(ldv_gallery *gallery, size_t number, const ldv_analysis *analysis,
                     const char *const *files, size_t file_count)
{
    static const char *const pictures[] = {".svg", ".png", NULL}, *const targets[] = {
                                                                      ".html", ".svg", ".png", "",
                                                                      NULL};
    const char *picture = find_file(files, file_count, pictures),
               *target = find_file(files, file_count, targets);
    entry *e = start_entry(gallery, number, analysis->profile->info.file, target,
                           status_of(analysis->profile));
    if (!e)
        return;
    ldv_arena arena = {0};
    put_sizes(e, analysis, &arena);
    put_remarks(&e->row, analysis);
    ldv_sink_puts(&e->row, "<td class=\"files\">");
    for (size_t i = 0; i < file_count; i++) {
        const char *dot = strrchr(files[i], '.');
        put_link(&e->row, files[i], dot ? dot + 1 : files[i]);
    }
    if (picture) {
        put_figure(e, number, picture, target, ldv_caption_lead(analysis, &arena));
        ldv_sink_printf(&e->row, "<a class=\"jump\" href=\"#chart-%zu\">↓ chart</a> ", number);
    }
    ldv_sink_puts(&e->row, "</td>\n</tr>\n");
    if (arena.failed)
        e->row.failure = ENOMEM;
    ldv_arena_free(&arena);
}

void ldv_gallery_set_failure(ldv_gallery *gallery, size_t number, const char *name,
                             const ldv_error *failure)
{
    entry *e = start_entry(gallery, number, name, NULL, FAILED);
    if (!e)
        return;
    ldv_sink_puts(
        &e->row, "<td data-key=\"-1\"></td><td data-key=\"-1\"></td>\n<td class=\"text remarks\">");
    put_fault(&e->row, failure);
    ldv_sink_puts(&e->row, "</td>\n<td class=\"files\"></td>\n</tr>\n");
}

static void put_tally(ldv_sink *sink, const entry *const *entries, size_t count)
{
    size_t counts[STATUS_COUNT] = {0};
    for (size_t i = 0; i < count; i++)
        counts[entries[i]->status]++;
    ldv_sink_printf(sink, "<p class=\"quiet\" id=\"tally\">%zu profile%s", count,
                    count == 1 ? "" : "s");
    for (entry_status status = FAILED; status > SOUND; status--)
        if (counts[status] > 0)
            ldv_sink_printf(sink, " · %zu %s", counts[status], statuses[status].tally);
    ldv_sink_puts(sink, "</p>\n");
}

static void put_table(ldv_sink *sink, const entry *const *entries, size_t count)
{
    bool has_waste = false, has_runtime_count = false;
    for (size_t i = 0; i < count; i++) {
        has_waste |= entries[i]->has_waste;
        has_runtime_count |= entries[i]->has_runtime_count;
    }
    ldv_sink_printf(
        sink,
        "<table id=\"profiles\">\n<thead><tr>\n<th scope=\"col\" class=\"text\" "
        "data-sort=\"name\">profile</th>\n"
        "<th scope=\"col\" class=\"text\" data-sort=\"status\">status</th>\n<th scope=\"col\" "
        "data-sort=\"peak\">peak</th>\n"
        "<th scope=\"col\" data-sort=\"unused\">%s</th>\n<th scope=\"col\" class=\"text\" "
        "data-sort=\"finding\">first finding</th>\n"
        "<th scope=\"col\" class=\"files\">files</th>\n</tr></thead>\n<tbody>\n",
        ldv_waste_noun(has_waste && !has_runtime_count ? LDV_BASIS_OBSERVED : LDV_BASIS_RUNTIME));
    for (size_t i = 0; i < count; i++)
        ldv_sink_puts(sink, ldv_sink_data(&entries[i]->row, NULL));
    ldv_sink_puts(sink, "</tbody>\n</table>\n");
    if (has_waste || has_runtime_count)
        ldv_sink_printf(sink,
                        "<p class=\"quiet\">A biography's drag and void are given at their peak, "
                        "and as a share of heap-time.%s</p>\n",
                        has_runtime_count ? " * " LDV_READS_UNSEEN "." : "");
}

static int by_name(const void *left, const void *right)
{
    const entry *a = *(const entry *const *)left, *b = *(const entry *const *)right;
    int order = ldv_text_compare(ldv_sink_data(&a->name, NULL), ldv_sink_data(&b->name, NULL));
    return order ? order : (a > b) - (a < b);
}

bool ldv_gallery_write(const ldv_gallery *gallery, ldv_sink *sink, ldv_error *error)
{
    if (gallery->overrun)
        return ldv_fail(error, LDV_ERROR_ARGUMENT, NULL,
                        "an entry past the end of the gallery was set");
    for (const entry *e = gallery->entries; e < gallery->entries + gallery->count; e++)
        if (!ldv_sink_check(&e->name, error) || !ldv_sink_check(&e->row, error) ||
            !ldv_sink_check(&e->figure, error))
            return false;
    if (!ldv_sink_check(&gallery->title, error))
        return false;
    const entry **entries = calloc(gallery->count + 1, sizeof(const entry *));
    if (!entries)
        return ldv_fail_memory(error);
    size_t count = 0;
    for (size_t i = 0; i < gallery->count; i++)
        if (gallery->entries[i].is_set)
            entries[count++] = &gallery->entries[i];
    qsort(entries, count, sizeof(const entry *), by_name);

    const char *title =
        gallery->title.buffer.count > 0 ? ldv_sink_data(&gallery->title, NULL) : "Heap profiles";
    ldv_html_begin(sink, title, ldv_html_themes(gallery->theme, gallery->keeps_theme),
                   (const char *)ldv_gallery_style);
    ldv_sink_puts(sink, "<main>\n<header class=\"bar\">\n<div>\n");
    ldv_html_element(sink, "h1", NULL, title);
    put_tally(sink, entries, count);
    ldv_sink_puts(sink, "</div>\n<input id=\"search\" type=\"search\" placeholder=\"Search\" "
                        "aria-label=\"Search the profiles\">\n</header>\n");
    put_table(sink, entries, count);
    ldv_sink_puts(sink,
                  "<p id=\"found\" class=\"quiet\" role=\"status\"></p>\n<div id=\"charts\">\n");
    for (size_t i = 0; i < count; i++)
        ldv_sink_puts(sink, ldv_sink_data(&entries[i]->figure, NULL));
    ldv_sink_puts(sink, "</div>\n</main>\n");
    ldv_html_end(sink, (const char *)ldv_gallery_script);
    free(entries);
    return ldv_sink_check(sink, error);
}
