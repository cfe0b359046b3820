/* Names the frames of threads' stacks as holders. */
#ifndef LDV_PROBE_FRAMES_H
#define LDV_PROBE_FRAMES_H

#include "holders.h"

typedef void held_visitor(const StgClosure *pointer, struct holder *holder);

/* Call these around each search for holders. */
SHARED void begin_frames(void);
SHARED void end_frames(void);

/* Visits the pointers in a chunk of a thread's stack, oldest frame first. Returns the holder that
 * stands for the chunk itself. */
SHARED struct holder *visit_chunk(const StgClosure *thread, const StgClosure *chunk,
                                  held_visitor *visit);

/* The chunk of older frames, or NULL. */
SHARED const StgClosure *chunk_below(const StgClosure *chunk);

#endif
