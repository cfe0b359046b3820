/* What --watch says. A round meets much the same trouble as the one before, so each thing is said
 * once. */
#ifndef LDV_CLI_WATCH_MESSAGES_H
#define LDV_CLI_WATCH_MESSAGES_H

#include "cli/inputs.h"

/* A zeroed struct has said nothing. */
typedef struct {
    char *warnings;    /* their codes, each between two blanks */
    ldv_error trouble; /* the last reason for not drawing, until a round draws again */
} watch_memory;

/* For a round that could not draw the input. `r` is what it could load. */
void say_undrawn(watch_memory *said, const settings *s, const run *r, const ldv_error *error);

/* For a round that wrote the output at `path`. */
void say_drawn(watch_memory *said, const settings *s, const run *r, const char *path);

/* Clears the line on a terminal that tells of the last write. Call it before any other message. */
void clear_watch_line(const settings *s);

void free_watch_memory(watch_memory *said);

#endif
