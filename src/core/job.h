/* A job's command line: whose each word is, and what its RTS flags say about the profile. */
#ifndef LDV_CORE_JOB_H
#define LDV_CORE_JOB_H

#include <ldvplot/profile.h>

typedef enum {
    /* As in a .hp file: the program's arguments, whatever they are, then +RTS and all its flags. */
    LDV_JOB_REGROUPED,
    /* As in an eventlog: in the order typed. A word that holds a blank or starts with a quote is
     * in double quotes, with its own doubled. */
    LDV_JOB_AS_TYPED,
} ldv_job_form;

typedef enum {
    LDV_WORD_PROGRAM,  /* the program's name */
    LDV_WORD_ARGUMENT, /* one of the program's arguments */
    LDV_WORD_SWITCH,   /* +RTS, -RTS or --RTS, where the runtime obeys it */
    LDV_WORD_FLAG,     /* one of the runtime's flags */
} ldv_word_role;

typedef struct {
    const char *word; /* not followed by a NUL; NULL before the first */
    size_t length;
    ldv_word_role role;

    const char *rest;
    const char *flags_from; /* no word before this is the runtime's; NULL if no further one is */
    ldv_job_form form;
    bool in_flags;
} ldv_job_walk;

ldv_job_walk ldv_job_walk_start(const char *job, ldv_job_form form);

/* Moves to the next word. False at the end. */
bool ldv_job_walk_next(ldv_job_walk *walk);

typedef struct {
    ldv_kind kind;
    bool asks_for_profile; /* any -h flag */
    bool by_biography;     /* a -hb<list> filter, which also delays all output until exit */
    bool manual_censuses;  /* --no-automatic-heap-samples */
    bool nonmoving;        /* the non-moving collector */
    bool sweeps;           /* -w */
    bool compacts;         /* -c */
    bool limits_heap;      /* -M, which turns compaction on once the heap is large */
} ldv_job_flags;

ldv_job_flags ldv_job_read_flags(const char *job, ldv_job_form form);

#endif
