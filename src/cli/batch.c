/* --out-dir: many profiles, on all cores, with a gallery. */
#include "cli/allocation.h"
#include "cli/crashes.h"
#include "cli/formats.h"
#include "cli/messages.h"
#include "cli/output_names.h"
#include "cli/outputs.h"
#include "cli/protection.h"

#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    run run;
    bool read, loaded, drawn, done;
    ldv_error error;
    char *messages;
    status result;
} job;

typedef struct batch batch;

struct batch {
    const settings *s;
    input_list inputs;
    char **stems;
    job *jobs;
    ldv_gallery *gallery;
    ldv_extent scales[LDV_CLOCK_ERA + 1]; /* times are shared only among runs on one clock */

    void (*step)(batch *b, size_t index);
    const char *activity;
    bool shows_progress;
    pthread_mutex_t lock; /* over what follows, and each job's `done` */
    size_t next, finished, printed;
};

static void read_one(batch *b, size_t index)
{
    job *j = &b->jobs[index];
    if (!j->read)
        j->loaded = load_input(&j->run, b->s, &b->inputs.items[index], &j->error);
    j->read = true;
}

/* The gallery's path, from the folder of an output with this stem. */
static char *way_to_gallery(const char *stem)
{
    char *way = format_string("index.html");
    for (; (stem = strchr(stem, '/')); stem++) {
        char *longer = format_string("../%s", way);
        free(way);
        way = longer;
    }
    return way;
}

static bool write_all(batch *b, size_t index, FILE *messages)
{
    const settings *s = b->s;
    job *j = &b->jobs[index];
    ldv_style style = s->style;
    style.at_least = b->scales[ldv_profile_get_info(j->run.profile)->clock];
    ldv_chart *chart = NULL;
    char *gallery = way_to_gallery(b->stems[index]);
    char *paths[MOST_FORMATS];
    const char *relative[MOST_FORMATS];
    output_set out = {0};
    size_t count = 0;
    bool ok = true;
    for (; ok && count < s->format_count; count++) {
        ldv_format format = s->formats[count];
        char *path = format_string("%s/%s.%s", s->out_dir, b->stems[index], format_word(format));
        out.failed_path = paths[count] = path;
        relative[count] = path + strlen(s->out_dir) + 1;
        ok = (count > 0 || !strchr(b->stems[index], '/') || make_parents(path, &j->error)) &&
             (format != LDV_FORMAT_HTML || spares_foreign_page(path, &j->error)) &&
             add_chart(&out, &j->run, &style, &chart,
                       &(destination){path, format, {.gallery = gallery}}, &j->error);
    }
    ok = close_outputs(&out, ok, &j->error);
    if (ok)
        ldv_gallery_set(b->gallery, index, j->run.analysis, relative, count);
    else
        say_error(messages, out.failed_path, &j->error);
    while (count > 0)
        free(paths[--count]);
    free(gallery);
    ldv_chart_free(chart);
    return ok;
}

static void draw_one(batch *b, size_t index)
{
    job *j = &b->jobs[index];
    size_t size;
    FILE *messages = checked(open_memstream(&j->messages, &size));
    read_one(b, index);
    j->drawn = j->loaded && write_all(b, index, messages);
    if (!j->drawn) {
        ldv_gallery_set_failure(b->gallery, index, b->inputs.items[index].path, &j->error);
        j->result = j->loaded ? STATUS_UNUSABLE
                              : say_error(messages, b->inputs.items[index].path, &j->error);
    } else {
        j->result = say_faults(messages, b->s, j->run.profile);
    }
    require_memory(!ferror(messages) && fclose(messages) == 0 && j->messages);
    free_run(&j->run);
}

/* Messages come out in the order of the inputs, so that two logs of one batch are alike. */
static void note_finished(batch *b, size_t index)
{
    b->jobs[index].done = true;
    b->finished++;
    for (; b->printed < b->inputs.count && b->jobs[b->printed].done; b->printed++) {
        const char *messages = b->jobs[b->printed].messages;
        if (messages && *messages && b->shows_progress)
            show_progress(NULL);
        fputs(messages ? messages : "", stderr);
    }
    if (b->shows_progress) {
        char *text = format_string("%s: %zu of %zu", b->activity, b->finished, b->inputs.count);
        show_progress(b->finished < b->inputs.count ? text : NULL);
        free(text);
    }
}

