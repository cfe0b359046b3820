/* The inside of a sink. A zeroed struct collects text in memory. */
#ifndef LDV_BASE_SINK_H
#define LDV_BASE_SINK_H

#include "base/memory.h"
#include "base/replacement.h"

struct ldv_sink {
    LDV_ARRAY(char) buffer;
    int failure; /* the first errno */
    bool has_fd, owns_fd, replaces;
    bool prepared, committed;
    int fd;
    ldv_replacement file; /* if it `replaces` */
};

void ldv_sink_puts(ldv_sink *sink, const char *text);
void ldv_sink_integer(ldv_sink *sink, int64_t value);
void ldv_sink_repeat(ldv_sink *sink, char c, size_t count);

/* Raw text, made printable and escaped for XML or HTML content and attributes. */
void ldv_sink_markup(ldv_sink *sink, const char *raw);

/* False if a write has failed. */
bool ldv_sink_check(const ldv_sink *sink, ldv_error *error);

/* Frees what a sink on the stack holds. */
void ldv_sink_release(ldv_sink *sink);

#endif
