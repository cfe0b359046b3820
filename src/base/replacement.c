/* For O_PATH, which opens a folder that may be written to but not listed. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */

#include "base/replacement.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

enum {
    MOST_LINKS = 40,
    COPY_SIZE = 16384
};

int ldv_write_fully(int fd, const char *data, size_t size)
{
    while (size > 0) {
        ssize_t written = write(fd, data, size);
        if (written > 0) {
            data += written;
            size -= (size_t)written;
        } else if (written == 0 || errno != EINTR) {
            return written == 0 ? EIO : errno;
        }
    }
    return 0;
}

static int close_once(int *fd)
{
    int failure = *fd >= 0 && close(*fd) != 0 ? errno : 0;
    *fd = -1;
    return failure;
}

static const char *name_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* The path of `name` in the folder of `path`. NULL if there is no memory. */
static char *beside(const char *path, const char *name)
{
    size_t folder = *name == '/' ? 0 : (size_t)(name_of(path) - path);
    size_t size = folder + strlen(name) + 1;
    char *joined = malloc(size);
    if (joined)
        snprintf(joined, size, "%.*s%s", (int)folder, path, name);
    return joined;
}

/* Unlike realpath(), this follows a link to a file that is not there yet. */
static int follow_links(ldv_replacement *r, const char *path)
{
    r->target = beside("", path);
    for (int links = 0; r->target && links <= MOST_LINKS; links++) {
        char text[PATH_MAX + 1];
        ssize_t length = readlink(r->target, text, sizeof text - 1);
        if (length < 0)
            return errno == EINVAL || errno == ENOENT ? 0 : errno;
        text[length] = '\0';
        char *next = beside(r->target, text);
        free(r->target);
        r->target = next;
    }
    return r->target ? ELOOP : ENOMEM;
}

static int open_folder(ldv_replacement *r)
{
    char *path = beside(r->target, ".");
    if (!path)
        return ENOMEM;
    r->folder = open(path, O_PATH | O_DIRECTORY | O_CLOEXEC);
    int failure = r->folder < 0 ? errno : 0;
    free(path);
    return failure;
}

static int create_temporary(ldv_replacement *r, mode_t mode)
{
    int failure = EEXIST;
    for (unsigned attempt = 0; failure == EEXIST; attempt++) {
        char name[64];
        snprintf(name, sizeof name, ".ldvplot-%ld-%u.tmp", (long)getpid(), attempt);
        char *path = beside(r->target, name);
        if (!path)
            return ENOMEM;
        r->draft = openat(r->folder, name, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        failure = r->draft < 0 ? errno : 0;
        if (r->draft < 0)
            free(path);
        else
            r->temporary = path;
    }
    return failure;
}

static int remove_temporary(ldv_replacement *r)
{
    int failure = r->temporary && unlinkat(r->folder, name_of(r->temporary), 0) != 0 ? errno : 0;
    free(r->temporary);
    r->temporary = NULL;
    return failure;
}

/* A draft with no name, for a file whose own folder takes none. */
static int create_elsewhere(ldv_replacement *r)
{
    FILE *file = tmpfile();
    if (!file)
        return errno;
    r->draft = fcntl(fileno(file), F_DUPFD_CLOEXEC, 0);
    int failure = r->draft < 0 ? errno : 0;
    return fclose(file) != 0 && !failure ? errno : failure;
}

/* Gives the draft the original's owner and permissions. False if a rename would still lose
 * something: those, a hard link, or extended attributes such as an access list. */
static bool make_alike(const ldv_replacement *r)
{
    struct stat old;
    return fstat(r->original, &old) == 0 && old.st_nlink == 1 &&
           flistxattr(r->original, NULL, 0) == flistxattr(r->draft, NULL, 0) &&
           fchown(r->draft, old.st_uid, old.st_gid) == 0 &&
           fchmod(r->draft, old.st_mode & 0777) == 0;
}

int ldv_replacement_start(ldv_replacement *r, const char *path)
{
    *r = (ldv_replacement){.folder = -1, .draft = -1, .original = open(path, O_WRONLY | O_CLOEXEC)};
    if (r->original < 0 && errno != ENOENT)
        return errno;
    int failure = follow_links(r, path);
    if (failure || (failure = open_folder(r)))
        return failure;
    if (r->original < 0)
        return create_temporary(r, 0666);
    failure = create_temporary(r, 0600);
    if (failure)
        return failure == ENOMEM ? failure : create_elsewhere(r);
    return make_alike(r) ? close_once(&r->original) : remove_temporary(r);
}

int ldv_replacement_seal(ldv_replacement *r)
{
    return r->temporary ? close_once(&r->draft) : 0;
}

static int copy_range(const ldv_replacement *r, off_t from, off_t to)
{
    char buffer[COPY_SIZE];
    int failure = lseek(r->original, from, SEEK_SET) < 0 ? errno : 0;
    while (!failure && from < to) {
        size_t wanted = to - from < COPY_SIZE ? (size_t)(to - from) : COPY_SIZE;
        ssize_t got = pread(r->draft, buffer, wanted, from);
        if (got <= 0)
            return got < 0 ? errno : EIO;
        failure = ldv_write_fully(r->original, buffer, (size_t)got);
        from += got;
    }
    return failure;
}

/* What lies past the old end is written first, so that a full disk shows before anything is lost.
 */
static int copy_draft(ldv_replacement *r)
{
    struct stat old, new;
    if (fstat(r->original, &old) != 0 || fstat(r->draft, &new) != 0)
        return errno;
    off_t shared = old.st_size < new.st_size ? old.st_size : new.st_size;
    int failure = copy_range(r, shared, new.st_size);
    if (!failure)
        failure = copy_range(r, 0, shared);
    if (ftruncate(r->original, failure ? old.st_size : new.st_size) != 0 && !failure)
        failure = errno;
    return failure ? failure : close_once(&r->original);
}

int ldv_replacement_commit(ldv_replacement *r)
{
    if (!r->temporary)
        return copy_draft(r);
    if (renameat(r->folder, name_of(r->temporary), r->folder, name_of(r->target)) == 0) {
        free(r->temporary);
        r->temporary = NULL;
        return 0;
    }
    if (errno != EBUSY)
        return errno;

    /* The file is a mount point, as when it alone is shared with a container. */
    if ((r->draft = openat(r->folder, name_of(r->temporary), O_RDONLY | O_CLOEXEC)) < 0 ||
        (r->original = openat(r->folder, name_of(r->target), O_WRONLY | O_CLOEXEC)) < 0)
        return errno;
    int failure = remove_temporary(r);
    return failure ? failure : copy_draft(r);
}

void ldv_replacement_release(ldv_replacement *r)
{
    remove_temporary(r);
    close_once(&r->draft);
    close_once(&r->original);
    close_once(&r->folder);
    free(r->target);
    r->target = NULL;
}
