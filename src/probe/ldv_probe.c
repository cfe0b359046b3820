/*
 * ldvplot's probe: makes a profiled Haskell program that is run with +RTS -hb write PROGRAM.ldv,
 * a trace of which closures died unused or long after their last use, and who allocated them.
 *
 *     ghc -prof -fprof-auto -rtsopts Main.hs $(ldvplot probe .)
 *
 * The linker's --wrap option sends four calls inside GHC's runtime through this file. Each one
 * still reaches the runtime with its arguments unchanged, so the .hp file is GHC's own work.
 *
 * SPDX-License-Identifier: BSD-3-Clause
 */

/* Always compiled for the profiling runtime, and idle in any other, where eras are not counted.
 * One object must serve both, since cabal does not recompile C when profiling is switched on. */
#ifndef PROFILING
#define PROFILING
#endif
#include "Rts.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Weak, so that the program also links with a runtime that lacks or hides these symbols. */
#pragma weak CCS_MAIN
extern FILE *hp_file __attribute__((weak)); /* the open .hp; in no installed header */
#define REAL(name) __asm__("__real_" #name) __attribute__((weak))
#define WRAP(name) __asm__("__wrap_" #name)

void ghc_start(void) REAL(initHeapProfiling);
void ldv_probe_start(void) WRAP(initHeapProfiling);
void ghc_end(void) REAL(endHeapProfiling);
void ldv_probe_end(void) WRAP(endHeapProfiling);
void ghc_dead(const StgClosure *closure, uint32_t words) REAL(LDV_recordDead);
void ldv_probe_dead(const StgClosure *closure, uint32_t words) WRAP(LDV_recordDead);
void *ghc_realloc(void *old, size_t size, char *caller) REAL(stgReallocBytes);
void *ldv_probe_realloc(void *old, size_t size, char *caller) WRAP(stgReallocBytes);

/* GHC 9.0.2 doubles its table of censuses without clearing the new half, then frees the pointers
 * that it finds there: the crash at census 32. The runtime names the caller of each allocation,
 * so no other block is touched. */
void *ldv_probe_realloc(void *old, size_t size, char *caller)
{
    char *block = ghc_realloc(old, size, caller);
    if (caller && strcmp(caller, "nextEra") == 0)
        memset(block + size / 2, 0, size / 2);
    return block;
}

/* All the closures of one allocation site that had the same life. */
struct death {
    const CostCentreStack *stack;
    const StgInfoTable *info;
    StgWord life; /* the LDV word: the era of birth, whether used, the era of the last use */
    uint32_t died;
    uint64_t bytes;
};

/* Bytes summed over all censuses, modulo 2^64. */
struct waste {
    uint64_t void_bytes, drag_bytes;
};

static struct {
    bool started, tracing;
    pid_t owner;         /* a child of forkProcess inherits all this, and must not write it */
    char path[PATH_MAX]; /* absolute, because the program may change directory */
    char *header;        /* the lines from JOB to VALUE_UNIT */
    int hp;              /* at exit: the .hp, kept open after the runtime has closed it */
    off_t samples_start;
    bool out_of_memory;

    struct death *deaths; /* in order of era */
    size_t count, capacity;

    /* Only deaths of the current era can merge, so only those, from era_start on, are hashed.
     * A slot holds a position in deaths plus one; any value up to era_start means empty, so a
     * new era needs no clearing and the index stays small enough for the cache. */
    size_t *slots;
    size_t slot_count, era_start;
} probe;

/* ---- Recording ---- */

static bool was_used(StgWord life)
{
    return (life & LDV_STATE_MASK) != LDV_STATE_CREATE;
}

static uint32_t birth(StgWord life)
{
    return (uint32_t)((life & LDV_CREATE_MASK) >> LDV_SHIFT);
}

static uint32_t last_use(StgWord life)
{
    return (uint32_t)(life & LDV_LAST_MASK);
}

/* The first census at which a closure that is not used again counts as void or drag. */
static uint32_t wasted_from(StgWord life)
{
    return was_used(life) ? last_use(life) + 1 : birth(life);
}

