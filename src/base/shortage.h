/* Noticing a failed allocation that another library keeps quiet about. The allocator leaves ENOMEM
 * in errno, where it stays until some other call fails. Watches nest. */
#ifndef LDV_BASE_SHORTAGE_H
#define LDV_BASE_SHORTAGE_H

#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>

typedef struct {
    int earlier;
} ldv_watch;

static inline ldv_watch ldv_watch_memory(void)
{
    ldv_watch watch = {errno};
    errno = 0;
    return watch;
}

/* Ends a watch. True if an allocation has failed since it began. */
static inline bool ldv_ran_short(ldv_watch watch)
{
    if (errno == ENOMEM)
        return true;
    errno = watch.earlier;
    return false;
}

/* Asks for memory and gives it back, ahead of a call that does harm if it runs short. */
static inline bool ldv_has_room(size_t bytes)
{
    void *volatile room = malloc(bytes);
    bool found = room != NULL;
    free(room);
    return found;
}

#endif
