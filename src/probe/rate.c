#include "rate.h"

#include "output.h"

#include <math.h>
#include <time.h>
#include <unistd.h>

enum {
    /* Gives a margin of two or three points. Each takes a page, and a fault when it is read. */
    USUAL_SAMPLES = 1600,
    MOST_SAMPLES = 20000,
    /* A smaller heap gets fewer samples, and a larger one more, up to a limit that is far below
     * the number of mappings a process may have. */
    SMALL_HEAP = 1 << 20,
    LARGE_HEAP = 128 << 20,
    MOST_GROWTH = 8,
    /* Most picks die before any census. For each wanted sample, there may be this many at once,
     * and in the long run one for each so many bytes that the program allocates. */
    BURST_OF_PICKS = 50,
    ALLOCATION_PER_PICK = 32 << 20,
};

static struct {
    uint64_t random;
    double wanted;
    double live_samples, live_bytes; /* the second is an estimate */
    double credit;                   /* picks that may be made now */
    double offered;                  /* an estimate of the bytes that last left the nursery */
    double affordable_spacing;
} rate;

static uint64_t setting(const char *name, uint64_t least, uint64_t most, uint64_t otherwise)
{
    const char *text = getenv(name);
    if (!text || !*text)
        return otherwise;
    char *end;
    uint64_t value = strtoull(text, &end, 10);
    if (!*end && value >= least && value <= most)
        return value;
    say("%s is ignored: it must be a whole number from %" PRIu64 " to %" PRIu64, name, least, most);
    return otherwise;
}

void start_rate(void)
{
    uint64_t fresh = (uint64_t)time(NULL) << 22 ^ (uint64_t)getpid();
    rate.random = setting("LDV_PROBE_SEED", 0, UINT32_MAX, fresh);
    rate.wanted = (double)setting("LDV_PROBE_SAMPLES", 100, MOST_SAMPLES, USUAL_SAMPLES);
    rate.credit = rate.wanted * BURST_OF_PICKS;
}

/* SplitMix64. The C library's generators share their state with the program. */
double random_fraction(void)
{
    uint64_t bits = rate.random += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return (double)(((bits ^ bits >> 31) >> 11) + 1) * 0x1p-53;
}

double chance(uint32_t bytes, uint64_t spacing)
{
    return -expm1(-(double)bytes / (double)spacing);
}

static double weight(uint32_t bytes, uint64_t spacing)
{
    return bytes / chance(bytes, spacing);
}

void count_in(uint32_t bytes, uint64_t spacing)
{
    rate.live_samples++;
    rate.live_bytes += weight(bytes, spacing);
}

void count_out(uint32_t bytes, uint64_t spacing)
{
    rate.live_samples--;
    rate.live_bytes -= weight(bytes, spacing);
}

void charge_pick(uint32_t bytes, uint64_t spacing)
{
    rate.credit--;
    rate.offered += weight(bytes, spacing);
}

/* Only minor collections are held back, since what survives a major one may well meet a census.
 * Time plays no part, so that a seed repeats a run. */
void budget_picks(void)
{
    double nursery = (double)RtsFlags.GcFlags.minAllocAreaSize * BLOCK_SIZE;
    double earned = rate.wanted * nursery / ALLOCATION_PER_PICK;
    rate.credit = fmin(fmax(rate.credit, 0) + earned, rate.wanted * BURST_OF_PICKS);
    rate.affordable_spacing = ghc_major_collection ? 0 : rate.offered / rate.credit;
    rate.offered = 0;
}

/* It follows the heap both ways, so new samples are finer again once the heap has shrunk. */
static double ideal_spacing(void)
{
    double heap = fmin(fmax(rate.live_bytes, SMALL_HEAP), LARGE_HEAP);
    return fmax(heap, rate.live_bytes / MOST_GROWTH) / rate.wanted;
}

uint64_t spacing_for_picks(void)
{
    return (uint64_t)fmax(ideal_spacing(), rate.affordable_spacing);
}

/* Thinning discards lives that were already followed, so a quarter too many are let be. */
uint64_t spacing_for_thinning(void)
{
    double spacing = ideal_spacing();
    double enough = fmax(rate.wanted, rate.live_bytes / spacing);
    return rate.live_samples > 1.25 * enough ? (uint64_t)spacing : 0;
}
