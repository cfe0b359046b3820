/* Removing half-written files when the command is interrupted, or has to end at once. */
#ifndef LDV_CLI_INTERRUPTS_H
#define LDV_CLI_INTERRUPTS_H

#include <ldvplot/base.h>

/* Call before any other thread starts. The command still ends by the signal that it was sent. */
void handle_interrupts(void);

/* As ldv_sink_new_file() and ldv_sink_free(). The first holds interrupts off while it runs, so it
 * is not for a pipe, whose opening may wait. The second takes any sink. */
ldv_sink *new_tracked_sink(const char *path, ldv_error *error);
void free_tracked_sink(ldv_sink *sink);

/* Commits prepared sinks, with no interrupt between or inside them. Returns how many were. */
size_t commit_tracked_sinks(ldv_sink *const *sinks, size_t count, ldv_error *error);

/* Removes every temporary file, and lets no thread start or commit another. Exit next. */
void abandon_outputs(void);

/* The same, from the handler of a fatal signal. */
void abandon_outputs_in_crash(void);

#endif
