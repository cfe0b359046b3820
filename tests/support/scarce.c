/* Linked into the command, this fails each allocation in turn.
 *
 * At every allocation after the start of main() the process forks. The child moves to a copy of the
 * working folder, ../N, sees the allocation fail, and runs to its end. The parent then writes a
 * line to the descriptor that SCARCE_REPORT names, and goes on as if nothing had happened. The line
 * has N, the child's exit status or negated signal, and the allocation's callers, innermost first.
 * The working folder must have no subfolders. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <execinfo.h>
#include <fcntl.h>
#include <limits.h>
#include <malloc.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

/* NOLINTBEGIN(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name) */
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);
void *__libc_memalign(size_t alignment, size_t size);
int __real_main(int count, char **arguments);
int __wrap_main(int count, char **arguments);

enum {
    BROKEN = 98,
    REPORT = 32, /* above every descriptor that the command opens */
    MOST_CALLERS = 48,
    LONGEST_NAME = 80,
    MOST_SECONDS = 8
};

static _Thread_local bool armed;
static char home[PATH_MAX];

static void require(bool ok)
{
    if (!ok)
        _exit(BROKEN);
}

static void copy_files(const char *to)
{
    int folder = open(to, O_PATH);
    DIR *listing = opendir(".");
    if (!listing || folder < 0)
        _exit(BROKEN);
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0)
            continue;
        int source = open(entry->d_name, O_RDONLY);
        int copy = openat(folder, entry->d_name, O_WRONLY | O_CREAT, 0666);
        require(sendfile(copy, source, NULL, INT_MAX / 2) >= 0);
        close(source);
        close(copy);
    }
    closedir(listing);
    close(folder);
}

static int copy_nameless(int fd)
{
    int copy = memfd_create("copy", 0);
    require(sendfile(copy, fd, &(off_t){0}, INT_MAX / 2) >= 0);
    return copy;
}

/* A forked descriptor shares its position with the parent's, and leads to the parent's file. */
static void reopen(int fd)
{
    int flags = fcntl(fd, F_GETFL);
    struct stat about;
    if (flags < 0 || fstat(fd, &about) != 0 || !(S_ISREG(about.st_mode) || S_ISDIR(about.st_mode)))
        return;
    char link[32], path[PATH_MAX] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
    require(readlink(link, path, sizeof path - 1) > 0);
    size_t length = strlen(home);
    bool inside = strncmp(path, home, length) == 0;
    int own = about.st_nlink == 0 ? copy_nameless(fd)
              : inside            ? open(path[length] ? path + length + 1 : ".", flags)
                                  : open(link, flags);
    if (!(flags & O_PATH))
        require(lseek(own, lseek(fd, 0, SEEK_CUR), SEEK_SET) >= 0);
    require(dup2(own, fd) == fd);
    close(own);
}

static void move_to_a_copy(unsigned number)
{
    char folder[32];
    snprintf(folder, sizeof folder, "../%u", number);
    require(mkdir(folder, 0777) == 0);
    copy_files(folder);
    require(chdir(folder) == 0);
    for (int fd = 0; fd < REPORT; fd++)
        reopen(fd);
    alarm(MOST_SECONDS);
}

/* "FILE:SYMBOL", remembered because dladdr() is slow. */
static const char *name_of(void *address)
{
    static struct {
        void *address;
        char name[LONGEST_NAME];
    } known[509];
    size_t at = (size_t)address % (sizeof known / sizeof *known);
    if (known[at].address != address) {
        Dl_info place;
        require(dladdr(address, &place));
        known[at].address = address;
        snprintf(known[at].name, LONGEST_NAME, "%s:%s", basename(place.dli_fname),
                 place.dli_sname ? place.dli_sname : "");
    }
    return known[at].name;
}

static void report(unsigned number, int status)
{
    char line[(MOST_CALLERS + 1) * LONGEST_NAME];
    int length = snprintf(line, sizeof line, "%u %d", number,
                          WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status));
    void *callers[MOST_CALLERS];
    for (int i = 0, count = backtrace(callers, MOST_CALLERS); i < count; i++)
        length += snprintf(line + length, LONGEST_NAME + 1, " %s", name_of(callers[i]));
    line[length++] = '\n';
    require(write(REPORT, line, (size_t)length) == length);
}

static bool fails(void)
{
    static unsigned number;
    if (!armed)
        return false;
    armed = false;
    int before = errno, status = 0;
    number++;
    /* fork() would change the thread's id, and so disown the recursive locks that it holds. */
    pid_t child = (pid_t)syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0);
    if (child == 0) {
        move_to_a_copy(number);
        errno = ENOMEM;
        return true;
    }
    require(child > 0 && waitpid(child, &status, 0) == child);
    report(number, status);
    errno = before;
    armed = true;
    return false;
}

void *malloc(size_t size)
{
    return fails() ? NULL : __libc_malloc(size);
}

void *calloc(size_t count, size_t size)
{
    return fails() ? NULL : __libc_calloc(count, size);
}

void *realloc(void *memory, size_t size)
{
    return size > 0 && fails() ? NULL : __libc_realloc(memory, size);
}

void *aligned_alloc(size_t alignment, size_t size)
{
    return fails() ? NULL : __libc_memalign(alignment, size);
}

int posix_memalign(void **memory, size_t alignment, size_t size)
{
    *memory = aligned_alloc(alignment, size);
    return *memory ? 0 : ENOMEM;
}

/* The libraries' constructors run earlier, and have nobody to tell of a failure. */
int __wrap_main(int count, char **arguments)
{
    const char *fd = getenv("SCARCE_REPORT");
    require(fd && dup2((int)strtol(fd, NULL, 10), REPORT) == REPORT && getcwd(home, sizeof home));
    armed = true;
    return __real_main(count, arguments);
}
/* NOLINTEND(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name) */
