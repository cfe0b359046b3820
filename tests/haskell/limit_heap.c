/* Sets a heap limit in the middle of a run, as GHC itself does for its own -M. */
#include "Rts.h"

void limit_heap(void);
void limit_heap(void)
{
    /* Generous, but with the compacting collector from the first block on. */
    RtsFlags.GcFlags.maxHeapSize = (1 << 30) / BLOCK_SIZE;
    RtsFlags.GcFlags.compactThreshold = 0;
}
