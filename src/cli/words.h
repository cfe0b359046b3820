/* Choosing from a list of words, and suggesting one for a mistake. */
#ifndef LDV_CLI_WORDS_H
#define LDV_CLI_WORDS_H

#include "cli/settings.h"

/* A list of choices ends with a NULL word. */
typedef struct {
    const char *word;
    unsigned value;
    command_set commands; /* those that take it; 0 is all that take its option */
} choice;

bool is_offered(const choice *c, command_set to);

/* The choice that is the first `length` bytes of `text`, in any case; or NULL. */
const choice *find_choice(const choice *choices, const char *text, size_t length);

/* The choice that has this value, or NULL. */
const choice *choice_of(const choice *choices, unsigned value);

typedef struct {
    char s[256];
} word_list;

void add_word(word_list *list, const char *separator, const char *word);
word_list list_choices(const choice *choices, command_set offered_to, const char *separator);

/* What a mistaken text was probably meant to be. Set `text` and `length`, and weigh each word. */
typedef struct {
    const char *text;
    size_t length;
    const char *nearest; /* NULL while no word is close */
    size_t edits;
} guess;

void weigh_word(guess *g, const char *word);

/* Prints that the text is not a known `what`. Returns STATUS_USAGE. */
status refuse_word(const guess *g, const char *what, const word_list *known);
status refuse_choice(const choice *choices, command_set offered_to, const char *text, size_t length,
                     const char *what);

#endif
