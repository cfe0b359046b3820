/* Two of GHC's collectors make a census too large. After the sweeping one, it walks blocks that
 * still hold dead closures. With the non-moving one, it walks the old large objects once for each
 * of that collector's allocators. */
#include "core/totals.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* The smallest large object, times the fewest allocators that a release has had. */
    LEAST_REPEATED = 3 * 1024 * 12,
    /* The non-moving collector only estimates what is live, so a sound census can be above it. */
    LIVE_MARGIN = 2,
    /* A census's own collection reports just after it, in one row or two. */
    NEAR_ROWS = 3,
};

/* Follows an eventlog's memory readings through time. */
typedef struct {
    const ldv_series *series;
    ldv_change_reader reader;
    size_t rows;  /* read so far */
    size_t later; /* the first row that is not before the census */
    int64_t values[LDV_MEMORY_BANDS];
    int64_t near[NEAR_ROWS][LDV_MEMORY_BANDS]; /* the last rows read */
} memory_cursor;

/* False if there is no reading from this time on. */
static bool move_to(memory_cursor *memory, double time)
{
    size_t count = memory->series->times.count;
    while (memory->later < count && memory->series->times.items[memory->later] < time)
        memory->later++;
    for (; memory->rows < LDV_MIN(memory->later + NEAR_ROWS - 1, count); memory->rows++) {
        while (ldv_next_change(&memory->reader))
            ldv_apply(&memory->values[memory->reader.band], memory->reader.difference);
        memcpy(memory->near[memory->rows % NEAR_ROWS], memory->values, sizeof memory->values);
    }
    return memory->later < count;
}

static int64_t greatest_near(const memory_cursor *memory, size_t band)
{
    int64_t greatest = 0;
    for (size_t i = 0; i < NEAR_ROWS; i++)
        greatest = LDV_MAX(greatest, memory->near[i][band]);
    return greatest;
}

static bool can_hold_large_objects(ldv_kind kind, const char *label)
{
    if (kind != LDV_KIND_CLOSURE_TYPE && kind != LDV_KIND_DESCRIPTION && kind != LDV_KIND_TYPE)
        return true;
    return strstr(label, "ARR_") || strstr(label, "STACK") || strstr(label, "COMPACT_NFDATA");
}

typedef struct {
    int64_t total;
    int64_t maybe_large; /* in bands that can hold large objects */
    int64_t heap, live;  /* as an eventlog gives them, or 0 */
} census_sizes;

static ldv_violation broken(const char *rule, int64_t left, int64_t right)
{
    return (ldv_violation){.rule = rule, .left = left, .right = right, .pair = LDV_STATE_COUNT};
}

/* The census is sound unless the left side is the greater. */
static ldv_violation judge(const ldv_job_flags *flags, const census_sizes *sizes)
{
    static const char unverified[] = "unverified_bytes <= 0";
    if (sizes->heap > 0 && sizes->total > sizes->heap)
        return broken("total <= heap_size", sizes->total, sizes->heap);
    if (flags->sweeps)
        return broken(unverified, sizes->total, 0);
    if (flags->nonmoving && sizes->live > 0)
        return broken("total <= 2 * live", sizes->total, LIVE_MARGIN * sizes->live);
    bool mostly_large = sizes->maybe_large >= LEAST_REPEATED &&
                        sizes->maybe_large > sizes->total - sizes->maybe_large;
    return broken(unverified, flags->nonmoving && mostly_large ? sizes->maybe_large : 0, 0);
}

static bool check_rows(ldv_profile *profile, const bool *large, bool has_readings)
{
    const ldv_series *heap = &profile->heap, *readings = &profile->counters[LDV_COUNTER_MEMORY];
    memory_cursor memory = {.series = readings, .reader = ldv_series_read(readings)};
    ldv_change_reader reader = ldv_series_read(heap);
    ldv_violation *others = profile->violations.items;
    size_t other = 0, other_count = profile->violations.count;
    memset(&profile->violations, 0, sizeof profile->violations);
    census_sizes sizes = {0};
    bool ok = true;
    for (size_t row = 0; ok && row < heap->times.count; row++) {
        while (ldv_next_change(&reader)) {
            ldv_apply(&sizes.total, reader.difference);
            ldv_apply(&sizes.maybe_large, large[reader.band] ? reader.difference : 0);
        }
        bool measured = has_readings && move_to(&memory, heap->times.items[row]);
        sizes.heap = measured ? greatest_near(&memory, LDV_MEMORY_HEAP) : 0;
        sizes.live = measured ? greatest_near(&memory, LDV_MEMORY_LIVE) : 0;
        ldv_violation violation = judge(&profile->flags, &sizes);
        violation.era = row + 1;
        violation.time = heap->times.items[row];
        if (violation.left > violation.right) {
            profile->totals_wrong = profile->overcounted = true;
            ok = LDV_PUSH(profile->violations, violation);
        }
        for (; ok && other < other_count && others[other].era == violation.era; other++)
            ok = LDV_PUSH(profile->violations, others[other]);
    }
    free(others);
    return ok;
}

bool ldv_check_totals(ldv_profile *profile)
{
    const ldv_job_flags *flags = &profile->flags;
    /* A log that has lost events may lack the readings that belong to a census. */
    bool has_readings = profile->counters[LDV_COUNTER_MEMORY].times.count > 0 &&
                        profile->info.clock == LDV_CLOCK_ELAPSED && profile->info.complete &&
                        !profile->damaged;
    if (!has_readings && !flags->sweeps && !flags->nonmoving)
        return true;
    const ldv_series *heap = &profile->heap;
    bool *large = calloc(heap->bands.count, sizeof *large);
    if (!large)
        return false;
    for (size_t band = 0; flags->nonmoving && band < heap->bands.count; band++)
        large[band] = can_hold_large_objects(profile->info.kind, heap->bands.items[band].name);
    bool ok = check_rows(profile, large, has_readings);
    free(large);
    return ok;
}
