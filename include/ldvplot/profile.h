/* A heap profile, read from a .hp file, an eventlog or a .ldv trace. */
#ifndef LDVPLOT_PROFILE_H
#define LDVPLOT_PROFILE_H

#include <ldvplot/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ldv_profile ldv_profile;

/* What the bands of a profile stand for. */
typedef enum {
    LDV_KIND_UNKNOWN,
    LDV_KIND_COST_CENTRE,
    LDV_KIND_MODULE,
    LDV_KIND_DESCRIPTION,
    LDV_KIND_TYPE,
    LDV_KIND_RETAINER,
    LDV_KIND_BIOGRAPHY,
    LDV_KIND_CLOSURE_TYPE,
    LDV_KIND_INFO_TABLE,
    LDV_KIND_ERA,
    LDV_KIND_NONE, /* the eventlog of a run that asked for no heap profile */

    /* Only a grouping gives these. */
    LDV_KIND_FUNCTION,
    LDV_KIND_PACKAGE,
    LDV_KIND_CLOSURE,
    LDV_KIND_LOCATION,
    LDV_KIND_HOLDER,
} ldv_kind;

typedef enum {
    LDV_CLOCK_MUTATOR,
    LDV_CLOCK_ELAPSED,
    LDV_CLOCK_ERA, /* the times were lost: a census's time is its number */
} ldv_clock;

/* The bands of a biography, in the order of their numbers. */
typedef enum {
    LDV_VOID,
    LDV_DRAG,
    LDV_LAG,
    LDV_USE,
    LDV_INHERENT_USE,
    LDV_STATE_COUNT,
} ldv_state;

/* An invariant that does not hold: `left` is greater than `right`. */
typedef struct {
    size_t era;
    double time;
    const char *rule; /* such as "void_total <= not_used" */
    int64_t left, right;
    /* LDV_VOID if the split of LAG and VOID is lost, LDV_DRAG if that of USE and DRAG is, and
     * LDV_STATE_COUNT for a negative value that belongs to neither pair. */
    ldv_state pair;
} ldv_violation;

typedef struct {
    double time;
    const char *text;
} ldv_marker;

typedef struct {
    const char *code; /* keeps its meaning between releases */
    const char *message;
} ldv_warning;

/* A string that the input does not give is empty. */
typedef struct {
    const char *file;
    const char *job; /* whole, so the arguments in it may hold a password */
    const char *date;
    const char *runtime; /* such as "GHC-9.0.2 rts_p" */
    ldv_kind kind;
    ldv_clock clock;
    bool complete;                   /* false if it stops before the end of the run */
    const ldv_violation *violations; /* by era */
    size_t violation_count;
    const ldv_marker *markers; /* by time */
    size_t marker_count;
    const ldv_warning *warnings;
    size_t warning_count;
} ldv_profile_info;

/* Reads a file, whose format and compression (gzip, zstd) are known by its first bytes. A profile
 * whose invariants are broken, or that is partly lost, is read like any other: see its info. */
LDV_API ldv_profile *ldv_profile_read_file(const char *path, ldv_error *error);

/* The same, up to the end of a descriptor, which stays open. `name` is what reports call it. */
LDV_API ldv_profile *ldv_profile_read_fd(int fd, const char *name, ldv_error *error);

/* The same, from bytes that are not needed afterwards. */
LDV_API ldv_profile *ldv_profile_read_memory(const void *data, size_t size, const char *name,
                                             ldv_error *error);

/* What to read beside the profile itself. Any field may be NULL. */
typedef struct {
    /* An ELF file, whose symbols name the addresses of a -hi profile or a trace. Reading fails if
     * the profile has no addresses, or was not made by this file. */
    const char *executable;
    /* The .prof file that names the sets of a -hr profile. It need not exist, and another run's
     * gives a warning. */
    const char *prof;
    /* A POSIX extended regular expression. An eventlog's traceEvent messages that match become
     * markers. */
    const char *messages;
} ldv_extras;

/* As ldv_profile_read_file() and ldv_profile_read_fd(). `extras` may be NULL. */
LDV_API ldv_profile *ldv_profile_read_file_with(const char *path, const ldv_extras *extras,
                                                ldv_error *error);

/* The descriptor stays open. */
LDV_API ldv_profile *ldv_profile_read_fd_with(int fd, const char *name, const ldv_extras *extras,
                                              ldv_error *error);

/* Free its analyses first. */
LDV_API void ldv_profile_free(ldv_profile *profile);

/* Reads the first bytes of `fd`, which stays open, and says whether they start a profile, whole or
 * not. Fails only if they cannot be read, or for lack of memory. */
LDV_API bool ldv_profile_recognise(int fd, bool *is_profile, ldv_error *error);

/* Never NULL. */
LDV_API const ldv_profile_info *ldv_profile_get_info(const ldv_profile *profile);

/* True if every invariant holds. If not, `error` describes the violations and their likely cause.
 */
LDV_API bool ldv_profile_is_sound(const ldv_profile *profile, ldv_error *error);

#ifdef __cplusplus
}
#endif

#endif
