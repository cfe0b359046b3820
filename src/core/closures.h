/* Kinds of closure, and names for closures that a person can read. */
#ifndef LDV_CORE_CLOSURES_H
#define LDV_CORE_CLOSURES_H

#include "core/parts.h"

/* The kind that a trace calls by this word. A word from a later release is LDV_CLOSURE_OTHER. */
ldv_closure ldv_closure_named(const char *word);

/* The kind that the runtime calls by a name such as "THUNK_1_0"; LDV_CLOSURE_UNKNOWN for any other
 * name. */
ldv_closure ldv_closure_of_runtime_name(const char *name);

/* The same for a label of -hT or -hd, where any other name is a constructor's. But -hd writes a
 * function and a thunk alike, between angle brackets, so their kind stays unknown. */
ldv_closure ldv_closure_of_description(const char *description);

/* The kind of an info table with this closure type, as GHC 9 numbers them. */
ldv_closure ldv_closure_of_number(uint64_t type);

/* The length of the module in "Data.Map.Bin" or "GHC.Types.:", without its last dot. */
size_t ldv_module_length(const char *name);

/* "containers-0.6.7" and "pandoc-3.1-Hn4Xq" lose their version and all that follows it. */
size_t ldv_package_length(const char *unit, size_t length);

/* The length of a name without its last "_part". */
size_t ldv_without_last_part(const char *name, size_t length);

/* The length of a name without the tag that the compiler adds, as in "go_s3lO". */
size_t ldv_untagged_length(const char *name, size_t length);

/* False for a name that the compiler made up, such as "sat" or "lvl12". */
bool ldv_name_is_telling(const char *name, size_t length);

/* "byte array" */
const char *ldv_closure_noun(ldv_closure closure);

/* Sets the description, without its package, and those other parts that it tells and that are not
 * set yet. A constructor is written "containers-0.6.7:Data.Map.Internal.Bin". A function or a thunk
 * is "<Main.go>" under GHC 9.0, and "<main:Main.go>" under 9.6. The text must outlive the parts. */
void ldv_parts_describe(ldv_parts *parts, const char *description, ldv_arena *arena);

/* A type from the info-table map. Its variables lose the tag that differs between builds, as in
 * "a1_a25m". A lone variable says nothing, and gives an empty string. */
const char *ldv_plain_type(const char *type, ldv_arena *arena);

/* "src/Acc.hs:(16,1)-(18,9)" becomes "Acc.hs:16". */
const char *ldv_short_place(const char *location, ldv_arena *arena);

/* "thunk in Main.bump, Acc.hs:16", "Bin :: Map" or "byte array". */
const char *ldv_closure_name(const ldv_parts *parts, ldv_arena *arena);

#endif
