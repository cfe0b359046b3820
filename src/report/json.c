#include "report/json.h"

#include "base/text.h"

#include <errno.h>
#include <math.h>
#include <string.h>

json_t *ldv_json_text(const char *raw)
{
    ldv_arena arena = {0};
    const char *text = ldv_text_valid(&arena, raw);
    json_t *string = arena.failed ? NULL : json_string_nocheck(text);
    ldv_arena_free(&arena);
    return string;
}

json_t *ldv_json_number(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

static void keep_if(bool ok, json_t **container)
{
    if (!ok) {
        json_decref(*container);
        *container = NULL;
    }
}

void ldv_json_append(json_t **container, json_t *value)
{
    keep_if(json_array_append_new(*container, value) == 0, container);
}

void ldv_json_set(json_t **container, const char *key, json_t *value)
{
    keep_if(json_object_set_new_nocheck(*container, key, value) == 0, container);
}

json_t *ldv_json_query(const ldv_terms *terms)
{
    json_t *query = json_object();
    for (ldv_term term = 0; term < LDV_TERM_COUNT; term++)
        if (*terms->query[term])
            ldv_json_set(&query, ldv_term_names[term], ldv_json_text(terms->query[term]));
    return query;
}

json_t *ldv_json_warnings(const ldv_warning *warnings, size_t count)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        ldv_json_append(&list, json_pack("{ss so}", "code", warnings[i].code, "message",
                                         ldv_json_text(warnings[i].message)));
    return list;
}

static int put_piece(const char *text, size_t size, void *sink)
{
    for (const char *bracket; (bracket = memchr(text, '<', size));) {
        size_t plain = (size_t)(bracket - text);
        ldv_sink_write(sink, text, plain);
        ldv_sink_puts(sink, "\\u003c");
        text += plain + 1;
        size -= plain + 1;
    }
    ldv_sink_write(sink, text, size);
    return 0;
}

void ldv_json_put(ldv_sink *sink, json_t *value, size_t jansson_flags)
{
    size_t flags = JSON_ENCODE_ANY | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(15) | jansson_flags;
    if ((!value || json_dump_callback(value, put_piece, sink, flags) != 0) && !sink->failure)
        sink->failure = ENOMEM;
    json_decref(value);
}

bool ldv_json_write(ldv_sink *sink, json_t *report, ldv_error *error)
{
    ldv_json_put(sink, report, JSON_INDENT(1));
    ldv_sink_puts(sink, "\n");
    return ldv_sink_check(sink, error);
}
