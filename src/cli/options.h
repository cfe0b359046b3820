/* The options: one table drives parsing and the help. */
#ifndef LDV_CLI_OPTIONS_H
#define LDV_CLI_OPTIONS_H

#include "cli/settings.h"

#include <stdio.h>

typedef enum {
    OPTION_OUTPUT,
    OPTION_FORMAT,
    OPTION_OUT_DIR,
    OPTION_SHARED_SCALE,
    OPTION_JOBS,
    OPTION_VIEW,
    OPTION_BY,
    OPTION_ONLY,
    OPTION_BANDS,
    OPTION_SORT,
    OPTION_REVERSE,
    OPTION_INCLUDE,
    OPTION_EXCLUDE,
    OPTION_FROM,
    OPTION_TO,
    OPTION_SIZE,
    OPTION_SCALE,
    OPTION_THEME,
    OPTION_TITLE,
    OPTION_Y_MAX,
    OPTION_NO_MARKERS,
    OPTION_MAX_PEAK,
    OPTION_MAX_WASTE,
    OPTION_MAX_VOID,
    OPTION_MAX_DRAG,
    OPTION_MAX_BAND,
    OPTION_BASELINE,
    OPTION_MAX_GROWTH,
    OPTION_LENIENT,
    OPTION_QUIET,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT,
} option_id;

typedef struct {
    const char *name;
    char letter;
    unsigned commands; /* a bit for each that takes it */
    const char *value; /* what the help calls it, or its choices; NULL if there is none */
    const char *help;
    const char *heading; /* of the part of the help that it starts */
} option_spec;

extern const option_spec options[OPTION_COUNT];

void print_help(FILE *to);

/* Prints any usage error. The arrays of `s` must be freed in any case. */
status parse_arguments(int count, char **arguments, settings *s);
void free_settings(settings *s);

/* Stores an option's value, or prints a usage error and returns false. */
bool set_option(settings *s, option_id id, char *value);

#endif
