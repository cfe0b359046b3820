/* Finding the place where an eventlog makes sense again after damage. */
#ifndef LDV_READ_EVENT_RECOVERY_H
#define LDV_READ_EVENT_RECOVERY_H

#include "read/event_types.h"

/* Moves the input on, by a byte or more, to the next header, block, or run of sound events.
 * `latest_time` is the greatest that the log is known to reach. If there is none, returns false and
 * leaves at most two bytes. */
bool ldv_find_sound_event(ldv_input *input, const ldv_event_types *types, uint64_t latest_time);

#endif
