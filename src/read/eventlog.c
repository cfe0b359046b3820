#include "read/readers.h"

#include "base/error.h"
#include "base/sink.h"
#include "base/text.h"
#include "core/builder.h"
#include "core/job_text.h"
#include "read/counters.h"
#include "read/no_census.h"
#include "read/process.h"
#include "read/symbols.h"
#include "read/ticky.h"

#include <inttypes.h>
#include <math.h>

enum {
    LONGEST_START_UP = 1000000000, /* nanoseconds, until the runtime opens its log */
};

typedef struct {
    ldv_event_stream stream;
    ldv_builder builder;
    ldv_counters counters;
    ldv_symbols symbols;
    ldv_ticky ticky;
    ldv_pattern *messages; /* those that become markers; may be NULL */
    ldv_sink message;
    ldv_error *error;
    ldv_job_flags declared; /* by the log's own profile event, which outranks the arguments */
    bool has_job, has_profile_event, in_sample;
    double time;
} eventlog_reader;

static bool end_sample(eventlog_reader *reader)
{
    bool open = reader->in_sample;
    reader->in_sample = false;
    return !open || ldv_builder_end_census(&reader->builder, reader->time, reader->error);
}

static void drop_sample(eventlog_reader *reader)
{
    if (reader->in_sample)
        ldv_profile_warn(reader->builder.profile, "sample-cut",
                         "the sample at %s s is cut short, and is left out",
                         ldv_trimmed(reader->time, 6).s);
    reader->in_sample = false;
    ldv_builder_discard_census(&reader->builder);
}

/* Deals with a sample that is still open where another starts, or where the log ends. */
static bool close_sample(eventlog_reader *reader)
{
    /* Before GHC 8.10 no event ends one. */
    if (!ldv_event_is_declared(reader->stream.types, LDV_EVENT_SAMPLE_END))
        return end_sample(reader);
    reader->builder.profile->damaged |= reader->in_sample;
    drop_sample(reader);
    return true;
}

static ldv_event_result skip_stray_value(ldv_profile *profile)
{
    profile->damaged = true;
    ldv_profile_warn(profile, "sample-cut", "a sample has lost its start, and is left out");
    return LDV_EVENT_TAKEN;
}

static ldv_event_result begin_sample(eventlog_reader *reader, ldv_event *event)
{
    uint64_t time = event->time;
    if (event->id == LDV_EVENT_BIOGRAPHY_BEGIN) {
        /* The event itself is stamped at exit. */
        ldv_event_u64(event);
        time = ldv_event_u64(event);
    }
    if (event->overrun)
        return LDV_EVENT_MALFORMED;
    bool ok = close_sample(reader);
    reader->in_sample = reader->declared.asks_for_profile = true;
    reader->time = ldv_seconds(time);
    return ldv_event_result_of(ok);
}

/* `label` is followed by a NUL, and is as readable as the guesser needs. */
static ldv_event_result add_value(eventlog_reader *reader, const char *label, size_t length,
                                  uint64_t value)
{
    ldv_builder *builder = &reader->builder;
    if (!reader->in_sample)
        return skip_stray_value(builder->profile);
    uint32_t band = ldv_guess_next(&builder->guesser, label, length + 1, '\0');
    if (band == LDV_NO_NAME || builder->profile->labels.list.items[band].length != length)
        band = ldv_builder_guess_band(builder, label, length, reader->error);
    return ldv_event_result_of(band != LDV_NO_NAME &&
                               ldv_builder_add(builder, band, (int64_t)value, reader->error));
}

static ldv_event_result read_string_value(eventlog_reader *reader, ldv_event *event)
{
    ldv_event_take(event, 1);
    uint64_t value = ldv_event_u64(event);
    const char *label = ldv_event_string(event);
    if (event->overrun)
        return LDV_EVENT_MALFORMED;
    return add_value(reader, label, (size_t)(event->at - 1 - label), value);
}

