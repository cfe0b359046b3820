#include "read/readers.h"

#include "base/error.h"
#include "base/sink.h"
#include "core/ledger.h"
#include "read/header.h"

enum {
    SITE_FIELDS = 5
};

typedef struct {
    ldv_ledger *ledger;
    ldv_error *error;
    bool started, ended;
} trace_reader;

static bool fail_form(trace_reader *reader, const char *form)
{
    return ldv_fail(reader->error, LDV_ERROR_INPUT, "Mend that line, or record the trace again.",
                    "expected \"%s\"", form);
}

/* Takes a number off the line. It is the reader's hot path, so it does not split the word first. */
static inline bool take_number(ldv_span *rest, uint64_t *number)
{
    const char *at = rest->at;
    while (at < rest->end && ldv_is_blank(*at))
        at++;
    const char *end = ldv_scan_digits(at, number);
    if (end == at || (end < rest->end && !ldv_is_blank(*end))) {
        ldv_span after = *rest, word = ldv_span_word(&after);
        if (!ldv_read_unsigned(word.at, word.end, number))
            return false;
        end = word.end;
    }
    rest->at = end;
    return true;
}

static bool take_size(ldv_span *rest, int64_t *size)
{
    uint64_t number;
    if (!take_number(rest, &number))
        return ldv_span_count(ldv_span_word(rest), size);
    *size = (int64_t)number;
    return true;
}

static bool is_spent(ldv_span rest)
{
    rest = ldv_span_trim(rest);
    return rest.at == rest.end || *rest.at == '#';
}

static bool read_death(trace_reader *reader, ldv_span rest)
{
    ldv_death death = {.site = LDV_NO_SITE};
    bool ok = take_number(&rest, &death.born);
    bool used = ok && take_number(&rest, &death.last_use);
    ok = ok && (used || ldv_span_is(ldv_span_word(&rest), "-")) &&
         take_number(&rest, &death.died) && take_size(&rest, &death.bytes) &&
         (is_spent(rest) || (take_number(&rest, &death.site) && is_spent(rest)));
    if (!ok)
        return fail_form(reader, "DEAD born last_use died bytes [site]");
    if (used && death.last_use == LDV_NEVER_USED)
        death.born = 0; /* there is no era 0, so the ledger refuses this as out of order */
    return ldv_ledger_add_death(reader->ledger, &death, reader->error);
}

static bool read_census(trace_reader *reader, ldv_span rest)
{
    uint64_t era;
    ldv_census census;
    if (!take_number(&rest, &era) || !ldv_span_time(ldv_span_word(&rest), &census.time) ||
        !take_size(&rest, &census.not_used) || !take_size(&rest, &census.used) ||
        !take_size(&rest, &census.inherent) || !is_spent(rest))
        return fail_form(reader, "CENSUS era time not_used used inherent");
    size_t expected = reader->ledger->censuses.count + 1;
    if (era != expected)
        return ldv_fail(reader->error, LDV_ERROR_INPUT, "CENSUS lines count up from 1.",
                        "expected the census of era %zu", expected);
    return ldv_ledger_add_census(reader->ledger, census.time, census.not_used, census.used,
                                 census.inherent, reader->error);
}

/* Appends the next field, unescaped, and a NUL. */
static void take_field(ldv_span *rest, ldv_sink *out)
{
    const char *tab = memchr(rest->at, '\t', ldv_span_length(*rest));
    ldv_span field = ldv_span_trim((ldv_span){rest->at, tab ? tab : rest->end});
    rest->at = tab ? tab + 1 : rest->end;
    for (const char *at = field.at; at < field.end; at++) {
        const char *c = at;
        if (*at == '\\' && at + 1 < field.end && (at[1] == 't' || at[1] == 'n' || at[1] == '\\'))
            c = *++at == 't' ? "\t" : *at == 'n' ? "\n" : "\\";
        ldv_sink_write(out, c, 1);
    }
    ldv_sink_write(out, "", 1);
}

