#include "cli/protection.h"

#include "cli/messages.h"
#include "cli/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Never waits, even for a pipe. */
static int open_existing(const char *path)
{
    return open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
}

static bool fail_to_look(ldv_error *error)
{
    return fail(error, NULL, "cannot write: %s", strerror(errno));
}

bool spares_profile(const char *path, ldv_error *error)
{
    struct stat about;
    if (stat(path, &about) != 0)
        return errno == ENOENT || fail_to_look(error);
    if (!S_ISREG(about.st_mode))
        return true;
    bool is_profile = names_profile(path);
    if (!is_profile) {
        int fd = open_existing(path);
        if (fd < 0) /* a file that may be written but not read has only its name to go by */
            return errno == EACCES || fail_to_look(error);
        bool known = ldv_profile_recognise(fd, &is_profile, error);
        close(fd);
        if (!known)
            return false;
    }
    if (is_profile) {
        fail(error, "Give the output another name, or remove this file first.",
             "this is a profile, and is never overwritten");
        error->status = LDV_ERROR_ARGUMENT;
    }
    return !is_profile;
}

bool spares_foreign_page(const char *path, ldv_error *error)
{
    int fd = open_existing(path);
    if (fd < 0)
        return errno == ENOENT || fail_to_look(error);
    char head[257] = "";
    bool known = read(fd, head, sizeof head - 1) >= 0 || fail_to_look(error);
    close(fd);
    return known && (strstr(head, LDV_HTML_SIGNATURE) ||
                     fail(error, "Move it away, or give another --out-dir.",
                          "ldvplot did not write this page, so a batch does not replace it"));
}
