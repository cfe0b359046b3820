/* For Mask.hs: runs a Haskell action on a thread that C has made. */
#include <pthread.h>
#include <signal.h>

struct job {
    void (*action)(void);
    long blocks_signals;
};

static void *run(void *argument)
{
    const struct job *job = argument;
    sigset_t all;
    sigfillset(&all);
    /* By its unwrapped name, as in a shared library. */
    extern int set_mask(int, const sigset_t *, sigset_t *) __asm__("__real_pthread_sigmask");
    if (job->blocks_signals)
        set_mask(SIG_BLOCK, &all, NULL);
    job->action();
    return NULL;
}

void on_thread(void (*action)(void), long blocks_signals);
void on_thread(void (*action)(void), long blocks_signals)
{
    pthread_t thread;
    struct job job = {action, blocks_signals};
    if (pthread_create(&thread, NULL, run, &job) == 0)
        pthread_join(thread, NULL);
}
