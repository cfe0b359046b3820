/* What the command says on stderr. */
#ifndef LDV_CLI_MESSAGES_H
#define LDV_CLI_MESSAGES_H

#include "cli/settings.h"

#include <stdio.h>

/* Prints "ldvplot: FILE:LINE: error: ..." and the hint. Returns the status that it calls for. */
status say_error(FILE *to, const char *file, const ldv_error *error);

/* Prints a usage error. `hint` may be NULL. Returns STATUS_USAGE. */
status say_usage(const char *hint, const char *format, ...) LDV_PRINTF(2);

void say_warning(FILE *to, const char *file, const char *message);

/* Prints a profile's warnings and broken invariants, unless `to` is NULL. */
status say_faults(FILE *to, const settings *s, const ldv_profile *profile);

/* The same for the broken invariants alone. */
status say_violations(FILE *to, const settings *s, const ldv_profile *profile);

/* Warns if a view of counters stands in for a heap profile that the run did not ask for. */
void say_fallback(const settings *s, const char *file, const ldv_analysis *analysis);

/* Prints "ldvplot: FILE: waiting: ..." and the hint. */
void say_waiting(const char *file, const ldv_error *reason);

/* Describes a failure of the command's own. Returns false. */
bool fail(ldv_error *error, const char *hint, const char *format, ...) LDV_PRINTF(3);

/* Flushes what was printed on stdout, and reports any failure. */
status finish_printing(void);

/* One line at the foot of a terminal, which never reaches a log. NULL clears it. */
bool progress_is_visible(const settings *s);
void show_progress(const char *text);

#endif
