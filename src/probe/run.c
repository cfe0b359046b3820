#include "run.h"

#ifndef LDV_PROBE_JOINED
struct run run;
#endif

void give_up(const char *problem, int error)
{
    if (__sync_bool_compare_and_swap(&run.problem, NULL, problem))
        run.error = error;
}

void *allocate_zeros(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    if (!memory)
        give_up("out of memory", 0);
    return memory;
}
