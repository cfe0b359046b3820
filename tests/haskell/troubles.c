/* A shared library that the tests preload. It makes the call that TROUBLE names go wrong, and has
 * functions for Scenario.hs that a foreign library might have. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

void use_up_mappings(void);
void handle_by_sigaction(void);
void handle_by_signal(void);

static bool is_trouble(const char *name)
{
    const char *trouble = getenv("TROUBLE");
    return trouble && strcmp(trouble, name) == 0;
}

int mprotect(void *addr, size_t len, int prot)
{
    if (!is_trouble("mprotect"))
        return (int)syscall(SYS_mprotect, addr, len, prot);
    errno = EACCES;
    return -1;
}

long sysconf(int name)
{
    long (*real)(int) = (long (*)(int))dlsym(RTLD_NEXT, "sysconf");
    return name == _SC_PAGESIZE && is_trouble("page-size") ? 16384 : real(name);
}

/* The probe's records of a megablock are the only single things of this size. */
void *calloc(size_t nmemb, size_t size)
{
    extern void *libc_calloc(size_t, size_t) __asm__("__libc_calloc");
    return nmemb == 1 && size > 10000 && is_trouble("memory") ? NULL : libc_calloc(nmemb, size);
}

/* Leaves a few for the runtime. Neighbours differ, or the kernel would join them. */
void use_up_mappings(void)
{
    enum {
        SPARE = 32
    };
    void *last[SPARE] = {0};
    for (unsigned i = 0;; i++) {
        void *page =
            mmap(NULL, 1, i % 2 ? PROT_READ : PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (page == MAP_FAILED)
            break;
        last[i % SPARE] = page;
    }
    for (unsigned i = 0; i < SPARE; i++)
        munmap(last[i], 1);
}

static void leave(int number)
{
    _exit(100 + number);
}

static void leave_if_null(int number, siginfo_t *details, void *context)
{
    (void)context;
    leave(details->si_addr ? 0 : number);
}

void handle_by_sigaction(void)
{
    sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = leave_if_null, .sa_flags = SA_SIGINFO},
              NULL);
}

void handle_by_signal(void)
{
    if (signal(SIGSEGV, leave) != SIG_DFL)
        abort();
}

__attribute__((constructor)) static void at_load(void)
{
    if (is_trouble("early-handler"))
        handle_by_sigaction();
}
