#include "report/document.h"

#include "analysis/wording.h"
#include "base/abridge.h"
#include "base/error.h"
#include "present/short_names.h"

#include <stdlib.h>
#include <string.h>

/* What could start markup, a link or a mention in the middle of a line. */
#define PROSE_MARKUP "\\`*~[]<&|$@/"

enum {
    LINE = 92,      /* columns of wrapped text */
    TEXT_NAME = 56, /* bytes of a name in a table */
    MARKDOWN_NAME = 120,
    TITLE = 240
};

static void start_block(ldv_document *document)
{
    if (document->started)
        ldv_sink_puts(document->sink, "\n");
    document->started = true;
}

/* An entity is the one escape that means the same in a paragraph, a table and a <code> element. */
static void put_escaped(ldv_sink *sink, const char *text, size_t length, const char *special)
{
    for (size_t i = 0; i < length; i++) {
        if (strchr(special, text[i]))
            ldv_sink_printf(sink, "&#%d;", text[i]);
        else
            ldv_sink_write(sink, &text[i], 1);
    }
}

/* As code, a name cannot become a link, an emoji or a mention. */
static void put_code(ldv_sink *sink, const char *text, size_t length)
{
    if (length == 0)
        return;
    bool simple = strcspn(text, "`|<") >= length;
    ldv_sink_puts(sink, simple ? "`" : "<code>");
    if (simple)
        ldv_sink_write(sink, text, length);
    else
        put_escaped(sink, text, length, PROSE_MARKUP "_>#:.");
    ldv_sink_puts(sink, simple ? "`" : "</code>");
}

/* A quotation ends at the last closing mark before the next opening one, since a name may hold such
 * marks itself. */
static void put_text(ldv_sink *sink, const char *text)
{
    static const char open[] = "“", close[] = "”";
    for (const char *first, *last; (first = strstr(text, open)) && (last = strstr(first, close));) {
        const char *next = strstr(last, open);
        for (const char *at = last; (at = strstr(at + 1, close)) && (!next || at < next);)
            last = at;
        put_escaped(sink, text, (size_t)(first - text), PROSE_MARKUP);
        put_code(sink, first + strlen(open), (size_t)(last - first) - strlen(open));
        text = last + strlen(close);
    }
    put_escaped(sink, text, strlen(text), PROSE_MARKUP);
}

static void put_wrapped(ldv_sink *sink, const char *text)
{
    while (strlen(text) > LINE) {
        size_t end = LINE;
        while (end > 0 && text[end] != ' ')
            end--;
        if (end == 0)
            break;
        ldv_sink_printf(sink, "%.*s\n", (int)end, text);
        text += end + 1;
    }
    ldv_sink_printf(sink, "%s\n", text);
}

void ldv_document_heading(ldv_document *document, const char *name, const char *detail)
{
    ldv_sink *sink = document->sink;
    name = ldv_excerpt(&document->arena, name, TITLE);
    detail = ldv_excerpt(&document->arena, detail, TITLE);
    start_block(document);
    if (!document->markdown) {
        ldv_sink_printf(sink, "%s%s%s\n", name, *detail ? ": " : "", detail);
        return;
    }
    ldv_sink_puts(sink, "### ");
    put_code(sink, name, strlen(name));
    ldv_sink_puts(sink, *detail ? "\n\n" : "");
    put_code(sink, detail, strlen(detail));
    ldv_sink_puts(sink, "\n");
}

void ldv_document_text(ldv_document *document, const char *text, bool strong)
{
    start_block(document);
    if (!document->markdown) {
        put_wrapped(document->sink, text);
        return;
    }
    ldv_sink_puts(document->sink, strong ? "**" : "");
    put_text(document->sink, text);
    ldv_sink_puts(document->sink, strong ? "**\n" : "\n");
}

void ldv_document_prose(ldv_document *document, const char *text)
{
    start_block(document);
    if (document->markdown)
        ldv_sink_printf(document->sink, "%s\n", text);
    else
        put_wrapped(document->sink, text);
}

void ldv_document_commands(ldv_document *document, const char *lines)
{
    start_block(document);
    if (document->markdown) {
        ldv_sink_printf(document->sink, "```sh\n%s\n```\n", lines);
        return;
    }
    while (*lines) {
        size_t length = strcspn(lines, "\n");
        ldv_sink_printf(document->sink, "    %.*s\n", (int)length, lines);
        lines += length + (lines[length] != '\0');
    }
}

