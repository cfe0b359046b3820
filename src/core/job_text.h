/* What may be shown of a job's command line, and the flags in it that change a profile's meaning.
 */
#ifndef LDV_CORE_JOB_TEXT_H
#define LDV_CORE_JOB_TEXT_H

#include "base/memory.h"
#include "core/job.h"

/* The program's name and its RTS flags, with an ellipsis for its own arguments, which may hold a
 * password. */
const char *ldv_job_without_arguments(const char *job, ldv_job_form form, ldv_arena *arena);

/* The program's name alone. */
const char *ldv_job_program(const char *job, ldv_arena *arena);

/* The letters of the -h filters, in the order in which an eventlog has them. */
#define LDV_FILTER_LETTERS "mdycCrb"

/* Adds a filter to a list such as "-hmMain -hbdrag,void". */
const char *ldv_filter_append(const char *list, char letter, const char *text, size_t length,
                              ldv_arena *arena);

/* The -h filters, as such a list in a fixed order. Empty for a profile of the whole heap. */
const char *ldv_job_filter(const char *job, ldv_job_form form, ldv_arena *arena);

/* The length at which GHC cuts names in a .hp file: its -L, or the default. */
size_t ldv_job_name_limit(const char *job, ldv_job_form form);

#endif
