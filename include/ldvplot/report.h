/* Reports: text, Markdown, JSON, CSV and HTML. Each call leaves the sink to be committed, and fails
 * with LDV_ERROR_ARGUMENT for a format that it lacks. */
#ifndef LDVPLOT_REPORT_H
#define LDVPLOT_REPORT_H

#include <ldvplot/chart.h>
#include <ldvplot/check.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The figures of each analysis, and what to do next, as text, Markdown or JSON. */
LDV_API bool ldv_write_summary(const ldv_analysis *const *analyses, size_t count, ldv_format format,
                               ldv_sink *sink, ldv_error *error);

/* What changed between two runs, as text, Markdown or JSON. */
LDV_API bool ldv_write_diff(const ldv_diff *diff, ldv_format format, ldv_sink *sink,
                            ldv_error *error);

/* How each profile did against its budgets, as text, Markdown or JSON. */
LDV_API bool ldv_write_verdicts(const ldv_verdict *const *verdicts, size_t count, ldv_format format,
                                ldv_sink *sink, ldv_error *error);

/* The sentence that leads a chart and a summary, as printable text with no line end. */
LDV_API bool ldv_write_headline(const ldv_analysis *analysis, ldv_sink *sink, ldv_error *error);

/* The flame view as "root;child;leaf BYTES" lines. Fails with LDV_ERROR_ARGUMENT for any other
 * view. */
LDV_API bool ldv_write_folded(const ldv_analysis *analysis, ldv_sink *sink, ldv_error *error);

/* The same for two runs, with the bytes before and the bytes after on each line. */
LDV_API bool ldv_write_folded_diff(const ldv_diff *diff, ldv_sink *sink, ldv_error *error);

/* One row per census, as text, CSV or JSON. */
LDV_API bool ldv_write_table(const ldv_analysis *analysis, ldv_format format, ldv_sink *sink,
                             ldv_error *error);

/* One self-contained HTML page with every view that the profile supports. `style` may be NULL.
 * Fails with LDV_ERROR_LIMIT if it would be too large for a browser. */
LDV_API bool ldv_write_page(const ldv_analysis *analysis, const ldv_style *style, ldv_sink *sink,
                            ldv_error *error);

/* What a page knows of its surroundings. All zeros is the default. */
typedef struct {
    const char *gallery; /* if not NULL, the page links to this path, which is relative to it */
    double reload;       /* if not 0, the page loads itself again after so many seconds */
} ldv_page_options;

/* As ldv_write_page(). `options` may be NULL. */
LDV_API bool ldv_write_page_with(const ldv_analysis *analysis, const ldv_style *style,
                                 const ldv_page_options *options, ldv_sink *sink, ldv_error *error);

/* A page of two runs, side by side. Fails with LDV_ERROR_NO_DATA if the first is a summary. */
LDV_API bool ldv_write_diff_page(const ldv_diff *diff, const ldv_style *style, ldv_sink *sink,
                                 ldv_error *error);

/* Every HTML file that the library writes has this within its first 256 bytes. */
#define LDV_HTML_SIGNATURE "<meta name=\"generator\" content=\"ldvplot\">"

/* An HTML index of many charts. Different entries may be set from different threads at once. */
typedef struct ldv_gallery ldv_gallery;

/* An entry that is never set is left out. Fails only for lack of memory. */
LDV_API ldv_gallery *ldv_gallery_new(size_t entries, ldv_theme theme, ldv_error *error);

/* Takes the gallery's `title` and `keeps_theme` from a style. Nothing is borrowed. */
LDV_API void ldv_gallery_set_style(ldv_gallery *gallery, const ldv_style *style);

/* `files` are the entry's outputs, as paths relative to the gallery. Nothing is borrowed. */
LDV_API void ldv_gallery_set(ldv_gallery *gallery, size_t number, const ldv_analysis *analysis,
                             const char *const *files, size_t file_count);

/* Lists an input that could not be drawn, with the reason. Nothing is borrowed. */
LDV_API void ldv_gallery_set_failure(ldv_gallery *gallery, size_t number, const char *name,
                                     const ldv_error *failure);

/* Writes the page. Also reports any failure in setting an entry, such as one past the end. */
LDV_API bool ldv_gallery_write(const ldv_gallery *gallery, ldv_sink *sink, ldv_error *error);

/* No entry may be being set. */
LDV_API void ldv_gallery_free(ldv_gallery *gallery);

#ifdef __cplusplus
}
#endif

#endif
