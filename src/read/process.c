#include "read/process.h"

#include "base/sink.h"

#include <time.h>

/* Writes a word in the form LDV_JOB_AS_TYPED. */
static void put_word(ldv_sink *job, const char *word)
{
    const char *quote = *word == '"' || strchr(word, ' ') ? "\"" : "";
    ldv_sink_puts(job, quote);
    for (; *word; word++) {
        ldv_sink_write(job, word, 1);
        ldv_sink_puts(job, *word == '"' ? quote : "");
    }
    ldv_sink_puts(job, quote);
}

bool ldv_read_arguments(ldv_builder *builder, ldv_event *event, ldv_error *error)
{
    ldv_sink job = {0};
    ldv_event_u32(event);
    const char *program = ldv_event_string(event);
    for (const char *at = program; *at; at++)
        if (*at == '/' || *at == '\\')
            program = at + 1;
    put_word(&job, *program ? program : "?");
    while (event->at < event->end && !event->overrun) {
        ldv_sink_puts(&job, " ");
        put_word(&job, ldv_event_string(event));
    }
    size_t length;
    const char *text = ldv_sink_data(&job, &length);
    if (!event->overrun)
        ldv_builder_set_job(builder, text, length);
    bool ok = ldv_sink_check(&job, error);
    ldv_sink_release(&job);
    return ok;
}

void ldv_read_runtime(ldv_profile *profile, ldv_event *event)
{
    ldv_event_u32(event);
    if (!*profile->info.runtime)
        profile->info.runtime =
            ldv_arena_copy(&profile->text, event->at, (size_t)(event->end - event->at));
}

void ldv_read_date(ldv_profile *profile, ldv_event *event)
{
    ldv_event_u32(event);
    time_t seconds = (time_t)ldv_event_u64(event);
    struct tm t;
    if (!*profile->info.date && !event->overrun && seconds < INT32_MAX * (time_t)64 &&
        seconds > 0 && gmtime_r(&seconds, &t))
        profile->info.date =
            ldv_arena_printf(&profile->text, "%d-%02d-%02d %02d:%02d UTC", t.tm_year + 1900,
                             t.tm_mon + 1, t.tm_mday, t.tm_hour, t.tm_min);
}
