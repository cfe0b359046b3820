#include "cli/inputs.h"

#include "cli/allocation.h"
#include "cli/messages.h"
#include "cli/paths.h"

#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    PROGRESS_FROM = 8 << 20, /* bytes; a smaller file is read in no time, even if compressed */
    PROGRESS_EVERY = 250     /* milliseconds */
};

/* Shows how far a file has been read, by looking at its offset, until a pipe is closed. */
typedef struct {
    int file, stop[2];
    off_t size;
    const char *path;
} meter;

static void *run_meter(void *context)
{
    const meter *m = context;
    while (poll(&(struct pollfd){.fd = m->stop[0], .events = POLLIN}, 1, PROGRESS_EVERY) == 0) {
        char *text = format_string("%3d%% of %s",
                                   (int)(lseek(m->file, 0, SEEK_CUR) * 100 / m->size), m->path);
        show_progress(text);
        free(text);
    }
    show_progress(NULL);
    return NULL;
}

static ldv_profile *read_with_meter(const char *path, off_t size, const ldv_extras *extras,
                                    ldv_error *error)
{
    meter m = {.file = open(path, O_RDONLY | O_CLOEXEC), .size = size, .path = path};
    pthread_t thread;
    if (m.file < 0)
        return ldv_profile_read_file_with(path, extras, error);
    bool piped = pipe(m.stop) == 0;
    bool started = piped && pthread_create(&thread, NULL, run_meter, &m) == 0;
    ldv_profile *profile = ldv_profile_read_fd_with(m.file, path, extras, error);
    if (piped)
        close(m.stop[1]);
    if (started)
        pthread_join(thread, NULL);
    if (piped)
        close(m.stop[0]);
    close(m.file);
    return profile;
}

bool load_run(run *r, const settings *s, const char *path, ldv_error *error)
{
    struct stat about = {0};
    bool from_stdin = strcmp(path, "-") == 0;
    *r = (run){0};
    if (!from_stdin && stat(path, &about) == 0 && S_ISDIR(about.st_mode))
        return fail(error,
                    s->command && s->command->bit == FOR_CHART
                        ? "To draw every profile in it, give --out-dir DIR."
                        : "Name one of the profiles in it.",
                    "this is a folder");
    char *prof = prof_beside(path);
    bool is_second = s->binary_count > 1 && (s->baseline || path == s->operands[1]);
    ldv_extras extras = {s->binaries[is_second], from_stdin ? NULL : prof, s->query.markers};
    if (from_stdin)
        r->profile = ldv_profile_read_fd_with(STDIN_FILENO, path, &extras, error);
    else if (about.st_size >= PROGRESS_FROM && !s->out_dir && !s->watches && progress_is_visible(s))
        r->profile = read_with_meter(path, about.st_size, &extras, error);
    else
        r->profile = ldv_profile_read_file_with(path, &extras, error);
    free(prof);
    if (r->profile && s->states_are_chosen && s->query.only != LDV_ALL_STATES &&
        ldv_profile_get_info(r->profile)->kind != LDV_KIND_BIOGRAPHY)
        return fail(error, "See `ldvplot probe --help`.",
                    "--only needs a .ldv trace: this profile has no states");
    r->analysis = r->profile ? ldv_analysis_new(r->profile, &s->query, error) : NULL;
    return r->analysis != NULL;
}

ldv_baseline *load_baseline(const settings *s, ldv_error *error)
{
    const char *path = strcmp(s->baseline, "-") != 0 ? s->baseline : NULL;
    char *prof = path ? prof_beside(path) : NULL;
    ldv_extras extras = {.executable = s->binary_count > 1 ? s->binaries[0] : NULL, .prof = prof};
    ldv_baseline *baseline = ldv_baseline_read_file_with(path, &s->query, &extras, error);
    free(prof);
    return baseline;
}

bool load_summary(ldv_baseline **saved, const run *failed, const char *path, ldv_error *error)
{
    struct stat about;
    /* Only a file can be read again, and only what is no profile need be. */
    if (failed->profile || error->status != LDV_ERROR_INPUT || error->line > 1 ||
        strcmp(path, "-") == 0 || stat(path, &about) != 0 || !S_ISREG(about.st_mode))
        return false;
    ldv_error own = *error;
    *saved = ldv_baseline_read_summary(path, &own);
    *error = own.status == LDV_ERROR_ARGUMENT ? *error : own;
    return *saved != NULL;
}

bool load_input(run *r, const settings *s, const input *in, ldv_error *error)
{
    *r = (run){0};
    *error = in->fault;
    return in->fault.status == LDV_OK && load_run(r, s, in->path, error);
}

void free_run(run *r)
{
    ldv_analysis_free(r->analysis);
    ldv_profile_free(r->profile);
    *r = (run){0};
}
