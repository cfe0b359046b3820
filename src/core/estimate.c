#include "core/estimate.h"

#include <math.h>
#include <stdlib.h>

#define Z_95 1.96

/* A sample in which no closure is waste still allows for about this many that are. */
#define UNSEEN 3.0

int64_t ldv_apportion(ldv_apportioner *shares, int64_t weight)
{
    if (weight == 0)
        return 0;
    shares->weights_so_far += weight;
    int64_t before = shares->given;
    double fraction = (double)shares->weights_so_far / (double)shares->all_weights;
    int64_t due = shares->total == shares->all_weights ? shares->weights_so_far
                  : fraction < 1                       ? llround(fraction * (double)shares->total)
                                                       : shares->total;
    shares->given = LDV_MIN(due, shares->total);
    return shares->given - before;
}

ldv_scaling ldv_scale_census(int64_t total, const int64_t weights[LDV_KIND_COUNT],
                             int64_t bytes[LDV_KIND_COUNT])
{
    ldv_apportioner certain = {0}, sampled = {0};
    int64_t wasted = 0;
    for (ldv_state state = 0; state < LDV_STATE_COUNT; state++) {
        certain.all_weights += weights[state | LDV_CERTAIN];
        sampled.all_weights += weights[state];
        wasted += ldv_state_is_in(state, LDV_VOID_AND_DRAG) ? weights[state] : 0;
    }
    certain.total = LDV_MIN(certain.all_weights, total);
    sampled.total = total - certain.total;
    for (unsigned kind = 0; kind < LDV_KIND_COUNT; kind++)
        bytes[kind] = ldv_apportion(kind & LDV_CERTAIN ? &certain : &sampled, weights[kind]);
    if (sampled.all_weights == 0) {
        bytes[LDV_UNSAMPLED] = sampled.total;
        return (ldv_scaling){total, 0, 0};
    }
    return (ldv_scaling){total, (double)sampled.total / (double)sampled.all_weights,
                         (double)wasted / (double)sampled.all_weights};
}

/* Sums over the censuses before a place: of the heap-time that a unit of weight stands for, and of
 * the part of that which the sample as a whole says is waste. */
typedef struct {
    double counted, expected;
} running_sums;

static const running_sums *before_era(const running_sums *sums, ldv_window window, size_t era)
{
    return &sums[LDV_MIN(LDV_MAX(era - 1, window.first), window.end) - window.first];
}

/* Scaling makes the share a ratio of two estimates, so what a sample adds to its variance is how
 * far its own waste is from that of the others. */
bool ldv_estimate_margin(const ldv_estimate *estimate, const ldv_series *heap, ldv_window window,
                         double *margin)
{
    running_sums *sums = calloc(window.end - window.first + 1, sizeof *sums);
    if (!sums)
        return false;
    bool timed = ldv_window_boundary(heap, window, window.end) > 0;
    double area = 0;
    for (size_t row = window.first; row < window.end; row++) {
        const ldv_scaling *census = &estimate->censuses.items[row];
        running_sums *at = &sums[row - window.first];
        double time = timed ? ldv_window_boundary(heap, window, row + 1) -
                                  ldv_window_boundary(heap, window, row)
                            : 1;
        area += time * (double)census->total;
        at[1] = (running_sums){at->counted + time * census->scale,
                               at->expected + time * census->scale * census->wasted};
    }
    double variance = 0, sizes = 0, squares = 0;
    for (size_t i = 0; i < estimate->samples.count; i++) {
        const ldv_sample *sample = &estimate->samples.items[i];
        const running_sums *born = before_era(sums, window, sample->born),
                           *died = before_era(sums, window, sample->died);
        double wasted = died->counted - before_era(sums, window, sample->wasted_from)->counted;
        double surprise = sample->weight * (wasted - (died->expected - born->expected));
        double size = sample->weight * (died->counted - born->counted);
        variance += (1 - sample->chance) * surprise * surprise;
        squares += (1 - sample->chance) * size * size;
        sizes += size;
    }
    free(sums);
    *margin = area > 0 && sizes > 0
                  ? fmin(hypot(Z_95 * sqrt(variance), UNSEEN * squares / sizes) / area, 1)
                  : 0;
    return true;
}

double ldv_estimate_error_of_sum(const ldv_estimate *estimate)
{
    double variance = 0;
    for (size_t i = 0; i < estimate->samples.count; i++) {
        const ldv_sample *sample = &estimate->samples.items[i];
        double size = sample->weight * (sample->died - sample->born);
        variance += (1 - sample->chance) * size * size;
    }
    return sqrt(variance);
}

void ldv_estimate_free(ldv_estimate *estimate)
{
    if (!estimate)
        return;
    free(estimate->samples.items);
    free(estimate->censuses.items);
    free(estimate);
}
