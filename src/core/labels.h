/* From a band's parts to its name and, where an input gives only a name, from that to its parts. */
#ifndef LDV_CORE_LABELS_H
#define LDV_CORE_LABELS_H

#include "core/parts.h"

#include <ldvplot/profile.h>

/* The parts must outlive the label. */
ldv_label ldv_label_of_parts(const ldv_parts *parts, ldv_arena *arena);

/* The label's own parts, or what its name tells in a profile of this kind. */
ldv_parts ldv_parts_of_label(const ldv_label *label, ldv_kind kind, ldv_arena *arena);

/* Splits "inner/caller/outer". */
const ldv_stack *ldv_stack_of_text(const char *text, ldv_arena *arena);

#endif
