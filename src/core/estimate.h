/* A trace of samples. Each census's total is the runtime's own, and the sample only splits it. */
#ifndef LDV_CORE_ESTIMATE_H
#define LDV_CORE_ESTIMATE_H

#include "core/deaths.h"
#include "core/states.h"

/* A closure that was picked by chance. It was counted in the eras [born, died). */
typedef struct {
    uint32_t born, wasted_from, died;
    float chance;
    double weight; /* the bytes that it stands for */
} ldv_sample;

/* A census, and how the sample was scaled to it. */
typedef struct {
    int64_t total;
    double scale;  /* of the weights */
    double wasted; /* the share of the weights that is void or drag */
} ldv_scaling;

typedef struct ldv_estimate {
    LDV_ARRAY(ldv_sample) samples;
    LDV_ARRAY(ldv_scaling) censuses;
    double weighed;        /* the weights before scaling, summed over the censuses */
    uint32_t unknown_site; /* has the bytes of a census in which no sample was alive */
} ldv_estimate;

/* The kind of those bytes. */
#define LDV_UNSAMPLED ((unsigned)LDV_INHERENT_USE)

static inline ldv_state ldv_state_of_kind(unsigned kind)
{
    return (ldv_state)(kind & ~LDV_CERTAIN);
}

/* Hands `total` out in parts, as their weights are given one by one, so that the parts add up to it
 * exactly. Set the first two fields. */
typedef struct {
    int64_t total, all_weights;
    int64_t given, weights_so_far;
} ldv_apportioner;

int64_t ldv_apportion(ldv_apportioner *shares, int64_t weight);

/* Splits a census's total by kind. What is certain keeps its size, and the sample shares the rest.
 */
ldv_scaling ldv_scale_census(int64_t total, const int64_t weights[LDV_KIND_COUNT],
                             int64_t bytes[LDV_KIND_COUNT]);

/* The half-width of the 95% interval of the waste's share of a window. False if there is no memory.
 */
bool ldv_estimate_margin(const ldv_estimate *estimate, const ldv_series *heap, ldv_window window,
                         double *margin);

/* The standard error of the sample's weights, summed over all censuses. */
double ldv_estimate_error_of_sum(const ldv_estimate *estimate);

void ldv_estimate_free(ldv_estimate *estimate);

#endif