/* The slot of this era's equal death, or the empty one where it belongs. */
static size_t *find_slot(const struct death *death)
{
    const uint64_t mix = UINT64_C(0x9e3779b97f4a7c15);
    uint64_t hash = ((uintptr_t)death->stack * mix + (uintptr_t)death->info) * mix;
    hash = (hash + death->life) * mix;
    for (size_t i = (size_t)(hash >> 32);; i++) {
        size_t *slot = &probe.slots[i & (probe.slot_count - 1)];
        if (*slot <= probe.era_start)
            return slot;
        const struct death *other = &probe.deaths[*slot - 1];
        if (other->life == death->life && other->stack == death->stack &&
            other->info == death->info)
            return slot;
    }
}

static bool grow_deaths(void)
{
    size_t capacity = probe.capacity ? 2 * probe.capacity : 256;
    if (capacity > SIZE_MAX / sizeof *probe.deaths)
        return false;
    struct death *deaths = realloc(probe.deaths, capacity * sizeof *deaths);
    if (!deaths)
        return false;
    probe.deaths = deaths;
    probe.capacity = capacity;
    return true;
}

static bool grow_index(void)
{
    free(probe.slots);
    probe.slot_count = probe.slot_count ? 2 * probe.slot_count : 16;
    probe.slots = calloc(probe.slot_count, sizeof *probe.slots);
    if (!probe.slots)
        return false;
    for (size_t i = probe.era_start; i < probe.count; i++)
        *find_slot(&probe.deaths[i]) = i + 1;
    return true;
}

static void release_deaths(void)
{
    free(probe.deaths);
    free(probe.slots);
    probe.deaths = NULL;
    probe.slots = NULL;
}

/* Makes room for one more death, or gives the program back all the memory taken so far. */
static bool make_room(void)
{
    bool list_full = probe.count == probe.capacity;
    bool index_full = 2 * (probe.count - probe.era_start) >= probe.slot_count;
    if (!list_full && !index_full)
        return true;

    int saved_errno = errno; /* a thunk can die between a foreign call and its getErrno */
    if ((list_full && !grow_deaths()) || (index_full && !grow_index())) {
        release_deaths();
        probe.out_of_memory = true;
    }
    errno = saved_errno;
    return !probe.out_of_memory;
}

static void add_death(const struct death *death)
{
    if (probe.count > 0 && probe.deaths[probe.count - 1].died != death->died)
        probe.era_start = probe.count;
    if (!make_room())
        return;
    size_t *slot = find_slot(death);
    if (*slot > probe.era_start) {
        probe.deaths[*slot - 1].bytes += death->bytes;
    } else {
        probe.deaths[probe.count++] = *death;
        *slot = probe.count;
    }
}

/* Not inlined, so that the wrapper's usual path saves no registers. */
__attribute__((noinline)) static void record(const StgClosure *closure, uint32_t words)
{
    /* GHC refuses -hb with -N2, but does not stop a later setNumCapabilities. */
    static atomic_flag busy = ATOMIC_FLAG_INIT;
    const struct death death = {
        .stack = closure->header.prof.ccs,
        .info = get_itbl(closure),
        .life = LDVW(closure),
        .died = era,
        .bytes = (uint64_t)words * sizeof(StgWord) - sizeof(StgProfHeader),
    };
    while (atomic_flag_test_and_set_explicit(&busy, memory_order_acquire))
        sched_yield();
    if (!probe.out_of_memory)
        add_death(&death);
    atomic_flag_clear_explicit(&busy, memory_order_release);
    ghc_dead(closure, words);
}

/* Runs for every closure that dies. Most were never waste at a census, and are left out. */
void ldv_probe_dead(const StgClosure *closure, uint32_t words)
{
    if (wasted_from(LDVW(closure)) < era && probe.tracing)
        record(closure, words);
    else
        ghc_dead(closure, words);
}

/* ---- Writing sites and deaths ---- */

/* Haskell names are full of backslashes (a lambda is "main.\"), so the format doubles only those
 * that would be read as the start of an escape. */
