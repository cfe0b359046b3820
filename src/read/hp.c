#include "read/readers.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/sink.h"
#include "read/header.h"
#include "read/no_census.h"

#include <string.h>

#define FIX_LINE "Mend or remove that line, or profile again."

enum {
    LEAST_SETBACK = 4
};

typedef struct {
    ldv_lines *lines;
    ldv_builder builder;
    ldv_error *error;
    bool headless; /* the start is lost: skip to the first whole sample */
    bool started;  /* a header item or a sample has been seen */
    bool in_sample;
    double time;
    size_t samples;   /* ended so far, empty ones too */
    bool opened;      /* the first sample was GHC's empty one */
    bool holds_empty; /* the last sample was empty: a census only if a later one follows */
    double empty_time;
    bool cut;
    ldv_sink label; /* the earlier lines of a label that holds a newline */
} hp_reader;

/* The band whose label, and then `tab`, come next; or LDV_NO_NAME. */
static inline uint32_t known_band(ldv_guesser *guesser, const char *at, const char *end,
                                  const char **tab)
{
    uint32_t band = ldv_guess_next(guesser, at, (size_t)(end - at), '\t');
    if (band != LDV_NO_NAME) {
        *tab = at + guesser->labels->list.items[band].length;
        return band;
    }
    *tab = memcmp(at, "END_SAMPLE ", 11) != 0 ? ldv_scan_for(at, end, '\t') : NULL;
    return *tab ? ldv_guesser_find(guesser, at, (size_t)(*tab - at)) : LDV_NO_NAME;
}

/* Nearly every line is a label that has been seen before, a TAB and a number. This reads those, and
 * stops at any other for read_line(). */
static bool read_usual_lines(hp_reader *reader)
{
    ldv_builder *builder = &reader->builder;
    ldv_input *input = reader->lines->input;
    const char *at = input->at, *end = input->end;
    uint64_t count = 0;
    bool ok = true;
    for (; ok; count++) {
        const char *tab;
        uint32_t band = known_band(&builder->guesser, at, end, &tab);
        if (band == LDV_NO_NAME)
            break;
        uint64_t value;
        const char *digits = tab + 1, *next = ldv_scan_digits(digits, &value);
        if (next == digits || (*next != '\n' && (*next++ != '\r' || *next != '\n')))
            break;
        at = next + 1;
        ok = ldv_builder_add(builder, band, (int64_t)value, reader->error);
    }
    input->at = at;
    reader->lines->number += count;
    return ok;
}

static void drop_sample(hp_reader *reader)
{
    ldv_builder_discard_census(&reader->builder);
    reader->label.buffer.count = 0;
    reader->in_sample = false;
    ldv_profile_warn(reader->builder.profile, "sample-cut",
                     "the sample at time %s is cut short, and is left out",
                     ldv_trimmed(reader->time, 6).s);
}

/* The non-moving collector can make the mutator's time negative. */
static bool read_time(hp_reader *reader, ldv_span text, double *time)
{
    text = ldv_span_trim(text);
    bool negative = text.at < text.end && *text.at == '-';
    if (!ldv_span_time((ldv_span){text.at + negative, text.end}, time))
        return ldv_fail(reader->error, LDV_ERROR_INPUT, FIX_LINE, "\"%.*s\" is not a time",
                        LDV_QUOTED(text));
    *time = negative ? 0 - *time : *time;
    return true;
}

static bool begin_sample(hp_reader *reader, ldv_span rest)
{
    if (reader->in_sample) {
        drop_sample(reader);
        reader->builder.profile->damaged = true;
    }
    if (!read_time(reader, rest, &reader->time))
        return false;
    bool real_zero = reader->holds_empty && reader->time >= reader->empty_time;
    reader->holds_empty = false;
    reader->in_sample = reader->started = true;
    return !real_zero ||
           ldv_builder_end_census(&reader->builder, reader->empty_time, reader->error);
}

static bool end_sample(hp_reader *reader)
{
    if (reader->label.buffer.count > 0)
        return ldv_fail(reader->error, LDV_ERROR_INPUT, FIX_LINE,
                        "the line before END_SAMPLE has no value");
    reader->in_sample = false;
    bool first = reader->samples++ == 0;
    if (!ldv_builder_census_is_empty(&reader->builder))
        return ldv_builder_end_census(&reader->builder, reader->time, reader->error);
    reader->opened |= first;
    reader->holds_empty = !first;
    reader->empty_time = reader->time;
    return true;
}

