/* The output formats: their words, the commands that write them, and which one is asked for. */
#ifndef LDV_CLI_FORMATS_H
#define LDV_CLI_FORMATS_H

#include "cli/words.h"

extern const choice format_choices[];

const char *format_word(ldv_format format);
bool is_picture(ldv_format format);

/* Leaves at least one format in `s`: from --format, from the output's extension, or the usual one.
 * Prints any usage error. */
status settle_formats(settings *s);

#endif
