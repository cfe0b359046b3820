/* Where output goes, and writing it safely. */
#ifndef LDV_CLI_OUTPUTS_H
#define LDV_CLI_OUTPUTS_H

#include "cli/inputs.h"

typedef struct {
    const char *path; /* "-" is standard output */
    ldv_format format;
} destination;

/* What -o and --format ask for. */
destination asked_destination(const settings *s);

/* Prints a usage error and returns false if the output must not go there. `inputs` may be NULL. */
bool check_destination(const settings *s, const destination *to, const input_list *inputs);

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
