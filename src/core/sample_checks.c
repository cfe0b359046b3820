#include "core/sample_checks.h"

#include "base/error.h"
#include "base/limits.h"

#include <math.h>
#include <stdlib.h>

enum {
    ENOUGH_CENSUSES = 10,
    ADVISED_CENSUSES = 40
};

/* The sample is off if it misses the censuses by this part of them, beyond three standard errors.
 */
#define FAR_APART 0.1

/* The kinds of bytes that each site has, summed over the censuses. */
static bool check_work(const ldv_deaths *deaths, size_t censuses, ldv_error *error)
{
    int64_t *weights = calloc(deaths->sites.count * LDV_KIND_COUNT, sizeof *weights);
    if (!weights)
        return ldv_fail_memory(error);
    uint64_t alive = 0, work = 0;
    for (size_t era = 1; era <= censuses; era++, work += alive) {
        ldv_delta_reader reader = ldv_deaths_read(deaths, era);
        for (ldv_delta delta; ldv_next_delta(&reader, &delta);) {
            int64_t *weight = &weights[(size_t)delta.site * LDV_KIND_COUNT + delta.kind];
            alive -= *weight != 0;
            ldv_apply(weight, ldv_delta_difference(&delta));
            alive += *weight != 0;
        }
    }
    free(weights);
    return work <= LDV_MAX_SITE_CENSUSES ||
           ldv_fail(error, LDV_ERROR_LIMIT, "Profile with a longer interval (+RTS -i).",
                    "the live sites of all censuses add up to over the limit of 500 million");
}

static void check_weights(const ldv_estimate *estimate, ldv_profile *profile)
{
    double counted = 0;
    for (size_t i = 0; i < estimate->censuses.count; i++)
        counted += (double)estimate->censuses.items[i].total;
    if (fabs(estimate->weighed - counted) >
        FAR_APART * counted + 3 * ldv_estimate_error_of_sum(estimate))
        ldv_profile_warn(
            profile, "sample-off",
            "the sample accounts for %s of the heap that GHC counted, so the totals are "
            "right, but the states and the owners may be off by more than the margin",
            ldv_percent(estimate->weighed / counted).s);
}

ldv_short ldv_shorter_interval(const ldv_profile *profile)
{
    const ldv_series *heap = &profile->heap;
    double length =
        profile->time_unit.kind == LDV_UNIT_SECONDS ? heap->times.items[heap->times.count - 1] : 0;
    double wanted = fmax(length / ADVISED_CENSUSES, 0.001),
           digit = pow(10, floor(log10(wanted) + 1e-9));
    return ldv_trimmed(floor(wanted / digit + 1e-9) * digit, 3);
}

static void check_count(ldv_profile *profile)
{
    size_t count = profile->heap.times.count;
    if (count >= ENOUGH_CENSUSES)
        return;
    ldv_profile_warn(
        profile, "few-censuses",
        "with only %zu census%s, the split into states is coarse; run with +RTS -i%s for more",
        count, count == 1 ? "" : "es", ldv_shorter_interval(profile).s);
}

bool ldv_check_samples(const ldv_estimate *estimate, const ldv_deaths *deaths, ldv_profile *profile,
                       ldv_error *error)
{
    check_weights(estimate, profile);
    check_count(profile);
    return check_work(deaths, estimate->censuses.count, error);
}
