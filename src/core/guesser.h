/* Guesses which band a label is, for less than it costs to look the label up.
 *
 * Some programs' censuses list their labels in much the same order, so that the next is one that
 * has followed the last before. Others shuffle them, and there a few bytes of the label say more.
 *
 * Every call may read LDV_GUESS_WINDOW bytes from the start of `text`, however short it is. */
#ifndef LDV_CORE_GUESSER_H
#define LDV_CORE_GUESSER_H

#include "base/name_table.h"

#include <string.h>

#define LDV_GUESS_WINDOW LDV_ARENA_READABLE
#define LDV_SKETCH_BITS 14

typedef struct {
    uint32_t latest, earlier; /* LDV_NO_NAME for none */
} ldv_successors;

typedef struct {
    const ldv_name_table *labels;         /* numbered as the bands are */
    LDV_ARRAY(ldv_successors) successors; /* by band + 1; the first is for the start of a census */
    uint32_t *by_sketch;                  /* band + 1, or 0 */
    uint32_t last;                        /* band + 1, or 0 */
    size_t surprises; /* labels of this census that were no successor of the one before them */
    bool shuffled;    /* the last census had so many that successors are not worth trying */
} ldv_guesser;

/* These return false if there is no memory. The guesser must be freed in any case. */
bool ldv_guesser_start(ldv_guesser *guesser, const ldv_name_table *labels);
bool ldv_guesser_add_band(ldv_guesser *guesser);

/* `count` is the number of labels that the census had. */
void ldv_guesser_end_census(ldv_guesser *guesser, size_t count);
void ldv_guesser_free(ldv_guesser *guesser);

/* A window's worth of bytes, of which the first `length` are all ones. */
static inline const char *ldv_prefix_mask(size_t length)
{
    static const int64_t ones[2 * LDV_GUESS_WINDOW / 8] = {-1, -1, -1, -1, -1, -1, -1, -1};
    return (const char *)ones + LDV_GUESS_WINDOW - length;
}

/* Up to `width` bytes are compared with no branch on the length, which is hard to predict. */
static inline bool ldv_starts_with_label(const char *text, const ldv_name *label, size_t width)
{
    if (label->length > width)
        return memcmp(text, label->text, label->length) == 0;
    const char *mask = ldv_prefix_mask(label->length);
    uint64_t __attribute__((vector_size(16))) a, b, kept, differences = {0};
    for (size_t at = 0; at < width; at += sizeof a) {
        memcpy(&a, label->text + at, sizeof a);
        memcpy(&b, text + at, sizeof b);
        memcpy(&kept, mask + at, sizeof kept);
        differences |= (a ^ b) & kept;
    }
    return (differences[0] | differences[1]) == 0;
}

static inline bool ldv_band_comes_next(const ldv_guesser *guesser, uint32_t band, const char *text,
                                       size_t available, char terminator)
{
    if (band == LDV_NO_NAME)
        return false;
    const ldv_name *label = &guesser->labels->list.items[band];
    return label->length < available && text[label->length] == terminator &&
           ldv_starts_with_label(text, label, LDV_GUESS_WINDOW / 2);
}

/* A successor of the last band whose label `text` starts with, or LDV_NO_NAME. The label must be
 * followed by `terminator`, within `available` bytes. */
static inline uint32_t ldv_guess_next(const ldv_guesser *guesser, const char *text,
                                      size_t available, char terminator)
{
    if (guesser->shuffled)
        return LDV_NO_NAME;
    const ldv_successors *next = &guesser->successors.items[guesser->last];
    return ldv_band_comes_next(guesser, next->latest, text, available, terminator) ? next->latest
           : ldv_band_comes_next(guesser, next->earlier, text, available, terminator)
               ? next->earlier
               : LDV_NO_NAME;
}

/* A hash of a label's start, middle and end. Two labels that share one only cost a look-up. */
static inline size_t ldv_sketch(const char *text, size_t length)
{
    size_t tail = LDV_MAX(length, (size_t)8) - 8;
    uint64_t words = ldv_little_endian(text) * 3 + ldv_little_endian(text + tail / 2) * 5 +
                     ldv_little_endian(text + tail);
    words &= ldv_little_endian(ldv_prefix_mask(length - tail));
    return (size_t)(((words ^ words >> 32) + length) * 0x9e3779b97f4a7c15U >>
                    (64 - LDV_SKETCH_BITS));
}

/* The band with this label, or LDV_NO_NAME. It becomes a successor of the last band. */
static inline uint32_t ldv_guesser_find(ldv_guesser *guesser, const char *text, size_t length)
{
    const ldv_name *labels = guesser->labels->list.items;
    uint32_t *guess = &guesser->by_sketch[ldv_sketch(text, length)], band = *guess - 1;
    if (band == LDV_NO_NAME || labels[band].length != length ||
        !ldv_starts_with_label(text, &labels[band], LDV_GUESS_WINDOW)) {
        band = ldv_names_find(guesser->labels, text, length);
        if (band == LDV_NO_NAME)
            return band;
        *guess = band + 1;
    }
    ldv_successors *next = &guesser->successors.items[guesser->last];
    guesser->surprises += next->latest != band;
    *next = (ldv_successors){band, next->latest};
    return band;
}

#endif