static bool read_mark(hp_reader *reader, ldv_span rest)
{
    double time;
    return read_time(reader, rest, &time) &&
           ldv_builder_add_marker(&reader->builder, LDV_MAX(time, 0), "", 0, reader->error);
}

static bool add_value(hp_reader *reader, ldv_span label, int64_t value)
{
    ldv_sink *earlier = &reader->label;
    if (earlier->buffer.count > 0) {
        ldv_sink_write(earlier, label.at, ldv_span_length(label));
        label = (ldv_span){earlier->buffer.items, earlier->buffer.items + earlier->buffer.count};
        earlier->buffer.count = 0;
    }
    if (memchr(label.at, '\0', ldv_span_length(label)))
        return ldv_fail(reader->error, LDV_ERROR_INPUT, FIX_LINE, "a label holds a NUL byte");
    uint32_t band =
        ldv_builder_band(&reader->builder, label.at, ldv_span_length(label), reader->error);
    return band != LDV_NO_NAME && ldv_sink_check(earlier, reader->error) &&
           ldv_builder_add(&reader->builder, band, value, reader->error);
}

/* -hd and -hy keep the low byte of each character, so a label there can hold a newline. */
static bool continues_label(hp_reader *reader, ldv_span line)
{
    const ldv_profile *profile = reader->builder.profile;
    ldv_kind kind = profile->flags.kind;
    if (kind != LDV_KIND_DESCRIPTION && kind != LDV_KIND_TYPE)
        return false;
    for (const char *at = line.at; at < line.end; at++)
        if (ldv_is_blank(*at))
            return false;
    ldv_sink_write(&reader->label, line.at, ldv_span_length(line));
    ldv_sink_puts(&reader->label, "\n");
    return reader->label.buffer.count <= LDV_MAX_LINE;
}

/* A line as a label and its last word. */
typedef struct {
    ldv_span label, last;
    bool separated, tabbed, is_count;
    int64_t count;
} split_line;

static split_line split(ldv_span line)
{
    const char *end = ldv_span_trim(line).end, *at = end;
    while (at > line.at && !ldv_is_blank(at[-1]))
        at--;
    split_line parts = {.last = {at, end}, .separated = at > line.at};
    for (; at > line.at && ldv_is_blank(at[-1]); at--)
        parts.tabbed |= at[-1] == '\t';
    parts.label = ldv_span_trim((ldv_span){line.at, at});
    parts.is_count = parts.separated && ldv_span_count(parts.last, &parts.count);
    return parts;
}

static bool fail_line(hp_reader *reader, const split_line *parts)
{
    ldv_span last = parts->last;
    if (!reader->in_sample) /* not quoted, since it may be part of a JOB, with its arguments */
        return ldv_fail(reader->error, LDV_ERROR_INPUT, FIX_LINE, "expected BEGIN_SAMPLE");
    if (!parts->separated)
        return ldv_fail(reader->error, LDV_ERROR_INPUT, FIX_LINE,
                        "expected a label and a value, but found \"%.*s\"", LDV_QUOTED(last));
    bool digits = strspn(last.at, "-0123456789") >= ldv_span_length(last);
    return ldv_fail(reader->error, LDV_ERROR_INPUT, FIX_LINE, "the value \"%.*s\" %s",
                    LDV_QUOTED(last), digits ? "does not fit in 64 bits" : "is not a whole number");
}

/* Where a run's file was cut short and another follows it, JOB is in the middle of a line. */
static bool mentions_job(ldv_span line)
{
    for (const char *at = line.at; (at = memchr(at, '"', (size_t)(line.end - at))); at++)
        if (at - line.at >= 4 && memcmp(at - 4, "JOB", 3) == 0 && ldv_is_blank(at[-1]))
            return true;
    return false;
}

