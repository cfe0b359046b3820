/* Finds the pointers in closures and stack frames. It gives only those that the collector follows,
 * so after a major collection each is valid. Static references are left out. */
#ifndef LDV_PROBE_POINTERS_H
#define LDV_PROBE_POINTERS_H

#include "closures.h"

/* The pointer may have a tag, and may be to a static closure. */
typedef void pointer_visitor(const StgClosure *pointer);

struct fields {
    StgClosure *const *first;
    size_t count;
};

/* For a closure that `is_plain`, or is laid out like one. */
static inline struct fields plain_fields(const StgClosure *closure, const StgInfoTable *table)
{
    return (struct fields){((StgClosure *)body_of(closure))->payload + is_plain_thunk(table->type),
                           table->layout.payload.ptrs};
}

/* The elements of an array of pointers. Anything else has none. */
SHARED struct fields elements_of(const StgClosure *closure);

/* Visits all but an array's elements, and what a weak pointer refers to. */
SHARED void visit_pointers(const StgClosure *closure, pointer_visitor *visit);

/* Visits a thread's pointers other than its stack. */
SHARED void visit_thread_state(const StgClosure *thread, pointer_visitor *visit);

/* Returns the next frame, which is the caller's. */
SHARED const StgWord *visit_frame(const StgWord *frame, pointer_visitor *visit);

#endif