static ldv_event_result read_stack_value(eventlog_reader *reader, ldv_event *event)
{
    ldv_event_take(event, 1);
    uint64_t value = ldv_event_u64(event);
    size_t size = (size_t)4 * (uint8_t)*ldv_event_take(event, 1);
    if (event->overrun || (size_t)(event->end - event->at) < size)
        return LDV_EVENT_MALFORMED;
    char key[LDV_STACK_KEY_MAX + LDV_GUESS_WINDOW];
    key[0] = '\0';
    memcpy(key + 1, event->at, size);
    memset(key + 1 + size, 0, LDV_GUESS_WINDOW);
    return add_value(reader, key, size + 1, value);
}

static void read_profile_begin(eventlog_reader *reader, ldv_event *event)
{
    ldv_event_take(event, 1);
    ldv_event_u64(event);
    uint32_t breakdown = ldv_event_u32(event); /* ldv_kind has GHC's numbers */
    const char *filter = "";
    ldv_profile *profile = reader->builder.profile;
    profile->logged_filter = "";
    for (const char *letter = LDV_FILTER_LETTERS; *letter; letter++) {
        filter = ldv_event_string(event); /* the biography's is the last */
        profile->logged_filter = ldv_filter_append(profile->logged_filter, *letter, filter,
                                                   strlen(filter), &profile->text);
    }
    reader->has_profile_event = true;
    reader->declared = (ldv_job_flags){
        .kind = breakdown <= LDV_KIND_ERA ? (ldv_kind)breakdown : LDV_KIND_UNKNOWN,
        .asks_for_profile = true,
        .by_biography = *filter != '\0',
    };
}

/* Only the first such event counts. The environment's event follows it and is one bit away, so
 * damage could otherwise turn secrets into a title. */
static ldv_event_result read_arguments(eventlog_reader *reader, ldv_event *event)
{
    if (reader->has_job)
        return LDV_EVENT_TAKEN;
    reader->has_job = true;
    return ldv_event_result_of(ldv_read_arguments(&reader->builder, event, reader->error));
}

/* Zeros read as the creation of a thread: a hole in the file, or the middle of a number. A true one
 * has a time or a thread, and is in a capability's block, where no sample is. */
static bool is_false_thread(const eventlog_reader *reader, ldv_event *event)
{
    return (event->time == 0 && ldv_event_u32(event) == 0) ||
           (reader->in_sample && event->capability == LDV_NO_CAPABILITY);
}

static ldv_event_result read_message(eventlog_reader *reader, const ldv_event *event)
{
    size_t length = (size_t)(event->end - event->at);
    reader->message.buffer.count = 0;
    ldv_sink_write(&reader->message, event->at, length);
    return ldv_event_result_of(
        ldv_sink_check(&reader->message, reader->error) &&
        (!ldv_pattern_matches(reader->messages, ldv_sink_data(&reader->message, NULL)) ||
         ldv_builder_add_marker(&reader->builder, ldv_seconds(event->time), event->at, length,
                                reader->error)));
}

