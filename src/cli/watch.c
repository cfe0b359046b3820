#include "cli/watch.h"

#include "cli/file_set.h"
#include "cli/messages.h"
#include "cli/paths.h"
#include "cli/watch_messages.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    LEAST_REST = 250,  /* milliseconds between two looks at the input */
    REST_PER_WORK = 4, /* so that the rounds take a fifth of a core at most */
};

/* What can be told of a file without reading it. */
typedef struct {
    int failure; /* of stat(), or 0 */
    struct stat about;
} stamp;

static stamp stamp_of(const char *path)
{
    struct stat about;
    return stat(path, &about) == 0 ? (stamp){.about = about} : (stamp){.failure = errno};
}

/* The time of the last change of status moves with every write, and cannot be set back. */
static bool is_unchanged(const stamp *a, const stamp *b)
{
    return a->failure == b->failure && is_same_node(&a->about, &b->about) &&
           a->about.st_size == b->about.st_size &&
           a->about.st_ctim.tv_sec == b->about.st_ctim.tv_sec &&
           a->about.st_ctim.tv_nsec == b->about.st_ctim.tv_nsec;
}

/* A reading that a new run overtakes may hold the start of one run and a piece of the other. */
static bool was_truncated(const char *path, const stamp *before)
{
    stamp now = stamp_of(path);
    return is_same_node(&now.about, &before->about) && now.about.st_size < before->about.st_size;
}

static status check_input(const char *path, const stamp *file)
{
    if (is_stream(path))
        return say_usage("Give the file that the program writes.",
                         "--watch reads its input again and again, which standard input and pipes "
                         "do not allow");
    if (S_ISDIR(file->about.st_mode))
        return say_usage("Give the file that the program writes.",
                         "--watch follows one profile, and %s is a folder", path);
    return STATUS_DONE;
}

/* The first write may be a long way off, so an output that cannot be written is found now. */
static status check_output(const char *path)
{
    if (is_stream(path))
        return say_usage("Give a file with -o.",
                         "--watch replaces its output again and again, which standard output and "
                         "pipes do not allow");
    ldv_error error;
    ldv_sink *sink = open_output(path, &error);
    if (!sink)
        return say_error(stderr, path, &error);
    close_output(sink, false, &error);
    return STATUS_DONE;
}

/* True if the error is about a bound or a moment that does not start as a time does. */
static bool blames_marker(const ldv_query *query, const ldv_error *error)
{
    const char *field = error->field ? error->field : "";
    const char *text = strcmp(field, "from") == 0 ? query->from
                       : strcmp(field, "to") == 0 ? query->to
                       : strcmp(field, "at") == 0 ? query->at
                                                  : NULL;
    double number;
    return text && !ldv_parse_number(text + (*text == '-'), &number);
}

/* True if an option is at fault, and no more of the same run would mend that. A window, or an
 * eventlog's marker or counter, may be yet to come. */
static bool can_never_answer(const ldv_query *query, const run *r, const ldv_error *error)
{
    static const char *const lasting[] = {"view", "by", "depth", "group", "only"};
    if (!r->profile) /* the only option that can fail a reading is --binary */
        return error->field && error->status != LDV_ERROR_NO_DATA;
    for (size_t i = 0; error->field && i < sizeof lasting / sizeof *lasting; i++)
        if (strcmp(error->field, lasting[i]) == 0)
            return true;
    bool has_markers = ldv_profile_get_info(r->profile)->clock != LDV_CLOCK_MUTATOR;
    return error->status != LDV_ERROR_NO_DATA || (!has_markers && blames_marker(query, error));
}

typedef struct {
    const settings *s;
    const destination *to;
    bool has_drawn;
    watch_memory said;
} watcher;

static status give_up(const watcher *w, const char *path, const ldv_error *error)
{
    clear_watch_line(w->s);
    return say_error(stderr, path, error);
}

/* Once the options have fitted one run, a run that they do not fit is only waited out. */
static status miss_round(watcher *w, const run *r, const ldv_error *error)
{
    if (error->status == LDV_ERROR_ARGUMENT || error->status == LDV_ERROR_MEMORY ||
        (!w->has_drawn && can_never_answer(&w->s->query, r, error)))
        return give_up(w, w->s->operands[0], error);
    say_undrawn(&w->said, w->s, r, error);
    return STATUS_DONE;
}

static status draw_round(watcher *w, const run *r)
{
    ldv_error error;
    const char *failed_path;
    if (!write_chart(r, &w->s->style, w->to, &failed_path, &error))
        return error.status == LDV_ERROR_NO_DATA ? miss_round(w, r, &error)
                                                 : give_up(w, failed_path, &error);
    w->has_drawn = true;
    say_drawn(&w->said, w->s, r, w->to->path);
    return STATUS_DONE;
}

/* STATUS_DONE means that watching goes on. */
static status play_round(watcher *w, const stamp *file)
{
    const char *path = w->s->operands[0];
    run r = {0};
    ldv_error error = {.status = LDV_ERROR_NO_DATA};
    status result = check_input(path, file);
    if (result != STATUS_DONE)
        return result;
    bool loaded = file->failure != ENOENT && load_run(&r, w->s, path, &error);
    if (!was_truncated(path, file))
        result = loaded ? draw_round(w, &r) : miss_round(w, &r, &error);
    free_run(&r);
    return result;
}

/* Unlike the time of day, this stands still while the command is suspended. */
static double milliseconds_worked(void)
{
    struct timespec used = {0};
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return (double)used.tv_sec * 1e3 + (double)used.tv_nsec / 1e6;
}

status watch_and_draw(const settings *s, const destination *to)
{
    const char *path = s->operands[0];
    char *prof_path = prof_beside(path); /* which names retainer sets, and is written last */
    stamp file = stamp_of(path), prof = stamp_of(prof_path);
    watcher w = {.s = s, .to = to};
    status result = check_input(path, &file);
    if (result == STATUS_DONE)
        result = check_output(to->path);
    for (bool changed = true; result == STATUS_DONE;) {
        double start = milliseconds_worked();
        if (changed && (result = play_round(&w, &file)) != STATUS_DONE)
            break;
        double rest = fmax(LEAST_REST, REST_PER_WORK * (milliseconds_worked() - start));
        poll(NULL, 0, (int)fmin(rest, INT_MAX));
        stamp file_now = stamp_of(path), prof_now = stamp_of(prof_path);
        changed = !is_unchanged(&file, &file_now) || !is_unchanged(&prof, &prof_now);
        file = file_now;
        prof = prof_now;
    }
    free_watch_memory(&w.said);
    free(prof_path);
    return result;
}
