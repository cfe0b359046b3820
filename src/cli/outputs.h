/* Choosing where output goes and in what format, and writing it safely. */
#ifndef LDV_CLI_OUTPUTS_H
#define LDV_CLI_OUTPUTS_H

#include "cli/inputs.h"

typedef struct {
    const char *path; /* "-" is standard output */
    ldv_format format;
} destination;

/* Sets of formats, a bit for each. */
enum {
    PICTURES = (1 << LDV_FORMAT_HTML) - 1,
    CHARTS = PICTURES | 1 << LDV_FORMAT_HTML,
    DOCUMENTS = 1 << LDV_FORMAT_TEXT | 1 << LDV_FORMAT_MARKDOWN | 1 << LDV_FORMAT_JSON,
    TABLES = 1 << LDV_FORMAT_TEXT | 1 << LDV_FORMAT_CSV | 1 << LDV_FORMAT_JSON,
};

/* These print a usage error and return false. */
bool check_format(ldv_format format, unsigned allowed);
bool choose_destination(const settings *s, unsigned allowed, ldv_format usual, destination *to);
bool check_destination(const settings *s, const destination *to, const input_list *inputs);

/* True if both exist and are one regular file. "-" is standard input. */
bool is_same_file(const char *input_path, const char *output_path);

/* NULL on failure. */
ldv_sink *open_output(const char *path, ldv_error *error);

/* Commits the sink if `written`, and frees it. Either may have failed already. */
bool close_output(ldv_sink *sink, bool written, ldv_error *error);

/* A picture, or the page. *chart is laid out on first use, and is the caller's to free.
 * *failed_path is the file that an error is about: the profile, or the output. */
bool write_chart(const run *r, const ldv_style *style, ldv_chart **chart, const destination *to,
                 const char **failed_path, ldv_error *error);

/* Makes the folders on the way to a file. */
bool make_parents(const char *path, ldv_error *error);

#endif
