#include "cli/messages.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    LONGEST = 4096
};

static void say(FILE *to, const char *file, const char *level, const ldv_error *what)
{
    char name[LONGEST], place[32] = "", option[32] = "";
    /* The fields of a query have the names of their options. */
    if (what->field)
        snprintf(option, sizeof option, "--%s: ", what->field);
    if (what->line || what->offset)
        snprintf(place, sizeof place, ":%" PRIu64, what->line ? what->line : what->offset);
    fprintf(to, "ldvplot: %s%s%s%s: %s%s\n%s%s%s",
            ldv_printable(name, sizeof name, file ? file : ""), place, file ? ": " : "", level,
            option, what->message, *what->hint ? "  " : "", what->hint, *what->hint ? "\n" : "");
}

status say_error(FILE *to, const char *file, const ldv_error *error)
{
    say(to, file, "error", error);
    return error->status == LDV_ERROR_ARGUMENT ? STATUS_USAGE : STATUS_UNUSABLE;
}

__attribute__((format(printf, 3, 0))) static void describe(ldv_error *error, const char *hint,
                                                           const char *format, va_list arguments)
{
    char raw[sizeof error->message];
    vsnprintf(raw, sizeof raw, format, arguments);
    *error = (ldv_error){.status = LDV_ERROR_IO};
    ldv_printable(error->message, sizeof error->message, raw);
    ldv_printable(error->hint, sizeof error->hint, hint ? hint : "");
}

bool fail(ldv_error *error, const char *hint, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    describe(error, hint, format, arguments);
    va_end(arguments);
    return false;
}

status say_usage(const char *hint, const char *format, ...)
{
    ldv_error error;
    va_list arguments;
    va_start(arguments, format);
    describe(&error, hint ? hint : "See `ldvplot --help`.", format, arguments);
    va_end(arguments);
    say(stderr, NULL, "error", &error);
    return STATUS_USAGE;
}

void say_warning(FILE *to, const char *file, const char *message)
{
    ldv_error warning;
    fail(&warning, NULL, "%s", message);
    say(to, file, "warning", &warning);
}

status say_violations(FILE *to, const settings *s, const ldv_profile *profile)
{
    const ldv_profile_info *info = ldv_profile_get_info(profile);
    ldv_error fault;
    if (ldv_profile_is_sound(profile, &fault))
        return STATUS_DONE;
    if (to && !(s->lenient && s->quiet))
        say(to, info->file, s->lenient ? "warning" : "error", &fault);
    return s->lenient ? STATUS_DONE : STATUS_FAILED;
}

status say_faults(FILE *to, const settings *s, const ldv_profile *profile)
{
    const ldv_profile_info *info = ldv_profile_get_info(profile);
    for (size_t i = 0; to && !s->quiet && i < info->warning_count; i++)
        say_warning(to, info->file, info->warnings[i].message);
    return say_violations(to, s, profile);
}

void say_fallback(const settings *s, const char *file, const ldv_analysis *analysis)
{
    const char *view = ldv_analysis_get_fallback(analysis);
    if (s->quiet || !view)
        return;
    ldv_error warning;
    fail(&warning, NULL,
         "this run asked for no heap profile (as with +RTS -hT), so its %s view is shown", view);
    say(stderr, file, "warning", &warning);
}

void say_waiting(const char *file, const ldv_error *reason)
{
    say(stderr, file, "waiting", reason);
}

status finish_printing(void)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return STATUS_DONE;
    ldv_error error;
    fail(&error, NULL, "cannot write: %s", strerror(errno));
    return say_error(stderr, "-", &error);
}

bool progress_is_visible(const settings *s)
{
    const char *terminal = getenv("TERM");
    /* Some CI runners log through a pseudo-terminal. */
    return !s->quiet && !getenv("CI") && terminal && strcmp(terminal, "dumb") != 0 &&
           isatty(STDERR_FILENO);
}

void show_progress(const char *text)
{
    char line[72];
    fprintf(stderr, "\r%s\033[K", ldv_printable(line, sizeof line, text ? text : ""));
}
