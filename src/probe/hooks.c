/* The course of a run: its start, each collection, each census and its end. */
#include "runtime.h"

#include "census.h"
#include "clock.h"
#include "closures.h"
#include "conditions.h"
#include "faults.h"
#include "lives.h"
#include "masks.h"
#include "output.h"
#include "picker.h"
#include "rate.h"
#include "residents.h"
#include "roots.h"
#include "run.h"
#include "shares.h"

#include <pthread.h>
#include <unistd.h>

#ifndef LDV_PROBE_JOINED
uint32_t profiling_words;
#endif

static bool start_was_called;
static pid_t first_process;

/* Held through each collection, since another thread may call `exit` meanwhile. */
static pthread_mutex_t collection_lock = PTHREAD_MUTEX_INITIALIZER;

/* The closures stay on their pages until they are next collected. */
static void stop_tracing(void)
{
    run.tracing = false;
    open_all_pages();
    close_trace();
}

static void stop_if_troubled(void)
{
    if (run.tracing && run.problem) {
        stop_tracing();
        report_problem();
    }
}

/* A child shares the file, and has a life of its own. Only the parent is traced. */
static void stop_in_child(void)
{
    if (!run.tracing)
        return;
    give_up("this is a child process", 0); /* never reported; it stops all writing */
    stop_tracing();
}

static void check_conditions(void)
{
    name_trace();
    check_build();
    check_flags();
}

static void start_tracing(void)
{
    run.era = 1;
    profiling_words = rts_isProfiled() ? sizeofW(StgProfHeader) : 0;
    check_conditions();
    if (!run.problem)
        start_pages();
    if (!run.problem && pthread_atfork(NULL, NULL, stop_in_child) != 0)
        give_up("out of memory", 0);
    if (!run.problem)
        open_trace();
    if (!run.problem)
        catch_faults();
    if (run.problem) {
        close_trace();
        report_problem();
        return;
    }
    warn_if_untested();
    start_rate();
    /* Parallel collection would race with all of this. The program still runs on every core. */
    RtsFlags.ParFlags.parGcEnabled = false;
    run.on = run.tracing = true;
    unblock_faults();
}

static void finish_tracing(void)
{
    if (!run.tracing)
        return;
    record_reads();
    put("END_TRACE\n");
    flush_trace();
    stop_if_troubled();
    stop_tracing();
}

void ldv_probe_start(void) WRAP(initHeapProfiling);
void ldv_probe_start(void)
{
    ghc_start_profile();
    start_was_called = true;
    if (RtsFlags.ProfFlags.doHeapProfile)
        start_tracing();
}

/* The collector's first call once it has chosen the generations, before it touches any of them. */
void ldv_probe_begin_collection(void) WRAP(collectFreshWeakPtrs);
void ldv_probe_begin_collection(void)
{
    if (run.on) {
        pthread_mutex_lock(&collection_lock);
        run.collecting = true;
        begin_collection_time();
        unblock_faults();
        check_flags();
        stop_if_troubled();
        prepare_residents(ghc_oldest_collected);
        budget_picks();
        aim_picker();
    }
    ghc_collect_fresh_weaks();
}

/* Comes at the end of a major collection, while every page is open. */
void ldv_probe_census(Time time) WRAP(heapCensus);
void ldv_probe_census(Time time)
{
    if (run.tracing)
        time = programs_own_time(time);
    ghc_census(time);
    if (!run.tracing)
        return;
    thin_samples();
    record_reads();
    record_births();
    uint64_t total = count_heap();
    find_holders(total);
    for (struct site *site = all_sites(); site; site = site->next)
        record_shares(site, total);
    /* Not %f, since the program's locale may have a decimal comma. */
    int64_t microseconds = (TimeToNS(time) + 500) / 1000;
    put("CENSUS %" PRIu32 " %" PRId64 ".%06" PRId64 " %" PRIu64 "\n", run.era++,
        microseconds / 1000000, microseconds % 1000000, total);
    flush_trace();
}

/* The collector's last call that still counts as its own time. */
void ldv_probe_end_collection(void *capability, void *thread) WRAP(stat_endGCWorker);
void ldv_probe_end_collection(void *capability, void *thread)
{
    if (run.collecting) {
        if (run.tracing && ghc_major_collection)
            thin_samples();
        if (run.tracing)
            shut_watched_pages();
        stop_if_troubled();
        end_collection_time();
        run.collecting = false;
        pthread_mutex_unlock(&collection_lock);
    }
    ghc_end_collection(capability, thread);
}

void ldv_probe_end(void) WRAP(endHeapProfiling);
void ldv_probe_end(void)
{
    finish_tracing();
    if (run.on) /* -hb is about to count every large object as dead */
        prepare_residents(oldest_gen->no);
    ghc_end_profile();
}

__attribute__((constructor)) static void at_load(void)
{
    first_process = getpid();
}

/* The program may have left through C's `exit`. Or no wrapper was ever called, which would
 * otherwise go unsaid. */
__attribute__((destructor)) static void at_exit(void)
{
    if (!RtsFlags.ProfFlags.doHeapProfile || getpid() != first_process)
        return;
    if (!start_was_called) {
        check_conditions();
        if (run.problem)
            report_problem();
    } else if (pthread_mutex_trylock(&collection_lock) == 0) {
        finish_tracing();
        pthread_mutex_unlock(&collection_lock);
    }
}
