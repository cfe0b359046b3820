/* Shorter forms of a band's name. It gives up what says least first: a package's hash and version,
 * a tail of `main`, lambda frames, outer frames, and then a CAF's module prefix. */
#ifndef LDV_PRESENT_SHORT_NAMES_H
#define LDV_PRESENT_SHORT_NAMES_H

#include "chart/content.h"
#include "core/parts.h"

/* For each name, its forms, which still differ from those of the others. `names` are printable, and
 * a label may be NULL. NULL if there is no memory. */
const ldv_name_forms *ldv_forms_of_names(const char *const *names, const ldv_label *const *labels,
                                         size_t all, ldv_kind kind, ldv_arena *arena);

/* Replaces each name that is over `bytes` long with its first form that is not, or its last. If
 * there is one, all names take their harmless forms, so that they look alike. */
void ldv_shorten_names(const char **names, const ldv_label *const *labels, size_t count,
                       ldv_kind kind, size_t bytes, ldv_arena *arena);

#endif
