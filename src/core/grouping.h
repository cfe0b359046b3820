/* The ways to group bands: each by one of their parts. */
#ifndef LDV_CORE_GROUPING_H
#define LDV_CORE_GROUPING_H

#include "core/parts.h"

#include <ldvplot/analysis.h>

typedef struct {
    const char *word;   /* as JSON has it */
    const char *name;   /* in a sentence */
    const char *remedy; /* for a profile that lacks the part */
    bool names_stacks;  /* a group is one stack, where there are stacks */
    ldv_kind kind;      /* of the bands that it gives */
    /* The group that a band or a site belongs to, which may be kept in `arena`. Empty if it lacks
     * the part. */
    const char *(*group_of)(const ldv_parts *parts, ldv_arena *arena);
} ldv_grouping_info;

/* NULL for LDV_BY_STATE, and past the last grouping. */
const ldv_grouping_info *ldv_grouping_get(ldv_grouping by);

#endif
