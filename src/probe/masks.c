#include "masks.h"

#include "run.h"

static _Thread_local bool seems_blocked;

bool program_blocks_faults(void)
{
    return seems_blocked;
}

void unblock_faults(void)
{
    sigset_t faults, old;
    sigemptyset(&faults);
    sigaddset(&faults, SIGSEGV);
    if (libc_pthread_sigmask(SIG_UNBLOCK, &faults, &old) == 0 && sigismember(&old, SIGSEGV))
        seems_blocked = true;
}

static int set_mask(mask_setter *real, int how, const sigset_t *set, sigset_t *old)
{
    if (!run.on)
        return real(how, set, old);
    sigset_t allowed;
    bool named = set && sigismember(set, SIGSEGV);
    if (set) {
        allowed = *set;
        if (how != SIG_UNBLOCK)
            sigdelset(&allowed, SIGSEGV);
    }
    int result = real(how, set ? &allowed : NULL, old);
    if (result != 0)
        return result;
    if (old && seems_blocked)
        sigaddset(old, SIGSEGV);
    if (named || (set && how == SIG_SETMASK))
        seems_blocked = named && how != SIG_UNBLOCK;
    return 0;
}

mask_setter ldv_probe_sigprocmask WRAP(sigprocmask);
int ldv_probe_sigprocmask(int how, const sigset_t *set, sigset_t *old)
{
    return set_mask(libc_sigprocmask, how, set, old);
}

mask_setter ldv_probe_pthread_sigmask WRAP(pthread_sigmask);
int ldv_probe_pthread_sigmask(int how, const sigset_t *set, sigset_t *old)
{
    return set_mask(libc_pthread_sigmask, how, set, old);
}

/* Every call from C into Haskell starts here, perhaps on a thread that a shared library made. */
Capability *ldv_probe_lock(void) WRAP(rts_lock);
Capability *ldv_probe_lock(void)
{
    if (run.on)
        unblock_faults();
    return ghc_lock();
}
