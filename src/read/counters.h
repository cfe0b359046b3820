/* An eventlog's memory and spark counters. */
#ifndef LDV_READ_COUNTERS_H
#define LDV_READ_COUNTERS_H

#include "core/profile.h"
#include "read/event_stream.h"
#include "read/timeline.h"

typedef struct {
    uint64_t time, counts[LDV_SPARK_BANDS];
} ldv_spark_reading;

typedef struct {
    ldv_timeline memory, sparks;
    LDV_ARRAY(ldv_spark_reading) latest; /* by capability */
} ldv_counters;

ldv_event_result ldv_counters_read_memory(ldv_counters *counters, ldv_event *event,
                                          ldv_error *error);
ldv_event_result ldv_counters_read_sparks(ldv_counters *counters, ldv_event *event,
                                          ldv_error *error);
bool ldv_counters_finish(ldv_counters *counters, ldv_profile *profile, ldv_error *error);
void ldv_counters_free(ldv_counters *counters);

#endif
