#include "cli/words.h"

#include "cli/allocation.h"
#include "cli/messages.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    LONGEST_WORD = 24
};

bool is_offered(const choice *c, command_set to)
{
    return !c->commands || c->commands & to;
}

const choice *find_choice(const choice *choices, const char *text, size_t length)
{
    for (const choice *c = choices; c->word; c++)
        if (strlen(c->word) == length && strncasecmp(c->word, text, length) == 0)
            return c;
    return NULL;
}

const choice *choice_of(const choice *choices, unsigned value)
{
    for (const choice *c = choices; c->word; c++)
        if (c->value == value)
            return c;
    return NULL;
}

void add_word(word_list *list, const char *separator, const char *word)
{
    size_t used = strlen(list->s);
    snprintf(list->s + used, sizeof list->s - used, "%s%s", used ? separator : "", word);
}

word_list list_choices(const choice *choices, command_set offered_to, const char *separator)
{
    word_list list = {{0}};
    for (const choice *c = choices; c->word; c++)
        if (is_offered(c, offered_to))
            add_word(&list, separator, c->word);
    return list;
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Edits, where swapping two neighbours is one. Neither text is over LONGEST_WORD. */
static size_t distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            cost[i][j] = i + j;
            if (i == 0 || j == 0)
                continue;
            bool same = tolower((unsigned char)a[i - 1]) == b[j - 1];
            cost[i][j] =
                least(least(cost[i - 1][j], cost[i][j - 1]) + 1, cost[i - 1][j - 1] + !same);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[a_length][b_length];
}

void weigh_word(guess *g, const char *word)
{
    size_t own = strlen(word), shorter = least(own, g->length);
    if (own > LONGEST_WORD || g->length > LONGEST_WORD)
        return;
    bool prefix = shorter >= 3 && strncasecmp(word, g->text, shorter) == 0;
    size_t edits = prefix ? 1 : distance(g->text, g->length, word, own);
    if (edits < (g->nearest ? g->edits : g->length / 4 + 2) && edits < g->length) {
        g->nearest = word;
        g->edits = edits;
    }
}

status refuse_word(const guess *g, const char *what, const word_list *known)
{
    char *hint = g->nearest
                     ? format_string("Did you mean %s? The choices are %s.", g->nearest, known->s)
                     : format_string("The choices are %s.", known->s);
    say_usage(hint, "\"%.*s\" is not a known %s", (int)g->length, g->text, what);
    free(hint);
    return STATUS_USAGE;
}

status refuse_choice(const choice *choices, command_set offered_to, const char *text, size_t length,
                     const char *what)
{
    guess g = {.text = text, .length = length};
    for (const choice *c = choices; c->word; c++)
        if (is_offered(c, offered_to))
            weigh_word(&g, c->word);
    word_list known = list_choices(choices, offered_to, "|");
    return refuse_word(&g, what, &known);
}
