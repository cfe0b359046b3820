/* Kinds of closure, and names for closures that a person can read. */
#ifndef LDV_CORE_CLOSURES_H
#define LDV_CORE_CLOSURES_H

#include "core/parts.h"

/* The kind that a trace calls by this word. A word from a later release is LDV_CLOSURE_OTHER. */
ldv_closure ldv_closure_named(const char *word);

/* "byte array" */
const char *ldv_closure_noun(ldv_closure closure);

/* Sets the description. If it is a constructor as the runtime names one, such as
 * "containers-0.6.7:Data.Map.Internal.Bin", that also gives its package, and a module for parts
 * that have none. The text must outlive the parts. */
void ldv_parts_describe(ldv_parts *parts, const char *description, ldv_arena *arena);

/* "thunk in Main.bump, Acc.hs:16", "Bin :: Map" or "byte array". */
const char *ldv_closure_name(const ldv_parts *parts, ldv_arena *arena);

#endif
