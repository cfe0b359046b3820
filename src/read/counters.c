#include "read/counters.h"

#include "base/error.h"

#include <stdlib.h>

/* More than a run can reach, and little enough to be summed over every capability. */
#define MAX_MEMORY ((uint64_t)1 << 56)
#define MAX_SPARKS ((uint64_t)1 << 44)

ldv_event_result ldv_counters_read_memory(ldv_counters *counters, ldv_event *event,
                                          ldv_error *error)
{
    ldv_event_u32(event);
    uint64_t bytes = ldv_event_u64(event);
    if (event->overrun)
        return LDV_EVENT_TAKEN;
    if (bytes > MAX_MEMORY)
        return LDV_EVENT_MALFORMED;
    uint32_t band = event->id == LDV_EVENT_HEAP_SIZE   ? LDV_MEMORY_HEAP
                    : event->id == LDV_EVENT_HEAP_LIVE ? LDV_MEMORY_LIVE
                                                       : LDV_MEMORY_BLOCKS;
    return ldv_event_result_of(ldv_timeline_add(&counters->memory, event->time, band, bytes) ||
                               ldv_fail_memory(error));
}

ldv_event_result ldv_counters_read_sparks(ldv_counters *counters, ldv_event *event,
                                          ldv_error *error)
{
    /* GC'd comes before fizzled, although GHC's header once said otherwise. */
    static const uint32_t wire_order[LDV_SPARK_BANDS] = {
        LDV_SPARK_CREATED, LDV_SPARK_DUD,     LDV_SPARK_OVERFLOWED, LDV_SPARK_CONVERTED,
        LDV_SPARK_GCD,     LDV_SPARK_FIZZLED, LDV_SPARK_POOL,
    };
    ldv_spark_reading now = {0};
    for (size_t i = 0; i < LDV_SPARK_BANDS; i++)
        if ((now.counts[wire_order[i]] = ldv_event_u64(event)) > MAX_SPARKS)
            return LDV_EVENT_MALFORMED;
    while (counters->latest.count <= event->capability)
        if (!LDV_PUSH(counters->latest, (ldv_spark_reading){0}))
            return ldv_event_result_of(ldv_fail_memory(error));

    /* Each capability's changes are stored, so their sum is the total in whatever order they merge.
     */
    ldv_spark_reading *before = &counters->latest.items[event->capability];
    now.time = LDV_MAX(event->time, before->time);
    for (uint32_t band = 0; band < LDV_SPARK_BANDS; band++) {
        uint64_t change = now.counts[band] - before->counts[band];
        if ((change != 0 || band == LDV_SPARK_CREATED) &&
            !ldv_timeline_add(&counters->sparks, now.time, band, change))
            return ldv_event_result_of(ldv_fail_memory(error));
    }
    *before = now;
    return LDV_EVENT_TAKEN;
}

bool ldv_counters_finish(ldv_counters *counters, ldv_profile *profile, ldv_error *error)
{
    ldv_series *series = profile->counters;
    bool ok =
        ldv_timeline_merge(&counters->memory, LDV_MEMORY_BANDS, false,
                           &series[LDV_COUNTER_MEMORY]) &&
        ldv_timeline_merge(&counters->sparks, LDV_SPARK_BANDS, true, &series[LDV_COUNTER_SPARKS]);
    return ok || ldv_fail_memory(error);
}

void ldv_counters_free(ldv_counters *counters)
{
    ldv_timeline_free(&counters->memory);
    ldv_timeline_free(&counters->sparks);
    free(counters->latest.items);
}
