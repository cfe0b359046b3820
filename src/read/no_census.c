#include "read/no_census.h"

#include "base/error.h"

#define LET_IT_FINISH "Let it finish, or stop it with one Ctrl-C."

bool ldv_fail_no_census(const ldv_profile *profile, bool maybe_ghc_9_0, ldv_error *error)
{
    const ldv_job_flags *flags = &profile->flags;
    bool complete = profile->info.complete;
    if (!complete && (flags->kind == LDV_KIND_BIOGRAPHY || flags->by_biography))
        return ldv_fail(error, LDV_ERROR_NO_DATA,
                        maybe_ghc_9_0 ? LET_IT_FINISH
                            " Only if it was built with GHC 9.0, which often crashes at census 32: "
                            "raise +RTS -i, or link the file from `ldvplot probe`."
                                      : LET_IT_FINISH,
                        "no census: a -hb run writes them only at exit, and this one was killed, "
                        "crashed or is still running");
    if (profile->heap.times.count > 0 && complete)
        return ldv_fail(error, LDV_ERROR_NO_DATA, "Check the run's -h filter.",
                        "every census is empty: a filter matched nothing");
    if (flags->manual_censuses)
        return ldv_fail(error, LDV_ERROR_NO_DATA,
                        "Run without that flag, or call requestHeapCensus or startHeapProfTimer "
                        "from GHC.Profiling.",
                        "no census: +RTS --no-automatic-heap-samples leaves them to the program, "
                        "and none was recorded");
    if (!complete)
        return ldv_fail(error, LDV_ERROR_NO_DATA,
                        profile->info.clock == LDV_CLOCK_ELAPSED ? LET_IT_FINISH
                            " A killed run loses what its eventlog had buffered: try the .hp, or "
                            "from GHC 9.2 run with +RTS --eventlog-flush-interval=1."
                                                                 : LET_IT_FINISH,
                        "no census: the run was killed, crashed or is still running, or the file "
                        "was cut short");
    return ldv_fail(error, LDV_ERROR_NO_DATA,
                    "Run for longer, or sample more often, as with +RTS -i0.001.",
                    "no census: the run was shorter than the sampling interval");
}