static ldv_event_result visit(void *context, ldv_event *event)
{
    eventlog_reader *reader = context;
    ldv_error *error = reader->error;
    switch (event->id) {
    case LDV_EVENT_SAMPLE_STRING:
        return read_string_value(reader, event);
    case LDV_EVENT_SAMPLE_STACK:
        return read_stack_value(reader, event);
    case LDV_EVENT_SAMPLE_BEGIN:
    case LDV_EVENT_BIOGRAPHY_BEGIN:
        return begin_sample(reader, event);
    case LDV_EVENT_SAMPLE_END:
        return ldv_event_result_of(end_sample(reader));
    case LDV_EVENT_HEAP_SIZE:
    case LDV_EVENT_HEAP_LIVE:
    case LDV_EVENT_BLOCKS_SIZE:
        return ldv_counters_read_memory(&reader->counters, event, error);
    case LDV_EVENT_CREATE_THREAD:
        return is_false_thread(reader, event) ? LDV_EVENT_MALFORMED : LDV_EVENT_TAKEN;
    case LDV_EVENT_SPARK_COUNTERS:
        if (reader->stream.capability_lost) /* each counts on from its capability's last */
            break;
        return ldv_counters_read_sparks(&reader->counters, event, error);
    case LDV_EVENT_TICKY_COUNTER:
    case LDV_EVENT_TICKY_SAMPLE:
    case LDV_EVENT_TICKY_BEGIN:
        return ldv_ticky_read(&reader->ticky, reader->builder.profile, event, error);
    case LDV_EVENT_MESSAGE:
        return reader->messages ? read_message(reader, event) : LDV_EVENT_TAKEN;
    case LDV_EVENT_MARKER:
        return ldv_event_result_of(ldv_builder_add_marker(&reader->builder,
                                                          ldv_seconds(event->time), event->at,
                                                          (size_t)(event->end - event->at), error));
    case LDV_EVENT_COST_CENTRE:
        return ldv_event_result_of(
            ldv_symbols_read_cost_centre(&reader->symbols, reader->builder.profile, event) ||
            ldv_fail_memory(error));
    case LDV_EVENT_INFO_TABLE:
        /* Only -hi needs these. */
        if (reader->declared.kind != LDV_KIND_UNKNOWN &&
            reader->declared.kind != LDV_KIND_INFO_TABLE)
            break;
        return ldv_event_result_of(ldv_info_tables_add(&reader->symbols.info_tables, event) ||
                                   ldv_fail_memory(error));
    case LDV_EVENT_PROGRAM_ARGS:
        return read_arguments(reader, event);
    case LDV_EVENT_PROFILE_BEGIN:
        read_profile_begin(reader, event);
        break;
    case LDV_EVENT_RTS_IDENTIFIER:
        ldv_read_runtime(reader->builder.profile, event);
        break;
    case LDV_EVENT_WALL_CLOCK:
        ldv_read_date(reader->builder.profile, event);
        break;
    default:
        break;
    }
    return LDV_EVENT_TAKEN;
}

static bool read_events(eventlog_reader *reader)
{
    ldv_event_stream *stream = &reader->stream;
    reader->builder.profile->job_form = LDV_JOB_AS_TYPED;
    ldv_stream_step step;
    while ((step = ldv_event_stream_run(stream, visit, reader)) == LDV_STREAM_GAP)
        drop_sample(reader);
    if (step == LDV_STREAM_FAILED)
        return false;
    if (stream->complete)
        return close_sample(reader);
    drop_sample(reader);
    return true;
}

/* Under a biography filter every sample is stamped at exit. */
static void plot_by_era(ldv_builder *builder)
{
    ldv_builder_count_eras(builder);
    ldv_profile_warn(builder->profile, "times-lost",
                     "under a -hb filter the eventlog has no census times, so time is counted in "
                     "eras; the .hp file of the same run has them");
}

static double since(double origin, double time)
{
    return round(fmax(time - origin, 0) * 1e9) / 1e9;
}

static void shift_series(ldv_series *series, double origin)
{
    for (size_t row = 0; row < series->times.count; row++)
        series->times.items[row] = since(origin, series->times.items[row]);
}

/* The clock of a child of forkProcess is the machine's uptime. Its log has no profile event. */
static void count_from_start(eventlog_reader *reader, ldv_profile *profile)
{
    uint64_t earliest = reader->stream.earliest_time;
    if (reader->has_profile_event || earliest <= LONGEST_START_UP || earliest == UINT64_MAX)
        return;
    double origin = ldv_seconds(earliest);
    shift_series(&profile->heap, origin);
    for (size_t i = 0; i < LDV_COUNTER_COUNT; i++)
        shift_series(&profile->counters[i], origin);
    for (size_t i = 0; i < reader->builder.markers.count; i++) {
        ldv_marker *marker = &reader->builder.markers.items[i].marker;
        marker->time = since(origin, marker->time);
    }
    ldv_profile_warn(profile, "late-start",
                     "the eventlog's clock starts at %s s, as in a child of forkProcess, so times "
                     "are counted from there",
                     ldv_trimmed(origin, 3).s);
}

