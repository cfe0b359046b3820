#include "cli/interrupts.h"

#include "cli/messages.h"

#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct unfinished {
    const ldv_sink *sink;
    struct unfinished *next;
} unfinished;

/* Signals are the process's, and so is this. A thread waits for them, because a handler could not
 * take the lock. */
static struct {
    sigset_t signals;
    pthread_mutex_t lock;
    unfinished *files;
} tracker = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void remove_temporary_files(void)
{
    for (const unfinished *file = tracker.files; file; file = file->next)
        if (ldv_sink_temporary_path(file->sink))
            unlink(ldv_sink_temporary_path(file->sink));
}

void abandon_outputs(void)
{
    pthread_mutex_lock(&tracker.lock); /* for good, so that no other file is started */
    remove_temporary_files();
}

void abandon_outputs_in_crash(void)
{
    /* The thread that crashed may hold the lock itself, so the wait has an end. */
    for (int tries = 0; tries < 1000 && pthread_mutex_trylock(&tracker.lock) != 0; tries++)
        poll(NULL, 0, 1);
    remove_temporary_files();
}

static void *await_interrupt(void *unused)
{
    (void)unused;
    int received = SIGTERM;
    sigwait(&tracker.signals, &received);
    abandon_outputs();
    pthread_sigmask(SIG_UNBLOCK, &tracker.signals, NULL);
    raise(received);
    _exit(128 + received); /* a container's first process outlives its own signal */
}

void handle_interrupts(void)
{
    static const int endings[] = {SIGHUP, SIGINT, SIGTERM};
    sigset_t before;
    pthread_sigmask(SIG_BLOCK, NULL, &before);
    sigemptyset(&tracker.signals);
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
        /* What the caller has turned off, as nohup does, stays off. */
        struct sigaction action;
        if (sigaction(endings[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN &&
            !sigismember(&before, endings[i]))
            sigaddset(&tracker.signals, endings[i]);
    }
    pthread_sigmask(SIG_BLOCK, &tracker.signals, NULL);
    pthread_t thread;
    if (pthread_create(&thread, NULL, await_interrupt, NULL) == 0)
        pthread_detach(thread);
    else
        pthread_sigmask(SIG_SETMASK, &before, NULL);
}

ldv_sink *new_tracked_sink(const char *path, ldv_error *error)
{
    unfinished *file = malloc(sizeof *file);
    if (!file) {
        fail(error, NULL, "out of memory");
        return NULL;
    }
    pthread_mutex_lock(&tracker.lock);
    ldv_sink *sink = ldv_sink_new_file(path, error);
    if (sink) {
        *file = (unfinished){sink, tracker.files};
        tracker.files = file;
    } else {
        free(file);
    }
    pthread_mutex_unlock(&tracker.lock);
    return sink;
}

size_t commit_tracked_sinks(ldv_sink *const *sinks, size_t count, ldv_error *error)
{
    size_t done = 0;
    pthread_mutex_lock(&tracker.lock);
    while (done < count && ldv_sink_commit(sinks[done], error))
        done++;
    pthread_mutex_unlock(&tracker.lock);
    return done;
}

void free_tracked_sink(ldv_sink *sink)
{
    pthread_mutex_lock(&tracker.lock);
    unfinished **link = &tracker.files;
    while (*link && (*link)->sink != sink)
        link = &(*link)->next;
    unfinished *file = *link;
    if (file) {
        *link = file->next;
        free(file);
    }
    ldv_sink_free(sink);
    pthread_mutex_unlock(&tracker.lock);
}
