/* Finding profiles, and reading them. */
#ifndef LDV_CLI_INPUTS_H
#define LDV_CLI_INPUTS_H

#include "cli/settings.h"

typedef struct {
    char *path;
    size_t relative; /* where the part of the path under the folder that was named starts */
    ldv_error fault; /* of a folder that could not be searched, or that holds no profile */
} input;

typedef struct {
    input *items;
    size_t count, capacity;
} input_list;

/* The operands, with each folder replaced by the profiles in it, in order of name. Those that
 * only a link to a folder leads to come last. */
input_list find_inputs(const settings *s);
void free_inputs(input_list *inputs);

typedef struct {
    ldv_profile *profile;
    ldv_analysis *analysis;
} run;

/* Reads and analyses a profile; "-" is standard input. The run must be freed in any case. */
bool load_run(run *r, const settings *s, const char *path, ldv_error *error);
bool load_input(run *r, const settings *s, const input *in, ldv_error *error);

/* Reads the file of --baseline. */
ldv_baseline *load_baseline(const settings *s, ldv_error *error);

/* After load_run() has failed: reads the file as a JSON summary. The error changes only if it is
 * JSON. */
bool load_summary(ldv_baseline **saved, const run *failed, const char *path, ldv_error *error);

void free_run(run *r);

#endif
