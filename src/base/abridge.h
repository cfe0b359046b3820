/* Shortening a list of names so that they can still be told apart. */
#ifndef LDV_BASE_ABRIDGE_H
#define LDV_BASE_ABRIDGE_H

#include "base/memory.h"

/* What a reader would see of a name, which loses its middle if it is too long. */
typedef const char *ldv_abridge(void *context, const char *name);

/* Replaces each of the names, which are valid UTF-8, that would look like a different one with the
 * part in which they differ. */
void ldv_abridge_apart(ldv_arena *arena, const char **names, size_t count, ldv_abridge *abridge,
                       void *context);

/* Sets the names apart, and then applies ldv_text_shorten() to each. */
void ldv_abridge_all(ldv_arena *arena, const char **names, size_t count, size_t bytes);

#endif
