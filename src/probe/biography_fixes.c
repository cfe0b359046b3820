/* Two wrappers that concern only GHC's own biography, -hb. */
#include "runtime.h"

void *ghc_realloc(void *old, size_t size, char *caller) REAL(stgReallocBytes);

/* GHC 9.0.2 doubles its table of censuses without clearing the new half, then frees the pointers
 * that it finds there: the crash at census 32. The runtime names the caller of each allocation,
 * so no other block is touched. */
void *ldv_probe_realloc(void *old, size_t size, char *caller) WRAP(stgReallocBytes);
void *ldv_probe_realloc(void *old, size_t size, char *caller)
{
    char *block = ghc_realloc(old, size, caller);
    if (caller && strcmp(caller, "nextEra") == 0)
        memset(block + size / 2, 0, size / 2);
    return block;
}

void ghc_record_dead(const StgClosure *closure, uint32_t words) REAL(LDV_recordDead);

/* Packages may still have the flags of ldvplot 0.1, which wrap this. With it they link, and the
 * run says what to do. It is spelled out so that it gets no flag of its own. */
void ldv_probe_record_dead(const StgClosure *closure,
                           uint32_t words) __asm__("__wrap_LDV_recordDead");
void ldv_probe_record_dead(const StgClosure *closure, uint32_t words)
{
    ghc_record_dead(closure, words);
}
