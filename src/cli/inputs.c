#include "cli/inputs.h"

#include "cli/allocation.h"
#include "cli/messages.h"
#include "cli/paths.h"

#include <dirent.h>
#include <errno.h>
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

/* Takes over `path`. */
static input *add_input(input_list *list, char *path, size_t relative)
{
    if (list->count == list->capacity) {
        list->capacity = list->capacity * 2 + 4;
        list->items = checked(realloc(list->items, list->capacity * sizeof *list->items));
    }
    list->items[list->count] = (input){.path = path, .relative = relative};
    return &list->items[list->count++];
}

/* Links to folders are not followed, since they can form a loop. */
static void search(input_list *list, const char *folder, size_t relative)
{
    struct dirent **entries;
    int count = scandir(folder, &entries, NULL, alphasort);
    if (count < 0) {
        const char *reason = strerror(errno);
        fail(&add_input(list, format_string("%s", folder), 0)->fault, NULL, "cannot search: %s",
             reason);
        return;
    }
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        char *path = format_string("%s%s", folder, name);
        struct stat about;
        bool known = lstat(path, &about) == 0;
        if (known && S_ISDIR(about.st_mode) && strcmp(name, ".") != 0 && strcmp(name, "..") != 0) {
            char *inner = format_string("%s/", path);
            search(list, inner, relative);
            free(inner);
        }
        if (known && (S_ISREG(about.st_mode) || S_ISLNK(about.st_mode)) && names_profile(name))
            add_input(list, path, relative);
        else
            free(path);
        free(entries[i]);
    }
    free(entries);
}

input_list find_inputs(const settings *s)
{
    input_list list = {0};
    for (size_t i = 0; i < s->operand_count; i++) {
        const char *path = s->operands[i], *slash = strrchr(path, '/');
        struct stat about;
        if (strcmp(path, "-") == 0 || stat(path, &about) != 0 || !S_ISDIR(about.st_mode)) {
            add_input(&list, format_string("%s", path), slash ? (size_t)(slash + 1 - path) : 0);
            continue;
        }
        char *folder = format_string("%s%s", path, slash && !slash[1] ? "" : "/");
        size_t before = list.count;
        search(&list, folder, strlen(folder));
        free(folder);
        if (list.count == before)
            fail(&add_input(&list, format_string("%s", path), 0)->fault, NULL,
                 "the folder holds no .hp, .eventlog or .ldv file");
    }
    return list;
}

void free_inputs(input_list *inputs)
{
    for (size_t i = 0; i < inputs->count; i++)
        free(inputs->items[i].path);
    free(inputs->items);
}

/* Shows how far a file has been read, by looking at its offset, until a pipe is closed. */
typedef struct {
    int file, stop[2];
    off_t size;
    const char *path;
} watch;

static void *watch_reading(void *context)
{
    const watch *w = context;
    while (poll(&(struct pollfd){.fd = w->stop[0], .events = POLLIN}, 1, PROGRESS_EVERY) == 0) {
        char *text = format_string("%3d%% of %s",
                                   (int)(lseek(w->file, 0, SEEK_CUR) * 100 / w->size), w->path);
        show_progress(text);
        free(text);
    }
    show_progress(NULL);
    return NULL;
}

static ldv_profile *read_watched(const char *path, off_t size, ldv_error *error)
{
    watch w = {.file = open(path, O_RDONLY | O_CLOEXEC), .size = size, .path = path};
    pthread_t thread;
    if (w.file < 0)
        return ldv_profile_read_file(path, error);
    bool piped = pipe(w.stop) == 0;
    bool watched = piped && pthread_create(&thread, NULL, watch_reading, &w) == 0;
    ldv_profile *profile = ldv_profile_read_fd(w.file, path, error);
    if (piped)
        close(w.stop[1]);
    if (watched)
        pthread_join(thread, NULL);
    if (piped)
        close(w.stop[0]);
    close(w.file);
    return profile;
}

bool load_run(run *r, const settings *s, const char *path, ldv_error *error)
{
    struct stat about = {0};
    bool from_stdin = strcmp(path, "-") == 0;
    *r = (run){0};
    if (!from_stdin && stat(path, &about) == 0 && S_ISDIR(about.st_mode))
        return fail(error, "To draw every profile in it, give --out-dir DIR.", "this is a folder");
    if (from_stdin)
        r->profile = ldv_profile_read_fd(STDIN_FILENO, path, error);
    else if (about.st_size >= PROGRESS_FROM && !s->out_dir && progress_is_visible(s))
        r->profile = read_watched(path, about.st_size, error);
    else
        r->profile = ldv_profile_read_file(path, error);
    r->analysis = r->profile ? ldv_analysis_new(r->profile, &s->query, error) : NULL;
    return r->analysis != NULL;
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
