/* What keeps data alive: the nearest thing on its path to a root that a programmer can act on. */
#ifndef LDV_CORE_HOLDERS_H
#define LDV_CORE_HOLDERS_H

#include "core/parts.h"

typedef enum {
    LDV_HOLDER_IOREF,
    LDV_HOLDER_MVAR,
    LDV_HOLDER_TVAR,
    LDV_HOLDER_ARRAY,
    LDV_HOLDER_CAF,
    LDV_HOLDER_STACK,
    LDV_HOLDER_STABLE,
    LDV_HOLDER_WEAK,
    LDV_HOLDER_OTHER,
} ldv_holder_kind;

enum {
    LDV_LONGEST_PATH = 8 /* holders that are shown, from the data to the root */
};

typedef struct ldv_holder {
    ldv_holder_kind kind;
    const struct ldv_holder *parent; /* the next towards the root, or NULL */
    ldv_parts site;    /* where a variable was made, or what names a CAF or a stack's frame */
    const char *label; /* of a thread, or a CAF's symbol */

    const char *name; /* "the IORef made in newCache" */
    const char *location;
} ldv_holder;

/* The kind that a trace calls by this word. A word from a later release is LDV_HOLDER_OTHER. */
ldv_holder_kind ldv_holder_kind_named(const char *word);

/* Sets `name` and `location` from the other fields. */
void ldv_holder_describe(ldv_holder *holder, ldv_arena *arena);

/* The names from this holder to the root, each with its place, and a NULL. */
const char *const *ldv_holder_path(const ldv_holder *holder, ldv_arena *arena);

#endif
