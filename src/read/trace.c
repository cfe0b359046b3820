#include "read/readers.h"

#include "base/error.h"
#include "core/ledger.h"
#include "read/header.h"
#include "read/trace_fields.h"
#include "read/trace_samples.h"
#include "read/trace_sites.h"

enum {
    SITE_FIELDS = 5
};

typedef struct {
    ldv_ledger *ledger;
    ldv_error *error;
    uint64_t version; /* 0 until the first line is read */
    bool ended;
    ldv_sink fields;
    ldv_frame_table frames;
    ldv_sample_reader samples;
} trace_reader;

static bool read_death(trace_reader *reader, ldv_span rest)
{
    ldv_death death = {.site = LDV_NO_SITE};
    bool used;
    bool ok = ldv_take_number(&rest, &death.born) &&
              ldv_take_number_or_dash(&rest, &death.last_use, &used) &&
              ldv_take_number(&rest, &death.died) && ldv_take_size(&rest, &death.bytes) &&
              (ldv_is_spent(rest) || (ldv_take_number(&rest, &death.site) && ldv_is_spent(rest)));
    if (!ok)
        return ldv_fail_form(reader->error, "DEAD born last_use died bytes [site]");
    if (used && death.last_use == LDV_NEVER_USED)
        death.born = 0; /* there is no era 0, so the ledger refuses this as out of order */
    return ldv_ledger_add_death(reader->ledger, &death, reader->error);
}

static bool read_census(trace_reader *reader, ldv_span rest)
{
    uint64_t era;
    ldv_census census = {0};
    bool split = reader->version != 2;
    if (!ldv_take_number(&rest, &era) || !ldv_span_time(ldv_span_word(&rest), &census.time) ||
        !ldv_take_size(&rest, &census.not_used) ||
        (split &&
         (!ldv_take_size(&rest, &census.used) || !ldv_take_size(&rest, &census.inherent))) ||
        !ldv_is_spent(rest))
        return ldv_fail_form(reader->error, split ? "CENSUS era time not_used used inherent"
                                                  : "CENSUS era time total");
    size_t expected = reader->ledger->censuses.count + 1;
    if (era != expected)
        return ldv_fail(reader->error, LDV_ERROR_INPUT, "CENSUS lines count up from 1.",
                        "expected the census of era %zu", expected);
    return ldv_ledger_add_census(reader->ledger, census.time, census.not_used, census.used,
                                 census.inherent, reader->error);
}

static bool read_site(trace_reader *reader, ldv_span rest)
{
    uint64_t id;
    if (!ldv_take_number(&rest, &id) || id == LDV_NO_SITE)
        return ldv_fail_form(reader->error, "SITE id, then five fields, each after a TAB");
    const char *f[SITE_FIELDS];
    return ldv_take_fields(rest, f, SITE_FIELDS, &reader->fields, reader->error) &&
           ldv_ledger_add_site(reader->ledger, id, &(ldv_site){f[0], f[1], f[2], f[3], f[4]},
                               reader->error);
}

static bool read_version(trace_reader *reader, ldv_span rest)
{
    if (reader->version != 0)
        return ldv_fail_second_run(reader->error, "a second LDV_TRACE");
    if (!ldv_take_number(&rest, &reader->version))
        return ldv_fail_form(reader->error, "LDV_TRACE 2");
    if (reader->version == 2)
        return ldv_ledger_expect_samples(reader->ledger, reader->error);
    return reader->version == 1 ||
           ldv_fail(reader->error, LDV_ERROR_INPUT, "Use a newer ldvplot.",
                    "this release reads only versions 1 and 2 of the trace format");
}

static bool read_other(trace_reader *reader, ldv_lines *lines, ldv_span word, const char *records)
{
    if (ldv_is_header_keyword(word))
        return ldv_read_header_item(lines, &reader->ledger->builder, reader->error);
    /* Anything but a keyword may be a stray line of the job's arguments. */
    bool is_keyword = strspn(word.at, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_") >= ldv_span_length(word);
    return is_keyword ? ldv_fail(reader->error, LDV_ERROR_INPUT, records, "unknown record \"%.*s\"",
                                 LDV_QUOTED(word))
                      : ldv_fail(reader->error, LDV_ERROR_INPUT, records, "this line is no record");
}

static bool read_record_of_deaths(trace_reader *reader, ldv_lines *lines, ldv_span word,
                                  ldv_span rest)
{
    if (ldv_span_is(word, "DEAD"))
        return read_death(reader, rest);
    if (ldv_span_is(word, "CENSUS"))
        return read_census(reader, rest);
    if (ldv_span_is(word, "SITE"))
        return read_site(reader, rest);
    return read_other(reader, lines, word, "A version 1 trace has SITE, CENSUS and DEAD lines.");
}

static bool read_record_of_samples(trace_reader *reader, ldv_lines *lines, ldv_span word,
                                   ldv_span rest)
{
    ldv_sample_record *read = ldv_sample_record_named(word);
    if (read)
        return read(&reader->samples, rest);
    if (ldv_span_is(word, "CENSUS"))
        return read_census(reader, rest);
    if (ldv_span_is(word, "FRAME"))
        return ldv_read_frame(&reader->frames, reader->ledger, rest, &reader->fields,
                              reader->error);
    if (ldv_span_is(word, "SITE"))
        return ldv_read_site(&reader->frames, reader->ledger, rest, &reader->fields, reader->error);
    if (ldv_span_is(word, "HOLDER"))
        return ldv_read_holder(reader->ledger, rest, &reader->fields, reader->error);
    return read_other(reader, lines, word,
                      "A version 2 trace has FRAME, SITE, HOLDER, SAMPLE, READ, HELD, DEAD, THIN, "
                      "DROP and CENSUS lines.");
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
    return reader->version == 2 ? read_record_of_samples(reader, lines, word, rest)
                                : read_record_of_deaths(reader, lines, word, rest);
}

static bool end_samples(trace_reader *reader)
{
    ldv_profile *profile = reader->ledger->builder.profile;
    profile->info.complete = reader->ended;
    if (!reader->ended && reader->ledger->censuses.count == 0)
        return ldv_fail(reader->error, LDV_ERROR_NO_DATA,
                        "Run for longer, or sample more often (+RTS -i0.01).",
                        "no census yet: the run was killed, crashed or is still going");
    if (!reader->ended)
        ldv_profile_warn(
            profile, "unfinished",
            "the run was killed or is still going, or the file was cut short; data that is "
            "still live may yet be read, so its waste is an upper bound");
    return ldv_sample_reader_finish(&reader->samples);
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
    if (reader->version == 2)
        return end_samples(reader);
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
    reader.samples = (ldv_sample_reader){.ledger = reader.ledger, .error = error};
    bool ok = reader.ledger && read_lines(&reader, lines);
    ldv_sink_release(&reader.fields);
    ldv_frame_table_free(&reader.frames);
    ldv_sample_reader_free(&reader.samples);
    if (ok)
        return ldv_ledger_finish(reader.ledger, error);
    ldv_ledger_free(reader.ledger);
    return NULL;
}
