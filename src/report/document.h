/* Headings, paragraphs and tables, set as plain text or as Markdown. */
#ifndef LDV_REPORT_DOCUMENT_H
#define LDV_REPORT_DOCUMENT_H

#include "base/number.h"
#include "base/sink.h"
#include "core/parts.h"

#include <ldvplot/profile.h>

enum {
    LDV_MAX_COLUMNS = 9
};

/* Set `sink` and `markdown`, and zero the rest. */
typedef struct {
    ldv_sink *sink;
    bool markdown;
    bool started;
    const char *layout;                 /* of the open table */
    LDV_ARRAY(const char *) cells;      /* its headings, and then row by row */
    LDV_ARRAY(const ldv_label *) bands; /* of its rows, if they are bands */
    ldv_kind kind;
    ldv_arena arena;
} ldv_document;

/* `name` and `detail` are raw text from outside. */
void ldv_document_heading(ldv_document *document, const char *name, const char *detail);

/* Printable text, in which nothing is markup. A part in “quotes” is set as code in Markdown. */
void ldv_document_text(ldv_document *document, const char *text, bool strong);

/* Our own words, in which `backticks` mark code. */
void ldv_document_prose(ldv_document *document, const char *text);

/* Lines for a shell. */
void ldv_document_commands(ldv_document *document, const char *lines);

/* `layout` has a letter for each column: l for text, r for a figure, c for a raw name. The first
 * cells are the headings. */
void ldv_document_table(ldv_document *document, const char *layout);
void ldv_document_cell(ldv_document *document, const char *text);
void ldv_document_cells(ldv_document *document, const char *const *texts, size_t count);
/* The first cell of a row, for every row or for none: a band's name, which is shortened by its
 * parts. `label` may be NULL. */
void ldv_document_band(ldv_document *document, const char *name, const ldv_label *label,
                       ldv_kind kind);
void ldv_document_end_table(ldv_document *document);

#define LDV_CELLS(document, ...)                                                                   \
    ldv_document_cells(document, (const char *const[]){__VA_ARGS__},                               \
                       LDV_COUNT(((const char *const[]){__VA_ARGS__})))

/* Frees the document. */
bool ldv_document_finish(ldv_document *document, ldv_error *error);

/* For a report that was asked for in a format that it lacks. */
bool ldv_fail_format(ldv_error *error, const char *formats);

#endif