static void *work(void *context)
{
    batch *b = context;
    spare_stack spare;
    give_thread_spare_stack(&spare);
    pthread_mutex_lock(&b->lock);
    while (b->next < b->inputs.count) {
        size_t index = b->next++;
        pthread_mutex_unlock(&b->lock);
        b->step(b, index);
        pthread_mutex_lock(&b->lock);
        note_finished(b, index);
    }
    pthread_mutex_unlock(&b->lock);
    return NULL;
}

static void for_each_job(batch *b, void (*step)(batch *, size_t), const char *activity)
{
    b->step = step;
    b->activity = activity;
    b->next = b->finished = b->printed = 0;
    for (size_t i = 0; i < b->inputs.count; i++)
        b->jobs[i].done = false;
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    size_t wanted = b->s->threads ? b->s->threads : cores > 0 ? (size_t)cores : 1, started = 0;
    pthread_t *threads = checked(calloc(b->inputs.count + 1, sizeof *threads));
    while (started + 1 < wanted && started + 1 < b->inputs.count &&
           pthread_create(&threads[started], NULL, work, b) == 0)
        started++;
    work(b);
    while (started > 0)
        pthread_join(threads[--started], NULL);
    free(threads);
}

static void share_scale(batch *b)
{
    for_each_job(b, read_one, "reading");
    for (const job *j = b->jobs; j < b->jobs + b->inputs.count; j++) {
        if (!j->loaded)
            continue;
        ldv_extent extent = ldv_chart_extent(j->run.analysis);
        ldv_extent *own = &b->scales[ldv_profile_get_info(j->run.profile)->clock];
        own->duration = fmax(own->duration, extent.duration);
        for (ldv_clock clock = 0; clock <= LDV_CLOCK_ERA; clock++)
            b->scales[clock].value = fmax(b->scales[clock].value, extent.value);
    }
}

static status write_gallery(const batch *b, const char *path)
{
    bool any_drawn = false;
    for (size_t i = 0; i < b->inputs.count; i++)
        any_drawn |= b->jobs[i].drawn;
    /* Every earlier chart is still there, and so is the page that lists them. */
    if (!any_drawn && access(path, F_OK) == 0)
        return STATUS_UNUSABLE;
    ldv_error error;
    ldv_sink *sink = spares_foreign_page(path, &error) ? open_output(path, &error) : NULL;
    bool written = sink && ldv_gallery_write(b->gallery, sink, &error);
    return close_output(sink, written, &error) ? STATUS_DONE : say_error(stderr, path, &error);
}

static status draw_all(const settings *s, const char *index_path)
{
    batch b = {.s = s,
               .inputs = find_inputs(s),
               .shows_progress = progress_is_visible(s),
               .lock = PTHREAD_MUTEX_INITIALIZER};
    b.stems = name_outputs(s, &b.inputs);
    b.jobs = checked(calloc(b.inputs.count, sizeof *b.jobs));
    b.gallery = checked(ldv_gallery_new(b.inputs.count, s->style.theme, NULL));
    ldv_gallery_set_style(b.gallery, &s->style);
    if (s->shared_scale)
        share_scale(&b);
    for_each_job(&b, draw_one, "drawing");
    status result = write_gallery(&b, index_path);
    for (size_t i = 0; i < b.inputs.count; i++) {
        result = worse(result, b.jobs[i].result);
        free(b.jobs[i].messages);
        free(b.stems[i]);
    }
    ldv_gallery_free(b.gallery);
    free(b.jobs);
    free(b.stems);
    free_inputs(&b.inputs);
    return result;
}

status run_batch(const settings *s)
{
    /* If the reader of the messages leaves, as `head` does, files are still being written. */
    signal(SIGPIPE, SIG_IGN);
    ldv_error error;
    char *index_path = format_string("%s/index.html", s->out_dir);
    status result = make_parents(index_path, &error) ? draw_all(s, index_path)
                                                     : say_error(stderr, NULL, &error);
    free(index_path);
    return result;
}
