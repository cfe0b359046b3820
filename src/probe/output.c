#include "output.h"

#include "run.h"

#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdarg.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static const char trace_magic[] = "LDV_TRACE ";

static struct {
    char path[PATH_MAX]; /* absolute, because the program may change directory */
    bool created;
    int fd;
    struct stat identity;
    uint32_t censuses; /* how many are in the file */
    char *text;        /* what is not in the file yet */
    size_t length, capacity;
} trace = {.fd = -1};

/* A write past `ulimit -f`, or to a pipe that nobody reads, must fail rather than kill. Returns 0
 * or an errno. */
static int write_harmlessly(int fd, const char *text, size_t length)
{
    sigset_t fatal, mask;
    sigemptyset(&fatal);
    sigaddset(&fatal, SIGPIPE);
    sigaddset(&fatal, SIGXFSZ);
    pthread_sigmask(SIG_BLOCK, &fatal, &mask);
    int error = 0;
    while (length > 0 && !error) {
        ssize_t written = write(fd, text, length);
        if (written >= 0) {
            text += written;
            length -= (size_t)written;
        } else if (errno != EINTR) {
            error = errno;
        }
    }
    if (error == EPIPE || error == EFBIG)
        sigtimedwait(&fatal, NULL, &(struct timespec){0});
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
    return error;
}

void say(const char *format, ...)
{
    char line[PATH_MAX + 512] = "ldvplot probe: ";
    size_t length = strlen(line);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line + length, sizeof line - length, format, arguments);
    va_end(arguments);
    length = strlen(line);
    line[length++] = '\n';
    write_harmlessly(STDERR_FILENO, line, length);
}

void report_problem(void)
{
    const char *colon = run.error ? ": " : "", *error = run.error ? strerror(run.error) : "";
    if (trace.censuses > 0) {
        say("the trace stops after census %" PRIu32 ": %s%s%s", trace.censuses, run.problem, colon,
            error);
        return;
    }
    if (trace.created)
        unlink(trace.path);
    if (access(trace.path, F_OK) == 0)
        say("no trace written: %s%s%s (%s is not from this run)", run.problem, colon, error,
            trace.path);
    else
        say("no trace written: %s%s%s", run.problem, colon, error);
}

static bool make_room(size_t more)
{
    if (trace.capacity - trace.length > more)
        return true;
    size_t capacity = 2 * (trace.length + more + 1);
    char *text = allocate_zeros(capacity, 1);
    if (!text)
        return false;
    if (trace.text)
        memcpy(text, trace.text, trace.length);
    free(trace.text);
    trace.text = text;
    trace.capacity = capacity;
    return true;
}

void put(const char *format, ...)
{
    for (size_t needed = 0; !run.problem && make_room(needed);) {
        size_t room = trace.capacity - trace.length;
        va_list arguments;
        va_start(arguments, format);
        needed = (size_t)vsnprintf(trace.text + trace.length, room, format, arguments);
        va_end(arguments);
        if (needed < room) {
            trace.length += needed;
            return;
        }
    }
}

static void put_character(char character)
{
    if (make_room(1))
        trace.text[trace.length++] = character;
}

/* Haskell names are full of backslashes (a lambda is "main.\"), so the format doubles only those
 * that would be read as the start of an escape. */
void put_escaped(const char *text)
{
    for (; *text; text++) {
        if (*text == '\t')
            put("\\t");
        else if (*text == '\n')
            put("\\n");
        else if (*text == '\\' && text[1] && strchr("tn\\\t\n", text[1]))
            put("\\\\");
        else
            put_character(*text);
    }
}

void put_field(const char *text)
{
    put_character('\t');
    put_escaped(text);
}

void put_reference(uint64_t id)
{
    if (id)
        put(" %" PRIu64, id);
    else
        put(" -");
}

static bool is_same_file(int fd, const struct stat *other)
{
    struct stat own;
    return fstat(fd, &own) == 0 && own.st_dev == other->st_dev && own.st_ino == other->st_ino;
}

