/* Lines and words of the two text formats. */
#ifndef LDV_READ_LINES_H
#define LDV_READ_LINES_H

#include "base/input.h"
#include "base/name_table.h"

#include <string.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

typedef struct {
    const char *at, *end;
} ldv_span;

typedef struct {
    ldv_input *input;
    uint64_t number; /* of the current line */
    char newline;
    ldv_span line;   /* without its line end; valid until the next one is read */
    bool terminated; /* false for a last line with no line end, which may have been cut short */
    ldv_error error; /* why reading stopped early, if the status is not LDV_OK */
} ldv_lines;

/* `skipped` lines have been read from the input already. */
ldv_lines ldv_lines_start(ldv_input *input, uint64_t skipped);

/* Moves to the next line that is not blank. False at the end, or on an error. */
bool ldv_lines_next(ldv_lines *lines);

/* Makes the next call of ldv_lines_next() give the current line again. */
void ldv_lines_unread(ldv_lines *lines);

static inline bool ldv_is_blank(char c)
{
    return c == ' ' || c == '\t';
}

static inline size_t ldv_span_length(ldv_span span)
{
    return (size_t)(span.end - span.at);
}

static inline bool ldv_span_is(ldv_span span, const char *text)
{
    return ldv_span_length(span) == strlen(text) && memcmp(span.at, text, strlen(text)) == 0;
}

static inline ldv_span ldv_span_trim(ldv_span span)
{
    while (span.at < span.end && ldv_is_blank(*span.at))
        span.at++;
    while (span.at < span.end && ldv_is_blank(span.end[-1]))
        span.end--;
    return span;
}

/* Takes the first word off a span. */
static inline ldv_span ldv_span_word(ldv_span *rest)
{
    const char *at = rest->at;
    while (at < rest->end && ldv_is_blank(*at))
        at++;
    ldv_span word = {at, at};
    while (word.end < rest->end && !ldv_is_blank(*word.end))
        word.end++;
    rest->at = word.end;
    return word;
}

/* The next `byte`, which is not NUL, if it is within 1 KiB in an input's window; or NULL. */
static inline const char *ldv_scan_for(const char *at, const char *end, char byte)
{
#ifdef __SSE2__
    /* memchr() would branch on the distance, which is hard to predict. */
    uint64_t found = 0;
    for (int i = 0; i < LDV_INPUT_PADDING; i += 16) {
        __m128i same = _mm_cmpeq_epi8(_mm_loadu_si128((const void *)(at + i)), _mm_set1_epi8(byte));
        found |= (uint64_t)_mm_movemask_epi8(same) << i;
    }
    if (found)
        return at + __builtin_ctzll(found);
#endif
    return memchr(at, byte, LDV_MIN((size_t)(end - at), (size_t)1024));
}

/* Reads up to 16 digits from an input's window, and returns their end. The first eight are taken
 * at once, since a loop over so few would mostly be spent on mispredicted branches. */
static inline const char *ldv_scan_digits(const char *at, uint64_t *value)
{
    const uint64_t ones = 0x0101010101010101U;
    uint64_t digits = ldv_little_endian(at) ^ '0' * ones;
    uint64_t others = ((digits + 0x76 * ones) | digits) & 0x80 * ones;
    unsigned count = others ? (unsigned)__builtin_ctzll(others) / 8 : 8;
    digits = digits << (32 - 4 * count) << (32 - 4 * count);
    digits = (digits * (10 << 8 | 1) >> 8) & 0x00ff00ff00ff00ffU;
    digits = (digits * (100 << 16 | 1) >> 16) & 0x0000ffff0000ffffU;
    *value = digits * ((uint64_t)10000 << 32 | 1) >> 32;
    for (; !others && count < 16 && at[count] >= '0' && at[count] <= '9'; count++)
        *value = *value * 10 + (unsigned)(at[count] - '0');
    return at + count;
}

/* For quoting a span in a message, with "%.*s". */
#define LDV_QUOTED(span) (int)(ldv_span_length(span) < 60 ? ldv_span_length(span) : 60), (span).at

/* A count as GHC prints it: one past 2^63 is negative, and so is one with a minus sign. */
bool ldv_span_count(ldv_span word, int64_t *count);
bool ldv_span_time(ldv_span word, double *time);

#endif
