/* A seeded generator, so that a property test is the same on every run. */
#ifndef LDV_TESTS_SUPPORT_RANDOM_H
#define LDV_TESTS_SUPPORT_RANDOM_H

#include <stdint.h>

/* From 0 up to, but not including, `bound`. */
static inline uint64_t random_below(uint64_t *state, uint64_t bound)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (*state >> 24) % bound;
}

#endif
