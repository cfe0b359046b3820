#include "read/no_census.h"

#include "base/error.h"

bool ldv_fail_no_census(const ldv_profile *profile, bool empty, ldv_error *error)
{
    bool delayed = profile->flags.kind == LDV_KIND_BIOGRAPHY || profile->flags.by_biography;
    if (!profile->info.complete && delayed)
        return ldv_fail(error, LDV_ERROR_NO_DATA,
                        "Let it finish, or stop it with one Ctrl-C. GHC 9.0.2 often crashes at "
                        "census 32: raise +RTS -i, or link the file from `ldvplot probe`.",
                        "no census: a -hb run writes them only at exit, and this one was killed, "
                        "crashed or is still running");
    if (!profile->info.complete)
        return ldv_fail(error, LDV_ERROR_NO_DATA,
                        "Let it finish, or stop it with one Ctrl-C. A killed run loses all of a "
                        "-hb profile, and what its eventlog had buffered: try the .hp.",
                        "no census: the run was killed, crashed or is still running, or the file "
                        "was cut short");
    if (empty)
        return ldv_fail(error, LDV_ERROR_NO_DATA, "Check the run's -h filter.",
                        "every census is empty: a filter matched nothing");
    return ldv_fail(error, LDV_ERROR_NO_DATA,
                    "Run for longer, or sample more often, as with +RTS -i0.001.",
                    "no census: the run was shorter than the sampling interval");
}
