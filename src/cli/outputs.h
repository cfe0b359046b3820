/* Where output goes, and writing it safely. */
#ifndef LDV_CLI_OUTPUTS_H
#define LDV_CLI_OUTPUTS_H

#include "cli/inputs.h"

typedef struct {
    const char *path; /* "-" is standard output */
    ldv_format format;
    ldv_page_options page;
} destination;

/* What -o and --format ask for. */
destination asked_destination(const settings *s);

/* Prints a usage error and returns false if the output must not go there. `inputs` may be NULL. */
bool check_destination(const settings *s, const destination *to, const input_list *inputs);

/* NULL on failure, or if a profile would be overwritten. */
ldv_sink *open_output(const char *path, ldv_error *error);

/* Commits the sink if `written`, and frees it. Either may have failed already. */
bool close_output(ldv_sink *sink, bool written, ldv_error *error);

/* Outputs that replace earlier files together or not at all. A zeroed struct is empty. */
typedef struct {
    ldv_sink *sinks[MOST_FORMATS];
    const char *paths[MOST_FORMATS];
    size_t count;
    const char *failed_path; /* the file that an error is about */
} output_set;

/* As open_output() and close_output(). The path is borrowed. */
ldv_sink *add_output(output_set *set, const char *path, ldv_error *error);
bool close_outputs(output_set *set, bool written, ldv_error *error);

/* Adds a picture, or the page. *chart is laid out on first use, and is the caller's to free. */
bool add_chart(output_set *set, const run *r, const ldv_style *style, ldv_chart **chart,
               const destination *to, ldv_error *error);

/* Writes one picture or page. On failure, *failed_path is the file that the error is about. */
bool write_chart(const run *r, const ldv_style *style, const destination *to,
                 const char **failed_path, ldv_error *error);

/* Makes the folders on the way to a file. */
bool make_parents(const char *path, ldv_error *error);

#endif
