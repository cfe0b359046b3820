#include "read/ticky.h"

#include "base/error.h"
#include "base/limits.h"

#include <inttypes.h>
#include <math.h>

/* More than a run can allocate, and little enough to add to. */
#define MAX_TOTAL ((uint64_t)1 << 62)

/* The counter's band, which is new if need be. NULL on failure. */
static ldv_label *find_counter(ldv_ticky *ticky, ldv_profile *profile, uint64_t id,
                               ldv_error *error)
{
    ldv_series *series = ticky->writer.series;
    uint32_t band = ldv_names_intern(&ticky->ids, &id, sizeof id);
    if (band < series->bands.count)
        return &series->bands.items[band];
    if (band != LDV_NO_NAME && band >= LDV_MAX_LABELS) {
        ldv_fail(error, LDV_ERROR_LIMIT, NULL, "over the limit of 5 million ticky counters");
        return NULL;
    }
    ldv_label label = ldv_label_of_text(ldv_arena_printf(&profile->text, "counter 0x%" PRIx64, id));
    if (band != LDV_NO_NAME && LDV_PUSH(series->bands, label) && ldv_writer_sync(&ticky->writer))
        return &series->bands.items[band];
    ldv_fail_memory(error);
    return NULL;
}

/* GHC writes "Main.fib{v r1} (fun)", "go{v r3ls} (Main) (fun)" or "sat_s3md{v} (Main) (thk) in
 * s3me". */
static const char *plain_name(const char *raw, ldv_arena *text)
{
    const char *tag = strstr(raw, "{v"), *rest = tag ? strchr(tag, '}') : NULL;
    if (!rest)
        return ldv_arena_string(text, raw);
    bool has_module = strncmp(rest, "} (", 3) == 0 && rest[3] >= 'A' && rest[3] <= 'Z';
    const char *module = has_module ? rest + 3 : "";
    return ldv_arena_printf(text, "%.*s%s%.*s%s", (int)strcspn(module, ")"), module,
                            has_module ? "." : "", (int)(tag - raw), raw,
                            strstr(rest, "(thk")   ? " (thunk)"
                            : strstr(rest, "(con") ? " (constructor)"
                                                   : "");
}

static ldv_event_result read_counter(ldv_ticky *ticky, ldv_profile *profile, ldv_event *event,
                                     ldv_error *error)
{
    uint64_t id = ldv_event_u64(event);
    ldv_event_take(event, 2); /* the arity */
    ldv_event_string(event);  /* the kinds of its arguments */
    const char *name = ldv_event_string(event);
    if (event->overrun)
        return LDV_EVENT_MALFORMED;
    ldv_label *label = find_counter(ticky, profile, id, error);
    if (label)
        *label = ldv_label_of_text(plain_name(name, &profile->text));
    return ldv_event_result_of(label != NULL);
}

/* Each sample counts from the one before. */
static ldv_event_result read_sample(ldv_ticky *ticky, ldv_profile *profile, ldv_event *event,
                                    ldv_error *error)
{
    uint64_t id = ldv_event_u64(event);
    ldv_event_u64(event); /* the entries */
    uint64_t bytes = ldv_event_u64(event);
    if (event->overrun || bytes > MAX_TOTAL - ticky->total)
        return LDV_EVENT_MALFORMED;
    const ldv_label *label = find_counter(ticky, profile, id, error);
    if (!label)
        return LDV_EVENT_FAILED;
    ticky->total += bytes;
    ticky->in_sample = true;
    ldv_apply(
        ldv_writer_value(&ticky->writer, (uint32_t)(label - ticky->writer.series->bands.items)),
        bytes);
    return LDV_EVENT_TAKEN;
}

static bool end_sample(ldv_ticky *ticky)
{
    bool open = ticky->in_sample;
    ticky->in_sample = false;
    return !open || ldv_writer_end_row(&ticky->writer, ticky->time);
}

ldv_event_result ldv_ticky_read(ldv_ticky *ticky, ldv_profile *profile, ldv_event *event,
                                ldv_error *error)
{
    ticky->writer.series = &profile->counters[LDV_COUNTER_TICKY];
    ticky->writer.carries = true;
    if (event->id != LDV_EVENT_TICKY_BEGIN)
        return (event->id == LDV_EVENT_TICKY_SAMPLE ? read_sample : read_counter)(ticky, profile,
                                                                                  event, error);
    bool ok = end_sample(ticky) || ldv_fail_memory(error);
    ticky->time = fmax(ticky->time, ldv_seconds(event->time));
    return ldv_event_result_of(ok);
}

bool ldv_ticky_finish(ldv_ticky *ticky, ldv_profile *profile)
{
    return end_sample(ticky) &&
           ldv_number_namesakes(&profile->counters[LDV_COUNTER_TICKY], &profile->text);
}

void ldv_ticky_free(ldv_ticky *ticky)
{
    ldv_names_free(&ticky->ids);
    ldv_writer_free(&ticky->writer);
}