void flush_trace(void)
{
    /* A program that closes every descriptor may since have opened a file of its own as ours. */
    if (!is_same_file(trace.fd, &trace.identity))
        give_up("the program closed the trace's file descriptor", 0);
    if (run.problem)
        return;
    int error = write_harmlessly(trace.fd, trace.text, trace.length);
    if (error)
        give_up("cannot write the trace", error);
    else
        trace.censuses = run.era - 1;
    trace.length = 0;
}

void close_trace(void)
{
    if (is_same_file(trace.fd, &trace.identity))
        close(trace.fd);
    trace.fd = -1;
}

/* Only some versions of GHC let -po name the .hp, so look at which file the runtime opened. */
static const char *hp_stem(void)
{
    const char *stem = RtsFlags.CcFlags.outputFileNameStem;
    char path[PATH_MAX];
    struct stat named;
    bool honoured = stem && snprintf(path, sizeof path, "%s.hp", stem) < (int)sizeof path &&
                    stat(path, &named) == 0 && &ghc_hp_file &&
                    is_same_file(fileno(ghc_hp_file), &named);
    return honoured ? stem : prog_name;
}

void name_trace(void)
{
    const char *stem = hp_stem();
    char folder[PATH_MAX] = "";
    if ((stem[0] != '/' && !getcwd(folder, sizeof folder)) ||
        snprintf(trace.path, sizeof trace.path, "%s%s%s.ldv", folder, folder[0] ? "/" : "", stem) >=
            (int)sizeof trace.path) {
        trace.path[0] = '\0';
        give_up("the working directory has no usable path", 0);
    }
}

/* The user has not named this file, so only what an earlier run left may be replaced. */
static bool is_replaceable(const char *path)
{
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0)
        return errno == ENOENT;
    char start[sizeof trace_magic - 1];
    struct stat status;
    bool regular = fstat(fd, &status) == 0 && S_ISREG(status.st_mode);
    ssize_t got = regular ? read(fd, start, sizeof start) : -1;
    close(fd);
    return got >= 0 && memcmp(start, trace_magic, (size_t)got) == 0;
}

/* A new file, so that a link to the earlier trace, or a run that still writes it, is left alone.
 * Its descriptor is never that of a standard stream which the program was started without. */
static int create_afresh(const char *path)
{
    if (unlink(path) != 0 && errno != ENOENT)
        return -1;
    int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (fd < 0 || fd > STDERR_FILENO)
        return fd;
    int moved = fcntl(fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    close(fd);
    return moved;
}

/* Quotes are doubled, as in the .hp. */
static void put_job_word(const char *before, const char *word)
{
    put("%s", before);
    for (; *word; word++) {
        if (*word == '"')
            put_character('"');
        put("%c", *word == '\n' || *word == '\r' ? ' ' : *word);
    }
}

static void put_header(void)
{
    extern char *ghc_date(void) PRIVATE(time_str);

    put("%s2\n", trace_magic);
    put_job_word("JOB \"", prog_name);
    for (int i = 1; i < prog_argc; i++)
        put_job_word(" ", prog_argv[i]);
    put(" +RTS");
    for (int i = 0; i < rts_argc; i++)
        put_job_word(" ", rts_argv[i]);
    put("\"\nDATE \"%s\"\nSAMPLE_UNIT \"seconds\"\nVALUE_UNIT \"bytes\"\n", ghc_date());

    const char *threaded = rtsSupportsBoundThreads() ? "_thr" : "";
    const char *debugging = &ghc_checks_sanity ? "_debug" : "";
    const char *profiled = rts_isProfiled() ? "_p" : "";
    put("RUNTIME \"GHC-%d.%d.%d rts%s%s%s%s\"\n", __GLASGOW_HASKELL__ / 100,
        __GLASGOW_HASKELL__ % 100, __GLASGOW_HASKELL_PATCHLEVEL1__, threaded, debugging, profiled,
        *threaded || *debugging || *profiled ? "" : "_v");
}

void open_trace(void)
{
    if (!is_replaceable(trace.path)) {
        give_up("something that is not a trace has its name", 0);
        return;
    }
    trace.fd = create_afresh(trace.path);
    trace.created = trace.fd >= 0;
    if (!trace.created || fstat(trace.fd, &trace.identity) != 0) {
        give_up("cannot create the trace", errno);
        return;
    }
    put_header();
    flush_trace();
}
