#include "cli/watch_messages.h"

#include "cli/allocation.h"
#include "cli/messages.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

void clear_watch_line(const settings *s)
{
    if (progress_is_visible(s))
        show_progress(NULL);
}

/* The figures in a message change as the run goes on, so only the words before them count. */
static bool is_same_trouble(const ldv_error *a, const ldv_error *b)
{
    size_t length = strcspn(a->message, "0123456789");
    return a->status == b->status && length == strcspn(b->message, "0123456789") &&
           strncmp(a->message, b->message, length) == 0;
}

/* A run starts with no file, then an empty one, and then one with no census. The library explains
 * each as it would for a run that is over, which would mislead here. */
static bool is_starting(const run *r, const ldv_error *error)
{
    return error->status == LDV_ERROR_NO_DATA && !error->field &&
           !(r->profile && ldv_profile_get_info(r->profile)->complete);
}

void say_undrawn(watch_memory *said, const settings *s, const run *r, const ldv_error *error)
{
    ldv_error trouble = *error;
    if (is_starting(r, error))
        fail(&trouble,
             "Run the program with a flag such as +RTS -hT. GHC writes a -hb profile only at exit, "
             "and an eventlog only when its buffer is full or, from GHC 9.2, as often as +RTS "
             "--eventlog-flush-interval=1 asks.",
             "there is nothing to draw yet");
    if (is_same_trouble(&trouble, &said->trouble))
        return;
    said->trouble = trouble;
    clear_watch_line(s);
    if (error->status != LDV_ERROR_NO_DATA)
        say_error(stderr, s->operands[0], &trouble);
    else if (!s->quiet)
        say_waiting(s->operands[0], &trouble);
}

/* True only the first time that it is asked about a code. */
static bool is_news(watch_memory *said, const char *code)
{
    char *word = format_string(" %s ", code);
    bool news = !said->warnings || !strstr(said->warnings, word);
    if (news) {
        char *longer = format_string("%s%s", said->warnings ? said->warnings : "", word);
        free(said->warnings);
        said->warnings = longer;
    }
    free(word);
    return news;
}

static bool passes_with_time(const char *code)
{
    return strcmp(code, "unfinished") == 0 || strcmp(code, "sample-cut") == 0 ||
           strcmp(code, "few-censuses") == 0;
}

static void show_last_write(const char *path)
{
    char clock[16] = "";
    time_t now = time(NULL);
    struct tm local;
    if (localtime_r(&now, &local))
        strftime(clock, sizeof clock, "%H:%M:%S", &local);
    char *text = format_string("Watching until Ctrl-C. At %s, wrote %s", clock, path);
    show_progress(text);
    free(text);
}

void say_drawn(watch_memory *said, const settings *s, const run *r, const char *path)
{
    const ldv_profile_info *info = ldv_profile_get_info(r->profile);
    said->trouble = (ldv_error){0};
    clear_watch_line(s);
    for (size_t i = 0; !s->quiet && i < info->warning_count; i++) {
        const ldv_warning *warning = &info->warnings[i];
        if ((info->complete || !passes_with_time(warning->code)) && is_news(said, warning->code))
            say_warning(stderr, info->file, warning->message);
    }
    if (info->violation_count > 0 && is_news(said, "invariants"))
        say_violations(stderr, s, r->profile);
    if (ldv_analysis_get_fallback(r->analysis) && is_news(said, "fallback"))
        say_fallback(s, info->file, r->analysis);
    if (progress_is_visible(s))
        show_last_write(path);
}

void free_watch_memory(watch_memory *said)
{
    free(said->warnings);
}
