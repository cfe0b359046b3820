#include "faults.h"

#include "clock.h"
#include "masks.h"
#include "pages.h"
#include "run.h"

#include <signal.h>
#include <ucontext.h>

#if CAN_CATCH_FAULTS

/* The C library's second names for functions that are replaced below. */
int libc_sigaction(int, const struct sigaction *, struct sigaction *) __asm__("__sigaction");
sighandler_t libc_signal(int, sighandler_t) __asm__("bsd_signal");

static bool catching;
static struct sigaction programs_action;

static void on_read(struct page *page)
{
    Time start = thread_time();
    open_page(page);
    if (run.collecting)
        return;
    if (page->sample.id)
        page->sample.read = true;
    discount_fault(start);
}

/* Does what the kernel would have done without the probe. */
static void pass_on(siginfo_t *details, void *context)
{
    struct sigaction action = programs_action;
    bool sent = details->si_code <= 0; /* by kill or raise; a real fault cannot be ignored */
    if (action.sa_handler == SIG_IGN && sent)
        return;
    if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN ||
        (program_blocks_faults() && !sent)) {
        libc_signal(SIGSEGV, SIG_DFL);
        if (sent) /* a real fault comes again by itself, with its address */
            raise(SIGSEGV);
        return;
    }
    if ((unsigned)action.sa_flags & SA_RESETHAND)
        programs_action.sa_handler = SIG_DFL;
    if (action.sa_flags & SA_SIGINFO)
        action.sa_sigaction(SIGSEGV, details, context);
    else
        action.sa_handler(SIGSEGV);
}

static void on_fault(int number, siginfo_t *details, void *context)
{
    (void)number;
    /* Opening a page would not help a jump into it. */
    bool jump = (greg_t)details->si_addr == ((ucontext_t *)context)->uc_mcontext.gregs[REG_RIP];
    struct page *page = details->si_code == SEGV_ACCERR && !jump ? page_at(details->si_addr) : NULL;
    int saved_errno = errno;
    if (page)
        on_read(page);
    errno = saved_errno;
    if (!page || page->shut)
        pass_on(details, context);
}

/* With the program's own mask and flags, so that its handler runs as it asked to. */
static int install_handler(void)
{
    struct sigaction action = programs_action;
    action.sa_sigaction = on_fault;
    action.sa_flags = SA_SIGINFO | (action.sa_flags & (SA_ONSTACK | SA_NODEFER | SA_RESTART));
    return libc_sigaction(SIGSEGV, &action, NULL);
}

void catch_faults(void)
{
    catching = libc_sigaction(SIGSEGV, NULL, &programs_action) == 0 && install_handler() == 0;
    if (!catching)
        give_up("cannot handle SIGSEGV", errno);
}

/* These are replaced rather than wrapped, since --wrap does not reach a shared library, and a
 * handler that displaced the probe's would take the next read for a crash. */
int ldv_probe_sigaction(int number, const struct sigaction *action,
                        struct sigaction *old) __asm__("sigaction") __attribute__((weak));
int ldv_probe_sigaction(int number, const struct sigaction *action, struct sigaction *old)
{
    if (number != SIGSEGV || !catching)
        return libc_sigaction(number, action, old);
    struct sigaction before = programs_action;
    if (action)
        programs_action = *action;
    if (old)
        *old = before;
    return install_handler();
}

static sighandler_t set_handler(sighandler_t handler, int flags)
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = flags}, old;
    return ldv_probe_sigaction(SIGSEGV, &action, &old) == 0 ? old.sa_handler : SIG_ERR;
}

sighandler_t ldv_probe_signal(int number, sighandler_t handler) __asm__("signal")
    __attribute__((weak));
sighandler_t ldv_probe_signal(int number, sighandler_t handler)
{
    return number == SIGSEGV && catching ? set_handler(handler, SA_RESTART)
                                         : libc_signal(number, handler);
}

/* What `signal` becomes in C that is compiled to a strict standard. */
sighandler_t ldv_probe_iso_signal(int number, sighandler_t handler) __asm__("__sysv_signal")
    __attribute__((weak));
sighandler_t ldv_probe_iso_signal(int number, sighandler_t handler)
{
    return number == SIGSEGV && catching ? set_handler(handler, (int)(SA_RESETHAND | SA_NODEFER))
                                         : sysv_signal(number, handler);
}

#else

void catch_faults(void)
{
    give_up("cannot handle SIGSEGV", ENOSYS);
}

#endif
