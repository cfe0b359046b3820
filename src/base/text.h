/* Making the raw bytes of a profile into text. */
#ifndef LDV_BASE_TEXT_H
#define LDV_BASE_TEXT_H

#include "base/memory.h"

/* As ldv_printable(), at any length. May return `raw` itself. */
const char *ldv_text_printable(ldv_arena *arena, const char *raw);

/* Only replaces invalid UTF-8, with U+FFFD. May return `raw` itself. */
const char *ldv_text_valid(ldv_arena *arena, const char *raw);

/* Decodes the character at *text, which is not the final NUL, and moves past it. */
uint32_t ldv_text_next(const char **text);

/* The start of the character that holds the byte `at`, in valid UTF-8. */
size_t ldv_text_boundary(const char *text, size_t at);

/* Valid UTF-8 with its middle replaced by an ellipsis, if it is over `bytes` long. */
const char *ldv_text_shorten(ldv_arena *arena, const char *text, size_t bytes);

/* How many cells of a terminal printable text takes. */
size_t ldv_text_columns(const char *text);

/* As strcmp(), but runs of digits compare as numbers. */
int ldv_text_compare(const char *a, const char *b);

/* Whether the text is this word of small ASCII letters, in either case. strcasecmp() would follow
 * the locale, and in Turkish I is not the capital of i. */
bool ldv_text_is_word(const char *text, const char *word);

bool ldv_text_starts_with(const char *text, const char *prefix);
bool ldv_text_ends_with(const char *text, const char *suffix);

#endif
