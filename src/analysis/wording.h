/* Text from a profile, as part of a sentence. */
#ifndef LDV_ANALYSIS_WORDING_H
#define LDV_ANALYSIS_WORDING_H

#include "base/text.h"

enum {
    LDV_NAME_IN_SENTENCE = 56 /* bytes */
};

/* Printable, and without its middle if it is over `bytes` long. */
static inline const char *ldv_excerpt(ldv_arena *arena, const char *raw, size_t bytes)
{
    return ldv_text_shorten(arena, ldv_text_printable(arena, raw), bytes);
}

/* The same, between “quotes”. */
static inline const char *ldv_quoted(ldv_arena *arena, const char *raw, size_t bytes)
{
    return ldv_arena_printf(arena, "“%s”", ldv_excerpt(arena, raw, bytes));
}

#endif
