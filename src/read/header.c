#include "read/header.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/sink.h"

bool ldv_is_header_keyword(ldv_span word)
{
    return ldv_span_is(word, "JOB") || ldv_span_is(word, "DATE") || ldv_span_is(word, "RUNTIME") ||
           ldv_span_is(word, "SAMPLE_UNIT") || ldv_span_is(word, "VALUE_UNIT");
}

bool ldv_fail_second_run(ldv_error *error, const char *sign)
{
    return ldv_fail(error, LDV_ERROR_INPUT, "Split the file there, and give each part on its own.",
                    "%s: this file holds more than one run", sign);
}

/* Appends part of a quoted string, with doubled quotes made single. True if it ends the string. */
static bool append_quoted(ldv_sink *text, ldv_span part)
{
    for (const char *at = part.at; at < part.end; at++) {
        if (*at == '"' && at + 1 == part.end)
            return true;
        ldv_sink_write(text, at, 1);
        at += *at == '"' && at[1] == '"';
    }
    return false;
}

static bool starts_item(ldv_span line)
{
    ldv_span word = ldv_span_word(&line);
    return ldv_is_header_keyword(word) || ldv_span_is(word, "BEGIN_SAMPLE") ||
           ldv_span_is(word, "SITE") || ldv_span_is(word, "CENSUS") || ldv_span_is(word, "DEAD");
}

/* GHC does not escape a newline in an argument, and before 8.10 not a quote either. */
static bool read_string(ldv_lines *lines, ldv_span rest, ldv_sink *text, ldv_error *error)
{
    rest = ldv_span_trim(rest);
    bool quoted = rest.at < rest.end && *rest.at == '"';
    rest.at += quoted;
    bool closed = append_quoted(text, rest) || !quoted;
    while (!closed && ldv_lines_next(lines)) {
        if (starts_item(lines->line)) {
            ldv_lines_unread(lines);
            break;
        }
        ldv_sink_puts(text, "\n");
        closed = append_quoted(text, ldv_span_trim(lines->line));
        if (text->buffer.count > LDV_MAX_LINE)
            return ldv_fail(error, LDV_ERROR_LIMIT, "Is its closing quote missing?",
                            "a header item is over the limit of 1 MiB");
    }
    return ldv_sink_check(text, error);
}

bool ldv_read_header_item(ldv_lines *lines, ldv_builder *builder, ldv_error *error)
{
    ldv_profile *profile = builder->profile;
    ldv_span rest = lines->line;
    char initial = *ldv_span_word(&rest).at;
    if (initial == 'J' && (*profile->info.job || builder->has_value))
        return ldv_fail_second_run(error, "a second JOB");
    ldv_sink string = {0};
    bool ok = read_string(lines, rest, &string, error);
    size_t length;
    const char *text = ldv_sink_data(&string, &length);
    if (initial == 'J')
        ldv_builder_set_job(builder, text, length);
    else if (initial == 'D')
        profile->info.date = ldv_arena_string(&profile->text, text);
    else if (initial == 'R')
        profile->info.runtime = ldv_arena_string(&profile->text, text);
    else if (length > 0)
        *(initial == 'S' ? &profile->time_unit : &profile->value_unit) = ldv_unit_named(text);
    ldv_sink_release(&string);
    return ok;
}
