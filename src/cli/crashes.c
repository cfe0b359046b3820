#include "cli/crashes.h"

#include "cli/interrupts.h"
#include "cli/settings.h"

#include <errno.h>
#include <signal.h>
#include <unistd.h>

static const int crashes[] = {SIGSEGV, SIGBUS, SIGILL, SIGABRT};
static struct sigaction earlier[sizeof crashes / sizeof *crashes];

static void on_crash(int received, siginfo_t *about, void *context)
{
    static const char message[] = "ldvplot: error: out of memory, and a library crashed\n";
    (void)context;
    bool starved = errno == ENOMEM;
    abandon_outputs_in_crash();
    if (starved) {
        (void)!write(STDERR_FILENO, message, sizeof message - 1);
        _exit(STATUS_UNUSABLE);
    }
    for (size_t i = 0; i < sizeof crashes / sizeof *crashes; i++)
        sigaction(crashes[i], &earlier[i], NULL);
    /* A fault happens again on return, but a signal that was sent does not. */
    if (about->si_code <= 0)
        raise(received);
}

void handle_crashes(void)
{
    struct sigaction action = {.sa_sigaction = on_crash, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    static spare_stack spare;
    give_thread_spare_stack(&spare);
    sigfillset(&action.sa_mask);
    for (size_t i = 0; i < sizeof crashes / sizeof *crashes; i++)
        sigaction(crashes[i], &action, &earlier[i]);
}

void give_thread_spare_stack(spare_stack *spare)
{
    stack_t present;
    if (sigaltstack(NULL, &present) == 0 && present.ss_flags & SS_DISABLE)
        sigaltstack(&(stack_t){.ss_sp = spare->room, .ss_size = sizeof spare->room}, NULL);
}
