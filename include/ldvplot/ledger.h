/* The aggregation core: record censuses and deaths, and get a biography. */
#ifndef LDVPLOT_LEDGER_H
#define LDVPLOT_LEDGER_H

#include <ldvplot/profile.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ldv_ledger ldv_ledger;

/* Where closures come from. Any field may be NULL. */
typedef struct {
    const char *cost_centre, *module, *type, *description, *location;
} ldv_site;

#define LDV_NEVER_USED 0
#define LDV_NO_SITE UINT64_MAX

/* Eras count from 1, and census n closes era n. */
typedef struct {
    uint64_t born;
    uint64_t last_use; /* or LDV_NEVER_USED */
    uint64_t died;     /* when the death was noticed: at most the last census + 1 */
    int64_t bytes;     /* may stand for many closures */
    uint64_t site;     /* or LDV_NO_SITE */
} ldv_death;

/* `job` titles the charts, and may be NULL. Sites, censuses and deaths may then be recorded in any
 * order. A record that is refused changes nothing. */
LDV_API ldv_ledger *ldv_ledger_new(const char *job, ldv_error *error);

/* Declares a site, and copies its strings. Fails if the id is declared already. */
LDV_API bool ldv_ledger_add_site(ldv_ledger *ledger, uint64_t id, const ldv_site *site,
                                 ldv_error *error);

/* Records the next census: they are numbered as they come. Fails if a size is negative. */
LDV_API bool ldv_ledger_add_census(ldv_ledger *ledger, double seconds, int64_t not_used,
                                   int64_t used, int64_t inherent, ldv_error *error);

/* Fails unless 1 <= born <= died, with any last use between the two, and if the size is negative.
 * Its site must be declared before the ledger is finished. */
LDV_API bool ldv_ledger_add_death(ldv_ledger *ledger, const ldv_death *death, ldv_error *error);

/* Accumulates void and drag, and checks the invariants: see ldv_profile_is_sound(). The ledger is
 * used up, whether or not this succeeds. */
LDV_API ldv_profile *ldv_ledger_finish(ldv_ledger *ledger, ldv_error *error);

/* For a ledger that will not be finished. */
LDV_API void ldv_ledger_free(ldv_ledger *ledger);

#ifdef __cplusplus
}
#endif

#endif
