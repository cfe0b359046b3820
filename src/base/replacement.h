/* Giving a file new contents, with the result that a shell's > has, but only once they are whole.
 * A call that returns int returns 0 or an errno. */
#ifndef LDV_BASE_REPLACEMENT_H
#define LDV_BASE_REPLACEMENT_H

#include <stddef.h>

typedef struct {
    char *target;    /* the path, with the links at its end followed */
    int folder;      /* the target's, so that the working folder may change */
    int draft;       /* where the new contents are to be written */
    char *temporary; /* the draft's path, if it is to be renamed to the target */
    int original;    /* the target, if the draft is to be copied into it instead; or -1 */
} ldv_replacement;

/* `path` is a regular file, or does not exist. Release the replacement in any case. */
int ldv_replacement_start(ldv_replacement *r, const char *path);

/* Ends the writing of the draft. */
int ldv_replacement_seal(ldv_replacement *r);

/* Puts a sealed draft in place. */
int ldv_replacement_commit(ldv_replacement *r);

void ldv_replacement_release(ldv_replacement *r);

/* As write(), but all of it. */
int ldv_write_fully(int fd, const char *data, size_t size);

#endif