static void put_escaped(FILE *out, const char *text)
{
    for (; *text; text++) {
        if (*text == '\t')
            fputs("\\t", out);
        else if (*text == '\n')
            fputs("\\n", out);
        else if (*text == '\\' && text[1] && strchr("tn\\\t\n", text[1]))
            fputs("\\\\", out);
        else
            fputc(*text, out);
    }
}

/* Spelled as -hc spells it, down to the lack of a slash after a CAF, but never shortened. */
static void put_stack(FILE *out, const CostCentreStack *stack)
{
    if (stack == CCS_MAIN)
        fputs("MAIN", out);
    for (; stack && stack != CCS_MAIN; stack = stack->prevStack) {
        bool is_caf = strcmp(stack->cc->label, "CAF") == 0;
        put_escaped(out, is_caf ? stack->cc->module : stack->cc->label);
        if (is_caf)
            fputs(".CAF", out);
        else if (stack->prevStack && stack->prevStack != CCS_MAIN)
            fputc('/', out);
    }
}

/* The innermost place in a source file. Derived and generated code has only a note such as
 * "<no location info>", and then its caller is the better lead. */
static const char *location(const CostCentreStack *stack)
{
    for (const CostCentreStack *s = stack; s; s = s->prevStack)
        if (s->cc->srcloc[0] != '<')
            return s->cc->srcloc;
    return stack->cc->srcloc;
}

static void put_site(FILE *out, size_t id, const struct death *death)
{
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-conversion" /* GHC's macros add a signed offset */
    const char *fields[] = {death->stack->cc->module, GET_PROF_TYPE(death->info),
                            GET_PROF_DESC(death->info), location(death->stack)};
#pragma GCC diagnostic pop
    fprintf(out, "SITE %zu\t", id);
    put_stack(out, death->stack);
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
        fputc('\t', out);
        put_escaped(out, fields[i]);
    }
    fputc('\n', out);
}

static int compare_sites(const void *left, const void *right)
{
    const struct death *a = left, *b = right;
    if (a->stack != b->stack)
        return a->stack->ccsID < b->stack->ccsID ? -1 : 1;
    return ((uintptr_t)a->info > (uintptr_t)b->info) - ((uintptr_t)a->info < (uintptr_t)b->info);
}

/* Writes each site, followed by its deaths. Returns the waste that they account for. */
static struct waste put_deaths(FILE *out)
{
    struct waste waste = {0, 0};
    size_t site = 0;
    if (probe.count > 0)
        qsort(probe.deaths, probe.count, sizeof *probe.deaths, compare_sites);
    for (size_t i = 0; i < probe.count; i++) {
        const struct death *death = &probe.deaths[i];
        if (i == 0 || compare_sites(death - 1, death) != 0)
            put_site(out, ++site, death);
        uint64_t wasted = death->bytes * (death->died - wasted_from(death->life));
        if (was_used(death->life)) {
            fprintf(out, "DEAD %" PRIu32 " %" PRIu32, birth(death->life), last_use(death->life));
            waste.drag_bytes += wasted;
        } else {
            fprintf(out, "DEAD %" PRIu32 " -", birth(death->life));
            waste.void_bytes += wasted;
        }
        fprintf(out, " %" PRIu32 " %" PRIu64 " %zu\n", death->died, death->bytes, site);
    }
    return waste;
}

/* ---- Reading the .hp back: the runtime's table of censuses is private ---- */

/* The file from offset to its end, as a string to free; NULL and errno on failure. It uses pread
 * because forked children share the file position. */
static char *read_from(int fd, off_t offset)
{
    struct stat status;
    if (fstat(fd, &status) != 0)
        return NULL;
    size_t size = status.st_size > offset ? (size_t)(status.st_size - offset) : 0;
    char *text = malloc(size + 1);
    ssize_t got = text ? pread(fd, text, size, offset) : -1;
    if (got < 0) {
        free(text);
        return NULL;
    }
    text[got] = '\0';
    return text;
}

