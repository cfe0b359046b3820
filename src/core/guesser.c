#include "core/guesser.h"

#include <stdlib.h>

static const ldv_successors no_successors = {LDV_NO_NAME, LDV_NO_NAME};

bool ldv_guesser_start(ldv_guesser *guesser, const ldv_name_table *labels)
{
    *guesser = (ldv_guesser){.labels = labels};
    guesser->by_sketch = calloc((size_t)1 << LDV_SKETCH_BITS, sizeof *guesser->by_sketch);
    return guesser->by_sketch && LDV_PUSH(guesser->successors, no_successors);
}

bool ldv_guesser_add_band(ldv_guesser *guesser)
{
    guesser->successors.items[guesser->last].latest = (uint32_t)guesser->successors.count - 1;
    return LDV_PUSH(guesser->successors, no_successors);
}

void ldv_guesser_end_census(ldv_guesser *guesser, size_t count)
{
    guesser->shuffled = guesser->surprises > count / 2;
    guesser->surprises = 0;
    guesser->last = 0;
}

void ldv_guesser_free(ldv_guesser *guesser)
{
    free(guesser->successors.items);
    free(guesser->by_sketch);
}