static bool read_site(trace_reader *reader, ldv_span rest)
{
    uint64_t id;
    if (!take_number(&rest, &id) || id == LDV_NO_SITE)
        return fail_form(reader, "SITE id, then five fields, each after a TAB");
    while (rest.at < rest.end && *rest.at == ' ')
        rest.at++;
    if (rest.at < rest.end && *rest.at++ != '\t')
        return ldv_fail(
            reader->error, LDV_ERROR_INPUT,
            "Names can hold blanks, so use a copy of the trace that still has its TABs.",
            "the fields of SITE are not separated by TABs");
    ldv_sink text = {0};
    size_t starts[SITE_FIELDS];
    for (size_t i = 0; i < SITE_FIELDS; i++) {
        starts[i] = text.buffer.count;
        take_field(&rest, &text);
    }
    const char *all = text.buffer.items;
    bool ok = ldv_sink_check(&text, reader->error) &&
              ldv_ledger_add_site(reader->ledger, id,
                                  &(ldv_site){all + starts[0], all + starts[1], all + starts[2],
                                              all + starts[3], all + starts[4]},
                                  reader->error);
    ldv_sink_release(&text);
    return ok;
}

static bool read_version(trace_reader *reader, ldv_span rest)
{
    uint64_t version;
    if (reader->started)
        return ldv_fail_second_run(reader->error, "a second LDV_TRACE");
    reader->started = true;
    if (!take_number(&rest, &version))
        return fail_form(reader, "LDV_TRACE 1");
    return version == 1 || ldv_fail(reader->error, LDV_ERROR_INPUT, "Use a newer ldvplot.",
                                    "this release reads only version 1 of the trace format");
}

static bool read_line(trace_reader *reader, ldv_lines *lines)
{
    ldv_span rest = lines->line, word = ldv_span_word(&rest);
    if (*word.at == '#')
        return true;
    if (ldv_span_is(word, "LDV_TRACE"))
        return read_version(reader, rest);
    if (reader->ended)
        return ldv_fail(reader->error, LDV_ERROR_INPUT, "Move END_TRACE to the end.",
                        "a record follows END_TRACE");
    if (ldv_span_is(word, "END_TRACE"))
        return reader->ended = true;
    if (!lines->terminated)
        return true; /* cut short, which the missing END_TRACE reports */
    if (ldv_span_is(word, "DEAD"))
        return read_death(reader, rest);
    if (ldv_span_is(word, "CENSUS"))
        return read_census(reader, rest);
    if (ldv_span_is(word, "SITE"))
        return read_site(reader, rest);
    if (ldv_is_header_keyword(word))
        return ldv_read_header_item(lines, &reader->ledger->builder, reader->error);
    return ldv_fail(reader->error, LDV_ERROR_INPUT, "A trace has SITE, CENSUS and DEAD lines.",
                    "unknown record \"%.*s\"", LDV_QUOTED(word));
}

static bool read_lines(trace_reader *reader, ldv_lines *lines)
{
    while (ldv_lines_next(lines)) {
        reader->ledger->line = lines->number;
        if (!read_line(reader, lines))
            return ldv_at_line(reader->error, lines->number);
    }
    if (lines->error.status != LDV_OK)
        return ldv_fail_as(reader->error, &lines->error);
    if (reader->ended)
        return true;
    ldv_fail(reader->error, LDV_ERROR_INPUT, "Record it again, and let the program finish.",
             "the trace has no END_TRACE: it is cut short, and lost deaths would understate the "
             "waste at every era");
    return ldv_at_line(reader->error, lines->number);
}

ldv_profile *ldv_read_trace(ldv_lines *lines, ldv_error *error)
{
    trace_reader reader = {.ledger = ldv_ledger_new(NULL, error), .error = error};
    if (reader.ledger && read_lines(&reader, lines))
        return ldv_ledger_finish(reader.ledger, error);
    ldv_ledger_free(reader.ledger);
    return NULL;
}
