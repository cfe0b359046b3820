#include "clock.h"

#include <time.h>

static struct {
    Time in_era;        /* spent on faults since the last census */
    Time owed_in_ticks; /* spent on faults, and not yet withheld from the runtime's timer */
    Time discounted;    /* from the last census's time */
    Time last_census;   /* its time by the runtime's clock, which can start below 0 */
} fault_time;

static struct {
    Time began, total;
} collection_time;

Time thread_time(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return SecondsToTime(now.tv_sec) + NSToTime(now.tv_nsec);
}

/* Delivering the signal cannot be timed from its handler, and takes about one and a half times as
 * long as the handler does. */
void discount_fault(Time handler_start)
{
    Time cost = (thread_time() - handler_start) * 5 / 2;
    __atomic_fetch_add(&fault_time.in_era, cost, __ATOMIC_RELAXED);
    __atomic_fetch_add(&fault_time.owed_in_ticks, cost, __ATOMIC_RELAXED);
}

void begin_collection_time(void)
{
    collection_time.began = thread_time();
}

void end_collection_time(void)
{
    collection_time.total += thread_time() - collection_time.began;
}

/* The probe turns parallel collection off. Newer runtimes then time only the collections of the
 * first capability, and take the others for the program's work. */
static Time untimed_collections(void)
{
    RTSStats stats;
    getRTSStats(&stats);
    return collection_time.total > stats.gc_cpu_ns ? collection_time.total - stats.gc_cpu_ns : 0;
}

/* The cost of faults is an estimate, so an era always keeps a tenth of its length. */
Time programs_own_time(Time mutator_time)
{
    mutator_time -= untimed_collections();
    if (mutator_time < fault_time.last_census)
        mutator_time = fault_time.last_census;
    Time most = (mutator_time - fault_time.last_census) / 10 * 9;
    fault_time.discounted += fault_time.in_era < most ? fault_time.in_era : most;
    fault_time.in_era = 0;
    fault_time.last_census = mutator_time;
    return mutator_time - fault_time.discounted;
}

void ldv_probe_tick(void) WRAP(handleProfTick);
void ldv_probe_tick(void)
{
    Time tick = RtsFlags.MiscFlags.tickInterval;
    if (__atomic_load_n(&fault_time.owed_in_ticks, __ATOMIC_RELAXED) > tick)
        __atomic_fetch_sub(&fault_time.owed_in_ticks, tick, __ATOMIC_RELAXED);
    else
        ghc_tick();
}
