#include "read/z_encoding.h"

#include "base/sink.h"
#include "base/text.h"
#include "core/closures.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum {
    LARGEST_TUPLE = 64
};

/* "z3bbU" is a code point, "Z2T" a pair and "Z2H" an unboxed one. Returns what follows. */
static const char *put_numbered(ldv_sink *out, const char *at)
{
    char *end;
    unsigned long number = strtoul(at + 1, &end, *at == 'z' ? 16 : 10);
    if (*at == 'z' && *end == 'U' && number > 0 && number <= 0x10ffff) {
        uint8_t bytes[4];
        ldv_sink_write(out, bytes, (size_t)utf8proc_encode_char((int32_t)number, bytes));
    } else if (*at == 'Z' && (*end == 'T' || *end == 'H') && number <= LARGEST_TUPLE) {
        ldv_sink_puts(out, *end == 'T' ? "(" : "(#");
        ldv_sink_repeat(out, ',', number > 0 ? number - 1 : 0);
        ldv_sink_puts(out, *end == 'T' ? ")" : "#)");
    } else {
        ldv_sink_write(out, at, 1);
        return at + 1;
    }
    return end + 1;
}

static const char *decode(const char *at, size_t length, ldv_arena *arena)
{
    static const char *const codes[] = {"zabcdeghilmnpqrstuvz", "ZLRMNCZ"},
                             *const characters[] = {" &|^$=>#.<-!+'\\/*_%z", " ()[]:Z"};
    ldv_sink out = {0};
    for (const char *end = at + length; at < end;) {
        size_t table = *at == 'Z';
        const char *code =
            *at == codes[table][0] && at + 1 < end ? strchr(codes[table] + 1, at[1]) : NULL;
        if (code) {
            ldv_sink_write(&out, &characters[table][code - codes[table]], 1);
            at += 2;
        } else if (*at == codes[table][0] && at[1] >= '0' && at[1] <= '9') {
            at = put_numbered(&out, at);
        } else {
            ldv_sink_write(&out, at++, 1);
        }
    }
    const char *text = ldv_arena_string(arena, ldv_sink_data(&out, NULL));
    arena->failed |= out.failure != 0;
    ldv_sink_release(&out);
    return text;
}

static const char *take_field(const char **at, ldv_arena *arena)
{
    size_t length = strcspn(*at, "_");
    const char *field = decode(*at, length, arena);
    *at += length + ((*at)[length] != '\0');
    return field;
}

ldv_haskell_name ldv_read_symbol(const char *symbol, ldv_arena *arena)
{
    ldv_haskell_name name = {"", "", ""};
    size_t length = strlen(symbol) - (ldv_text_ends_with(symbol, "_info") ? strlen("_info") : 0);
    const char *at = ldv_arena_copy(arena, symbol, length);
    if (ldv_text_starts_with(at, "stg_") || !strchr(at, '_')) {
        name.name = at;
        return name;
    }
    /* The main package is left out, and a module has no dash. */
    name.module = take_field(&at, arena);
    if (strchr(name.module, '-') || *name.module < 'A' || *name.module > 'Z') {
        name.package = ldv_arena_copy(arena, name.module,
                                      ldv_package_length(name.module, strlen(name.module)));
        name.module = take_field(&at, arena);
    }
    name.name = take_field(&at, arena);
    return name;
}
