/* An eventlog's ticky counters: the bytes that each closure's code has allocated so far. */
#ifndef LDV_READ_TICKY_H
#define LDV_READ_TICKY_H

#include "core/profile.h"
#include "read/event_stream.h"

/* A zeroed struct is ready. */
typedef struct {
    ldv_name_table ids;
    ldv_series_writer writer;
    double time; /* of the open sample */
    bool in_sample;
    uint64_t total;
} ldv_ticky;

/* Takes any of the three events. */
ldv_event_result ldv_ticky_read(ldv_ticky *ticky, ldv_profile *profile, ldv_event *event,
                                ldv_error *error);

/* False if there is no memory. */
bool ldv_ticky_finish(ldv_ticky *ticky, ldv_profile *profile);
void ldv_ticky_free(ldv_ticky *ticky);

#endif
