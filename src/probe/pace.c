#include "pace.h"

/* The program earns steps by the work that it does anyway: allocating, and taking censuses. At
 * these rates the search usually adds about a tenth to that. */
enum {
    ALLOCATED_BYTES_PER_STEP = 512,
    COUNTED_BYTES_PER_STEP = 48,
};

static struct {
    uint64_t earned_by_censuses, spent, spent_before_last_search;
} pace;

/* A heap of large arrays costs a census little, so a census never earns more than half a search. */
bool is_search_due(uint64_t heap_bytes)
{
    uint64_t by_size = heap_bytes / COUNTED_BYTES_PER_STEP;
    uint64_t most = (pace.spent - pace.spent_before_last_search) / 2;
    pace.earned_by_censuses += by_size < most ? by_size : most;
    RTSStats stats;
    getRTSStats(&stats);
    if (pace.spent > pace.earned_by_censuses + stats.allocated_bytes / ALLOCATED_BYTES_PER_STEP)
        return false;
    pace.spent_before_last_search = pace.spent;
    return true;
}

void charge_steps(uint64_t steps)
{
    pace.spent += steps;
}