void ldv_document_table(ldv_document *document, const char *layout)
{
    document->layout = layout;
    document->cells.count = document->bands.count = 0;
}

void ldv_document_cell(ldv_document *document, const char *text)
{
    if (document->layout[document->cells.count % strlen(document->layout)] == 'c')
        text = ldv_text_printable(&document->arena, text);
    if (!LDV_PUSH(document->cells, ldv_arena_string(&document->arena, text)))
        document->arena.failed = true;
}

void ldv_document_cells(ldv_document *document, const char *const *texts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ldv_document_cell(document, texts[i]);
}

void ldv_document_band(ldv_document *document, const char *name, const ldv_label *label,
                       ldv_kind kind)
{
    ldv_document_cell(document, name);
    document->arena.failed |= !LDV_PUSH(document->bands, label);
    document->kind = kind;
}

static void put_markdown_table(const ldv_document *document, size_t columns)
{
    ldv_sink *sink = document->sink;
    for (size_t i = 0; i < document->cells.count; i++) {
        const char *cell = document->cells.items[i];
        ldv_sink_puts(sink, "| ");
        if (i >= columns && document->layout[i % columns] == 'c')
            put_code(sink, cell, strlen(cell));
        else
            put_text(sink, cell);
        ldv_sink_puts(sink, (i + 1) % columns ? " " : " |\n");
        for (size_t column = 0; i + 1 == columns && column <= columns; column++)
            ldv_sink_puts(sink, column == columns                 ? "|\n"
                                : document->layout[column] == 'r' ? "|--:"
                                                                  : "|---");
    }
}

static void put_text_table(const ldv_document *document, size_t columns)
{
    size_t widths[LDV_MAX_COLUMNS] = {0}, owed = 0;
    for (size_t i = 0; i < document->cells.count; i++) {
        size_t width = ldv_text_columns(document->cells.items[i]);
        widths[i % columns] = LDV_MAX(widths[i % columns], width);
    }
    /* Blanks are put off until something follows them, so that no line ends in one. */
    for (size_t i = 0; i < document->cells.count; i++) {
        const char *cell = document->cells.items[i];
        size_t slack = widths[i % columns] - ldv_text_columns(cell);
        bool right = document->layout[i % columns] == 'r';
        owed += 2 + (right ? slack : 0);
        if (*cell) {
            ldv_sink_repeat(document->sink, ' ', owed);
            ldv_sink_puts(document->sink, cell);
            owed = 0;
        }
        owed += right ? 0 : slack;
        if ((i + 1) % columns == 0) {
            ldv_sink_puts(document->sink, "\n");
            owed = 0;
        }
    }
}

static void shorten_names(ldv_document *document, size_t column, size_t columns)
{
    const char **cells = document->cells.items + column;
    size_t rows = document->cells.count / columns;
    const char **names = ldv_arena_array(&document->arena, rows, sizeof *names);
    if (!names)
        return;
    for (size_t row = 0; row < rows; row++)
        names[row] = cells[row * columns];
    size_t bytes = document->markdown ? MARKDOWN_NAME : TEXT_NAME;
    if (column == 0 && document->bands.count + 1 == rows)
        ldv_shorten_names(names + 1, document->bands.items, rows - 1, document->kind, bytes,
                          &document->arena);
    ldv_abridge_all(&document->arena, names, rows, bytes);
    for (size_t row = 0; row < rows; row++)
        cells[row * columns] = names[row];
}

void ldv_document_end_table(ldv_document *document)
{
    size_t columns = strlen(document->layout);
    if (columns == 0 || document->cells.count <= columns)
        return;
    for (size_t column = 0; column < columns; column++)
        if (document->layout[column] == 'c')
            shorten_names(document, column, columns);
    start_block(document);
    (document->markdown ? put_markdown_table : put_text_table)(document, columns);
}

bool ldv_document_finish(ldv_document *document, ldv_error *error)
{
    bool failed = document->arena.failed;
    free(document->cells.items);
    free(document->bands.items);
    ldv_arena_free(&document->arena);
    return failed ? ldv_fail_memory(error) : ldv_sink_check(document->sink, error);
}

bool ldv_fail_format(ldv_error *error, const char *formats)
{
    return ldv_fail(error, LDV_ERROR_ARGUMENT, NULL, "this report is written as %s", formats);
}
