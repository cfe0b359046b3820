/* The three readers, and the choice between them. */
#ifndef LDV_READ_READERS_H
#define LDV_READ_READERS_H

#include "core/builder.h"
#include "read/lines.h"

_Static_assert(LDV_INPUT_PADDING >= LDV_GUESS_WINDOW, "labels are guessed where they lie");

/* `headless` says that the start of the file is known to be lost. */
ldv_profile *ldv_read_hp(ldv_lines *lines, bool headless, ldv_error *error);
ldv_profile *ldv_read_trace(ldv_lines *lines, ldv_error *error);
/* `messages` is the pattern of ldv_extras, or NULL. */
ldv_profile *ldv_read_eventlog(ldv_input *input, const char *messages, ldv_error *error);

/* Picks the reader, and adds what the extras give. The input stays open. */
ldv_profile *ldv_read_any(ldv_input *input, const char *name, const ldv_extras *extras,
                          ldv_error *error);

#endif
