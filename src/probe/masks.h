/* A thread that faults while it blocks SIGSEGV is killed. So no thread that runs Haskell or the
 * collector really blocks it, though the program is told what it asked for. */
#ifndef LDV_PROBE_MASKS_H
#define LDV_PROBE_MASKS_H

#include "runtime.h"

#include <signal.h>

typedef int mask_setter(int how, const sigset_t *set, sigset_t *old);
mask_setter libc_sigprocmask REAL(sigprocmask);
mask_setter libc_pthread_sigmask REAL(pthread_sigmask);

/* Both are about the calling thread. */
SHARED void unblock_faults(void);
SHARED bool program_blocks_faults(void);

#endif
