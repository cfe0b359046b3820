/* What the RTS flags in a job's command line say about its profile. */
#ifndef LDV_CORE_JOB_H
#define LDV_CORE_JOB_H

#include <ldvplot/profile.h>

typedef struct {
    ldv_kind kind;
    bool asks_for_profile; /* any -h flag */
    bool by_biography;     /* a -hb<list> filter, which also delays all output until exit */
    const char *compactor; /* "-c", "-w", "-M" or NULL */
} ldv_job_flags;

ldv_job_flags ldv_job_read_flags(const char *job);

#endif
