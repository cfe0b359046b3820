/* What keeps data alive. Each holder is written to the trace when it is first needed. */
#ifndef LDV_PROBE_HOLDERS_H
#define LDV_PROBE_HOLDERS_H

#include "runtime.h"

enum holder_kind {
    HOLDER_IOREF,
    HOLDER_MVAR,
    HOLDER_TVAR,
    HOLDER_ARRAY,
    HOLDER_CAF,
    HOLDER_STACK,
    HOLDER_STABLE,
    HOLDER_WEAK,
    HOLDER_OTHER,
};

enum {
    LABEL_SIZE = 64
};

/* It stands for all variables, frames or CAFs that have the same name. */
struct holder {
    struct holder_name {
        enum holder_kind kind;
        const StgInfoTable *info; /* with `stack`, its site; NULL for none */
        const CostCentreStack *stack;
        const void *variant; /* a CAF's closure, or a variable's parent */
    } name;
    struct holder *parent; /* NULL for a root */
    struct holder *next;   /* in its bucket */
    uint64_t id;           /* 0 until it is written */

    /* Of a stack: the same frame in threads that have labels, and this one's label. */
    struct holder *labelled;
    char *label;
    uint32_t scouted_era, scouted; /* how often it was searched for variables in that era */
};

/* None of these fails. Past the limits, the answer is a holder that says less. */
SHARED struct holder *root_holder(struct holder_name name);
SHARED struct holder *labelled_holder(struct holder *frame, const char *label);

/* The holder of a closure's contents: `outer` itself, unless the closure is mutable. */
SHARED struct holder *holder_within(struct holder *outer, const StgClosure *closure);

SHARED bool is_variable(uint32_t type);

/* Writes that a sample has this holder. */
SHARED void put_held(uint64_t sample, struct holder *holder);

#endif
