#include "conditions.h"

#include "closures.h"
#include "faults.h"
#include "masks.h"
#include "output.h"
#include "run.h"

#include <sys/mman.h>
#include <unistd.h>

/* The linker defines each of these only if it was given the function's --wrap flag. */
static bool has_every_wrapper(void)
{
    return ghc_evacuate && (ghc_evacuate_alone || !rtsSupportsBoundThreads()) &&
           ghc_start_profile && ghc_end_profile && ghc_census && ghc_collect_fresh_weaks &&
           ghc_traverse_weaks && ghc_end_collection && ghc_free_chain && ghc_arena_blocks &&
           ghc_tick && ghc_lock && libc_sigprocmask && libc_pthread_sigmask;
}

static bool has_known_runtime(void)
{
#if defined(TABLES_NEXT_TO_CODE)
    return &ghc_heap && &ghc_oldest_collected && &ghc_major_collection && &ghc_collector_threads &&
           ghc_closure_words;
#else
    return false;
#endif
}

static void check_mprotect(void)
{
    void *page = mmap(NULL, BLOCK_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (page == MAP_FAILED || mprotect(page, BLOCK_SIZE, PROT_NONE) != 0 ||
        mprotect(page, BLOCK_SIZE, PROT_READ | PROT_WRITE) != 0)
        give_up("mprotect failed", errno);
    if (page != MAP_FAILED)
        munmap(page, BLOCK_SIZE);
}

void check_build(void)
{
    if (!CAN_CATCH_FAULTS)
        give_up("it needs an x86-64 processor and the GNU C library", 0);
    else if (sysconf(_SC_PAGESIZE) != BLOCK_SIZE)
        give_up("it needs pages of 4 KiB", 0);
    else if (rts_isDynamic())
        give_up("the runtime is a shared library; link without -dynamic", 0);
    else if (!has_every_wrapper())
        give_up("link with all the flags that `ldvplot probe` prints", 0);
    else if (!has_known_runtime())
        give_up("this GHC's runtime is not built as the probe expects", 0);
    else if (!KEEPS_COLLECTOR_REGISTER && rtsSupportsBoundThreads())
        give_up("with -threaded, GHC must compile the probe with GCC", 0);
    else
        check_mprotect();
}

static bool is_filtered(void)
{
    const PROFILING_FLAGS *flags = &RtsFlags.ProfFlags;
#if defined(HEAP_BY_ERA)
    if (flags->eraSelector)
        return true;
#endif
    return flags->bioSelector || flags->ccSelector || flags->ccsSelector || flags->modSelector ||
           flags->typeSelector || flags->descrSelector || flags->retainerSelector;
}

void check_flags(void)
{
    const GC_FLAGS *flags = &RtsFlags.GcFlags;
    if (is_filtered())
        give_up("this run has a filter, and a trace covers the whole heap", 0);
    else if (flags->useNonmoving)
        give_up("it cannot work with the non-moving collector; run without --nonmoving-gc", 0);
    else if (flags->sweep)
        give_up("it cannot work with the sweeping collector; run without -w", 0);
    else if (flags->compact)
        give_up("it cannot work with the compacting collector; run without -c", 0);
    else if (flags->maxHeapSize)
        give_up("a heap limit can turn the compacting collector on; run without -M", 0);
    else if (flags->generations < 2)
        give_up("it needs two generations or more; run without -G1", 0);
}

void warn_if_untested(void)
{
    const int series = __GLASGOW_HASKELL__, patch = __GLASGOW_HASKELL_PATCHLEVEL1__;
    switch (100 * series + patch) {
    case 90002:
    case 90606:
    case 91003:
        break;
    default:
        say("not tested with GHC %d.%d.%d, only with 9.0.2, 9.6.6 and 9.10.3", series / 100,
            series % 100, patch);
    }
}
