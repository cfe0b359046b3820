/* The events that describe an eventlog's process: its command line, its runtime and its date. */
#ifndef LDV_READ_PROCESS_H
#define LDV_READ_PROCESS_H

#include "core/builder.h"
#include "read/event.h"

bool ldv_read_arguments(ldv_builder *builder, ldv_event *event, ldv_error *error);
void ldv_read_runtime(ldv_profile *profile, ldv_event *event);
void ldv_read_date(ldv_profile *profile, ldv_event *event);

#endif
