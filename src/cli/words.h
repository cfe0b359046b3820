/* Choosing from a list of words, and suggesting one for a mistake. */
#ifndef LDV_CLI_WORDS_H
#define LDV_CLI_WORDS_H

#include "cli/settings.h"

/* Lists are words between bars, such as "light|dark|print". These have their enum's order. */
#define COMMANDS "chart|summary|table|diff|check|probe|hp2ps"
#define FORMATS "svg|pdf|png|ps|eps|html|text|md|json|csv"

typedef struct {
    char s[24];
} word;

/* Empty past the end of the list. */
word word_at(const char *list, size_t index);

/* The index of the word that is the first `length` bytes of `text`, in any case; or -1. */
int find_word(const char *list, const char *text, size_t length);

/* The word that `text` was probably meant to be; empty if none is close. */
word nearest_word(const char *list, const char *text, size_t length);

/* As find_word(), but prints a usage error about `what` if there is none. */
int choose_word(const char *list, const char *text, size_t length, const char *what);

#endif