static bool read_line(hp_reader *reader)
{
    const ldv_lines *lines = reader->lines;
    split_line parts = split(lines->line);
    ldv_span rest = lines->line, word = ldv_span_word(&rest);
    bool in_sample = reader->in_sample, data = in_sample && parts.is_count;
    /* A constructor may be named like a keyword, but GHC puts a TAB only after a label. */
    bool keyword = !(data && parts.tabbed);

    if (keyword && (in_sample || reader->samples > 0) && *word.at != '#' &&
        mentions_job(lines->line))
        return ldv_fail_second_run(reader->error, "a second JOB");
    if (keyword && in_sample && ldv_span_is(word, "END_SAMPLE") &&
        (lines->terminated || parts.separated))
        return end_sample(reader);
    if (!lines->terminated && !(reader->holds_empty && ldv_span_is(word, "MARK"))) {
        reader->cut |= *word.at != '#';
        return true;
    }
    if (keyword && ldv_span_is(word, "BEGIN_SAMPLE"))
        return begin_sample(reader, rest);
    if (data)
        return add_value(reader, parts.label, parts.count);
    if (ldv_span_is(word, "MARK") && !(in_sample && parts.tabbed))
        return read_mark(reader, rest);
    if (ldv_span_is(word, "\xef\xbb\xbfJOB") || (in_sample && ldv_span_is(word, "JOB")))
        return ldv_fail_second_run(reader->error, "a second JOB");
    if (in_sample)
        return continues_label(reader, ldv_span_trim(lines->line))
                   ? ldv_sink_check(&reader->label, reader->error)
                   : fail_line(reader, &parts);
    if (ldv_is_header_keyword(word)) {
        reader->started = true;
        return ldv_read_header_item(reader->lines, &reader->builder, reader->error) &&
               (!reader->builder.profile->text.failed || ldv_fail_memory(reader->error));
    }
    if (*word.at == '#')
        return true;
    reader->headless |= !reader->started && (parts.is_count || ldv_span_is(word, "END_SAMPLE"));
    return (reader->headless && !reader->started) || fail_line(reader, &parts);
}

static bool read_lines(hp_reader *reader)
{
    ldv_lines *lines = reader->lines;
    for (;;) {
        if (reader->in_sample && reader->label.buffer.count == 0 && !read_usual_lines(reader))
            return ldv_at_line(reader->error, lines->number);
        if (!ldv_lines_next(lines))
            return lines->error.status == LDV_OK || ldv_fail_as(reader->error, &lines->error);
        if (!read_line(reader))
            return ldv_at_line(reader->error, lines->number);
    }
}

/* Jitter is soon made up. A clock that stays behind for most of the run says nothing. */
static void judge_clock(ldv_builder *builder)
{
    ldv_profile *profile = builder->profile;
    if (builder->longest_setback < LEAST_SETBACK ||
        builder->longest_setback <= profile->heap.times.count / 2)
        return;
    ldv_builder_count_eras(builder);
    for (size_t i = 0; i < profile->warnings.count; i++)
        if (strcmp(profile->warnings.items[i].code, "time-backwards") == 0)
            profile->warnings.items[i].message = "time runs backwards for most of the run, as "
                                                 "under the non-moving collector, so it is "
                                                 "counted in eras; an eventlog has the true times";
}

static bool conclude(hp_reader *reader)
{
    ldv_profile *profile = reader->builder.profile;
    reader->cut |= reader->in_sample || reader->lines->input->cut || reader->samples == 0;
    profile->info.complete = !reader->cut && (reader->holds_empty || !reader->opened);
    if (!reader->builder.has_value)
        return ldv_fail_no_census(profile, true, reader->error);
    judge_clock(&reader->builder);
    if (reader->in_sample)
        drop_sample(reader);
    else if (!profile->info.complete)
        ldv_profile_warn(profile, "unfinished",
                         "the end is missing: the run was killed or is still going, or the file "
                         "was cut short");
    if (reader->headless) {
        profile->damaged = true;
        ldv_profile_warn(profile, "start-lost",
                         "the start is missing, as when a file is emptied while the program runs; "
                         "the figures cover what is left");
    }
    return true;
}

ldv_profile *ldv_read_hp(ldv_lines *lines, bool headless, ldv_error *error)
{
    hp_reader reader = {.lines = lines, .error = error, .headless = headless};
    ldv_profile *profile = NULL;
    if (ldv_builder_start(&reader.builder, error) && read_lines(&reader) && conclude(&reader))
        profile = ldv_builder_finish(&reader.builder, error);
    ldv_builder_free(&reader.builder);
    ldv_sink_release(&reader.label);
    return profile;
}