static char *last_match(char *text, const char *wanted)
{
    char *last = NULL;
    for (; (text = strstr(text, wanted)); text++)
        last = text;
    return last;
}

/* Cuts the text down to its header. JOB quotes the program's arguments, which may hold anything:
 * hence the search from the end, and the spaces in place of its line breaks. */
static bool keep_header(char *text)
{
    char *date = last_match(text, "\nDATE ");
    char *end = date ? strstr(date, "BEGIN_SAMPLE ") : NULL;
    if (!end)
        return false;
    *end = '\0';
    for (; text < date; text++)
        if (*text == '\n' || *text == '\r')
            *text = ' ';
    return true;
}

/* Writes a CENSUS line for each sample, and adds up their waste. Returns how many there were. */
static uint32_t put_censuses(FILE *out, char *samples, struct waste *waste)
{
    uint32_t count = 0;
    for (char *end; (end = strstr(samples, "END_SAMPLE")); samples = end + 1) {
        /* The time is copied as text, since the program's locale may have a decimal comma. */
        char whole[21], fraction[21];
        uint64_t void_bytes, lag, use, inherent, drag;
        *end = '\0';
        const char *begin = strstr(samples, "BEGIN_SAMPLE");
        if (!begin || sscanf(begin,
                             "BEGIN_SAMPLE %20[0-9]%*[^0-9]%20[0-9] VOID %" SCNu64 " LAG %" SCNu64
                             " USE %" SCNu64 " INHERENT_USE %" SCNu64 " DRAG %" SCNu64,
                             whole, fraction, &void_bytes, &lag, &use, &inherent, &drag) != 7)
            continue;
        fprintf(out, "CENSUS %" PRIu32 " %s.%s %" PRIu64 " %" PRIu64 " %" PRIu64 "\n", ++count,
                whole, fraction, void_bytes + lag, use + drag, inherent);
        waste->void_bytes += void_bytes;
        waste->drag_bytes += drag;
    }
    return count;
}

/* ---- The trace file. These functions return NULL, or why there is no trace. ---- */

static const char *put_trace(FILE *out, char *samples)
{
    struct waste reported = {0, 0};
    fprintf(out, "LDV_TRACE 1\n%s", probe.header);
    if (put_censuses(out, samples, &reported) != era - 1)
        return "the .hp file does not hold this run's censuses (a full disk, or a second writer?)";
    /* On a runtime that breaks an assumption made here, no trace is better than a wrong one. */
    struct waste seen = put_deaths(out);
    if (seen.void_bytes != reported.void_bytes || seen.drag_bytes != reported.drag_bytes)
        return "the deaths seen do not add up to the .hp file's VOID and DRAG "
               "(a --wrap flag missing, several capabilities, or an unsupported GHC?)";
    fputs("END_TRACE\n", out);
    return fflush(out) != 0 || ferror(out) ? strerror(errno) : NULL;
}

/* The trace takes its name only once it is whole. */
static const char *save_trace(char *samples)
{
    char temporary[sizeof probe.path + 32];
    snprintf(temporary, sizeof temporary, "%s.%ld.tmp", probe.path, (long)probe.owner);
    FILE *out = fopen(temporary, "wx");
    if (!out)
        return strerror(errno);
    const char *problem = put_trace(out, samples);
    if (fclose(out) != 0 && !problem)
        problem = strerror(errno);
    if (!problem && rename(temporary, probe.path) != 0)
        problem = strerror(errno);
    if (problem)
        unlink(temporary);
    return problem;
}

static const char *finish_trace(void)
{
    if (probe.out_of_memory)
        return "out of memory; a longer interval (+RTS -i) needs less";
    char *samples = read_from(probe.hp, probe.samples_start);
    const char *problem = samples ? save_trace(samples) : "cannot read the .hp file back";
    free(samples);
    return problem;
}

