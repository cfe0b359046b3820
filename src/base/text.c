#include "base/text.h"

#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

#define DIGITS "0123456789"

enum {
    REPLACEMENT = 0xfffd,
    MAX_GROWTH = 4 /* one byte can become "\x1b" */
};

static bool is_continuation(char byte)
{
    return ((uint8_t)byte & 0xc0) == 0x80;
}

uint32_t ldv_text_next(const char **text)
{
    uint8_t lead = (uint8_t) * *text;
    if (lead < 0x80) {
        ++*text;
        return lead;
    }
    /* A character that GHC's -L cut short is one fault, however many of its bytes are left. */
    int expected = (uint8_t)utf8proc_utf8class[lead], length = 1;
    while (length < expected && is_continuation((*text)[length]))
        length++;
    int32_t code;
    bool valid = utf8proc_iterate((const uint8_t *)*text, length, &code) > 0;
    *text += length;
    return valid ? (uint32_t)code : REPLACEMENT;
}

/* Characters that reorder or break the text around them, or that XML forbids. */
static bool is_unsafe(uint32_t code)
{
    return (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069) ||
           code == 0xfffe || code == 0xffff;
}

static size_t encode(char out[8], uint32_t code, bool printable)
{
    if (printable && (code == '\n' || code == '\t'))
        return (size_t)snprintf(out, 8, "\\%c", code == '\n' ? 'n' : 't');
    if (printable && (code < 0x20 || (code >= 0x7f && code < 0xa0)))
        return (size_t)snprintf(out, 8, "\\x%02x", (unsigned)code);
    if (printable && is_unsafe(code))
        code = REPLACEMENT;
    return (size_t)utf8proc_encode_char((int32_t)code, (uint8_t *)out);
}

static char *clean_into(char *out, size_t size, const char *raw, bool printable)
{
    size_t used = 0;
    while (*raw) {
        char piece[8];
        size_t length = encode(piece, ldv_text_next(&raw), printable);
        if (used + length >= size)
            break;
        memcpy(out + used, piece, length);
        used += length;
    }
    if (size > 0)
        out[used] = '\0';
    return out;
}

static const char *clean(ldv_arena *arena, const char *raw, bool printable)
{
    const char *at = raw;
    while (*at >= ' ' && *at <= '~')
        at++;
    if (!*at)
        return raw;
    size_t size = strlen(raw) * MAX_GROWTH + 1;
    char *out = ldv_arena_array(arena, size, 1);
    return out ? clean_into(out, size, raw, printable) : "";
}

char *ldv_printable(char *out, size_t size, const char *raw)
{
    return clean_into(out, size, raw, true);
}

const char *ldv_text_printable(ldv_arena *arena, const char *raw)
{
    return clean(arena, raw, true);
}

const char *ldv_text_valid(ldv_arena *arena, const char *raw)
{
    return clean(arena, raw, false);
}

size_t ldv_text_boundary(const char *text, size_t at)
{
    while (at > 0 && is_continuation(text[at]))
        at--;
    return at;
}

const char *ldv_text_shorten(ldv_arena *arena, const char *text, size_t bytes)
{
    size_t length = strlen(text);
    if (length <= bytes)
        return text;
    size_t head = ldv_text_boundary(text, bytes - bytes * 2 / 5);
    size_t tail = ldv_text_boundary(text, length - bytes * 2 / 5);
    return ldv_arena_printf(arena, "%.*s…%s", (int)head, text, text + tail);
}

size_t ldv_text_columns(const char *text)
{
    size_t columns = 0;
    while (*text)
        columns += (size_t)utf8proc_charwidth((int32_t)ldv_text_next(&text));
    return columns;
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

int ldv_text_compare(const char *a, const char *b)
{
    while (*a && *b) {
        size_t length = 1;
        if (is_digit(*a) && is_digit(*b)) {
            length = strspn(a, DIGITS);
            size_t other = strspn(b, DIGITS);
            if (length != other)
                return length < other ? -1 : 1;
        }
        for (; length > 0; length--, a++, b++)
            if (*a != *b)
                return (uint8_t)*a - (uint8_t)*b;
    }
    return (uint8_t)*a - (uint8_t)*b;
}

bool ldv_text_is_word(const char *text, const char *word)
{
    for (; *word; text++, word++)
        if ((*text | 0x20) != *word)
            return false;
    return !*text;
}

bool ldv_text_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool ldv_text_ends_with(const char *text, const char *suffix)
{
    size_t length = strlen(text), tail = strlen(suffix);
    return length >= tail && strcmp(text + length - tail, suffix) == 0;
}