static void explain_no_census(eventlog_reader *reader, ldv_profile *profile)
{
    const ldv_event_types *types = reader->stream.types;
    ldv_kind kind = profile->flags.kind;
    bool old = ldv_profile_is_before_ghc_8_10(profile);
    ldv_error *why = &profile->no_census;
    if (profile->damaged) {
        ldv_fail(why, LDV_ERROR_INPUT,
                 "Logs from before GHC 7 misdescribe their events, and +RTS -p beside -l can "
                 "corrupt one. Record it again, or use the .hp file.",
                 "no census can be read: the eventlog is damaged, or is not as its header says");
        ldv_at_offset(why, reader->stream.damage_offset);
    } else if (profile->info.complete && old &&
               (kind == LDV_KIND_BIOGRAPHY || kind == LDV_KIND_RETAINER ||
                !ldv_event_is_declared(types, LDV_EVENT_SAMPLE_BEGIN))) {
        ldv_fail(why, LDV_ERROR_NO_DATA, "Use the .hp file of the same run.",
                 "no census: GHC before 8.10 leaves the values of this kind of profile (such as "
                 "-hb) out of the eventlog");
    } else {
        /* A killed run may leave only its header, whose events still date it. */
        bool maybe_ghc_9_0 = *profile->info.runtime
                                 ? ldv_text_starts_with(profile->info.runtime, "GHC-9.0.")
                                 : !ldv_event_is_declared(types, LDV_EVENT_INFO_TABLE);
        ldv_fail_no_census(profile, maybe_ghc_9_0, why);
    }
}

static void conclude(eventlog_reader *reader)
{
    ldv_profile *profile = reader->builder.profile;
    ldv_job_flags *flags = &profile->flags;
    if (reader->declared.kind != LDV_KIND_UNKNOWN)
        flags->kind = reader->declared.kind;
    flags->asks_for_profile |= reader->declared.asks_for_profile;
    flags->by_biography |= reader->declared.by_biography;
    profile->is_eventlog = true;
    profile->info.clock = LDV_CLOCK_ELAPSED;
    profile->info.complete = reader->stream.complete;
    profile->damaged |= reader->stream.damage_offset != 0;
    count_from_start(reader, profile);
    if (reader->stream.damage_offset != 0)
        ldv_profile_warn(
            profile, "damaged",
            "the eventlog is damaged at byte %" PRIu64
            ", and the events up to the next sound one are lost; +RTS -p beside -l can "
            "cause this",
            reader->stream.damage_offset);
    if (!profile->info.complete)
        ldv_profile_warn(profile, "unfinished",
                         "the eventlog has no end mark: the run was killed or is still going, or "
                         "the file was cut short; from GHC 9.2, +RTS --eventlog-flush-interval=1 "
                         "keeps more of a killed run");
    if (!reader->builder.has_value)
        explain_no_census(reader, profile);
    else if (flags->by_biography)
        plot_by_era(&reader->builder);
    else if (flags->kind == LDV_KIND_RETAINER)
        ldv_profile_warn(profile, "many-missing",
                         "GHC leaves the MANY band of -hr out of the eventlog, so totals may be "
                         "too low; the .hp file of the same run has it");
}

ldv_profile *ldv_read_eventlog(ldv_input *input, const char *messages, ldv_error *error)
{
    ldv_pattern pattern;
    if (messages && !ldv_pattern_compile(&pattern, messages, error))
        return NULL;
    eventlog_reader reader = {.error = error, .messages = messages ? &pattern : NULL};
    reader.symbols.info_tables = ldv_info_tables_start(input);
    ldv_profile *profile = NULL;
    if (ldv_builder_start(&reader.builder, error) &&
        ldv_event_stream_open(&reader.stream, input, error) && read_events(&reader) &&
        (ldv_ticky_finish(&reader.ticky, reader.builder.profile) || ldv_fail_memory(error)) &&
        ldv_counters_finish(&reader.counters, reader.builder.profile, error)) {
        conclude(&reader);
        if (ldv_symbols_name_bands(&reader.symbols, reader.builder.profile, error))
            profile = ldv_builder_finish(&reader.builder, error);
    }
    ldv_event_stream_close(&reader.stream);
    ldv_builder_free(&reader.builder);
    ldv_counters_free(&reader.counters);
    ldv_ticky_free(&reader.ticky);
    ldv_symbols_free(&reader.symbols);
    ldv_sink_release(&reader.message);
    if (!messages || ldv_pattern_finish(&pattern, error))
        return profile;
    ldv_profile_free(profile);
    return NULL;
}
