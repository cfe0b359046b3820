/* Gives each closure to the first holder that reaches it. The heap is only read, never written. */
#ifndef LDV_PROBE_CLAIMS_H
#define LDV_PROBE_CLAIMS_H

#include "holders.h"

/* Forgets all claims. False if there is no memory for new ones. */
SHARED bool begin_claims(uint64_t heap_bytes);
SHARED void end_claims(void);

/* Keeps a closure from being reached by anyone. False if it is static, or taken already. */
SHARED bool reserve_closure(const StgClosure *closure);

/* Gives a reserved closure to the holder, without what it points to. */
SHARED void claim_alone(const StgClosure *closure, struct holder *holder);

/* Gives it to the holder with all that it reaches, or to the variables on the way. */
SHARED void claim_reserved(const StgClosure *closure, struct holder *holder);

/* The same for any pointer. Does nothing if its closure is taken. */
SHARED void claim(const StgClosure *pointer, struct holder *holder);

#endif
