#include "cli/words.h"

#include "cli/allocation.h"
#include "cli/messages.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

word word_at(const char *list, size_t index)
{
    for (; index > 0 && *list; list++)
        index -= *list == '|';
    word found = {{0}};
    snprintf(found.s, sizeof found.s, "%.*s", (int)strcspn(list, "|"), list);
    return found;
}

int find_word(const char *list, const char *text, size_t length)
{
    word candidate;
    for (int i = 0; *(candidate = word_at(list, (size_t)i)).s; i++)
        if (strlen(candidate.s) == length && strncasecmp(candidate.s, text, length) == 0)
            return i;
    return -1;
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Edits, where swapping two neighbours is one. Neither text is longer than a word. */
static size_t distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t cost[sizeof(word) + 1][sizeof(word) + 1];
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

word nearest_word(const char *list, const char *text, size_t length)
{
    word best = {{0}}, candidate;
    size_t best_distance = length / 4 + 2;
    for (size_t i = 0; length <= sizeof(word) && *(candidate = word_at(list, i)).s; i++) {
        size_t own = strlen(candidate.s), shorter = least(own, length);
        bool prefix = shorter >= 3 && strncasecmp(candidate.s, text, shorter) == 0;
        size_t edits = prefix ? 1 : distance(text, length, candidate.s, own);
        if (edits < best_distance && edits < length) {
            best = candidate;
            best_distance = edits;
        }
    }
    return best;
}

int choose_word(const char *list, const char *text, size_t length, const char *what)
{
    int index = find_word(list, text, length);
    if (index >= 0)
        return index;
    word nearest = nearest_word(list, text, length);
    char *hint = *nearest.s ? format_string("Did you mean %s? The choices are %s.", nearest.s, list)
                            : format_string("The choices are %s.", list);
    say_usage(hint, "\"%.*s\" is not a known %s", (int)length, text, what);
    free(hint);
    return -1;
}