/* Only some versions of GHC let -po name the .hp, so look at which file the runtime opened. */
static const char *hp_stem(void)
{
    const char *stem = RtsFlags.CcFlags.outputFileNameStem;
    char path[PATH_MAX];
    struct stat named, opened;
    bool honoured = stem && snprintf(path, sizeof path, "%s.hp", stem) < (int)sizeof path &&
                    stat(path, &named) == 0 && fstat(fileno(hp_file), &opened) == 0 &&
                    named.st_dev == opened.st_dev && named.st_ino == opened.st_ino;
    return honoured ? stem : prog_name;
}

static bool choose_path(void)
{
    const char *stem = hp_stem();
    char folder[PATH_MAX] = "";
    if (stem[0] != '/' && !getcwd(folder, sizeof folder))
        return false;
    return snprintf(probe.path, sizeof probe.path, "%s%s%s.ldv", folder, folder[0] ? "/" : "",
                    stem) < (int)sizeof probe.path;
}

static bool is_filtered(void)
{
    const PROFILING_FLAGS *flags = &RtsFlags.ProfFlags;
#if defined(HEAP_BY_ERA)
    if (flags->eraSelector)
        return true;
#endif
    return flags->bioSelector || flags->ccSelector || flags->ccsSelector || flags->modSelector ||
           flags->typeSelector || flags->descrSelector || flags->retainerSelector;
}

static const char *begin_trace(void)
{
    if (!choose_path())
        return "the working directory has no usable path";
    if (is_filtered())
        return "this run has a filter, and a trace covers the whole heap; run with plain +RTS -hb";
    /* If this run crashes, an older trace must not pass for its result. */
    if (unlink(probe.path) != 0 && errno != ENOENT)
        return strerror(errno);
    probe.header = read_from(fileno(hp_file), 0);
    if (!probe.header || !keep_header(probe.header))
        return "cannot read the .hp file back";
    probe.owner = getpid();
    probe.tracing = true;
    return NULL;
}

/* ---- Start and end ---- */

/* Runs a step and reports its failure, unnoticed by the program: a write past `ulimit -f`, or to
 * a stderr that nobody reads, must fail rather than kill. */
static void attempt(const char *(*step)(void))
{
    const struct sigaction ignore = {.sa_handler = SIG_IGN};
    struct sigaction on_file_size, on_pipe;
    int saved_errno = errno;
    sigaction(SIGXFSZ, &ignore, &on_file_size);
    sigaction(SIGPIPE, &ignore, &on_pipe);

    const char *problem = step();
    if (problem)
        fprintf(stderr, "ldvplot probe: no trace written: %s\n", problem);
    if (problem && access(probe.path, F_OK) == 0)
        fprintf(stderr, "ldvplot probe: %s is not from this run\n", probe.path);

    sigaction(SIGXFSZ, &on_file_size, NULL);
    sigaction(SIGPIPE, &on_pipe, NULL);
    errno = saved_errno;
}

void ldv_probe_start(void)
{
    ghc_start();
    probe.started = true;
    if (era > 0) /* eras are counted only under -hb, as a breakdown or as a filter */
        attempt(begin_trace);
}

void ldv_probe_end(void)
{
    if (!probe.tracing || getpid() != probe.owner) {
        ghc_end();
        return;
    }
    /* The runtime now reports the last deaths, appends every sample and closes the file.
     * Whatever lies before this offset is the header, or the samples of a forked child. */
    probe.samples_start = lseek(fileno(hp_file), 0, SEEK_CUR);
    probe.hp = fcntl(fileno(hp_file), F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    ghc_end();
    probe.tracing = false;

    attempt(finish_trace);
    if (probe.hp >= 0)
        close(probe.hp);
    release_deaths();
    free(probe.header);
}

static const char *explain_silence(void)
{
    if (!probe.started)
        return "link with the flags that `ldvplot probe` prints, and without -dynamic";
    if (probe.tracing && getpid() == probe.owner)
        return "the program exited without shutting the Haskell runtime down";
    return NULL;
}

/* Weak references link even where a wrapper is never called, which would otherwise go unsaid. */
__attribute__((destructor)) static void at_exit(void)
{
    if (era > 0)
        attempt(explain_silence);
}
