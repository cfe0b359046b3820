/* Stands in for realloc in the probe alone (-Drealloc=scarce_realloc), to make it run out of
 * memory in mid-run while the runtime carries on. */
#undef realloc
#include <errno.h>
#include <stdlib.h>

void *scarce_realloc(void *old, size_t size);

void *scarce_realloc(void *old, size_t size)
{
    if (size <= 16384)
        return realloc(old, size);
    errno = ENOMEM;
    return NULL;
}
