/* The ways to group bands: by one of their parts, and then by patterns. */
#ifndef LDV_CORE_GROUPING_H
#define LDV_CORE_GROUPING_H

#include "core/series.h"

#include <ldvplot/analysis.h>

#define LDV_LINK_PROBE                                                                             \
    "Link the probe, with `ghc -O -rtsopts Main.hs $(ldvplot probe .)`; then `./Main +RTS -hT` "   \
    "writes Main.ldv."

/* The name of the group of all that lacks the part. */
#define LDV_NO_GROUP "(none)"

typedef struct {
    const char *word;   /* as JSON has it */
    const char *name;   /* in a sentence */
    const char *remedy; /* for a profile that lacks the part */
    ldv_kind kind;      /* of the bands that it gives */
    /* The name of the group that has these parts, which may be kept in `arena`. Empty if they lack
     * the part. */
    const char *(*group_of)(const ldv_parts *parts, ldv_arena *arena);
    bool keeps_parts; /* a group is one stack, or one closure */
    bool has_depth;
} ldv_grouping_info;

/* NULL for LDV_BY_STATE, and past the last grouping. */
const ldv_grouping_info *ldv_grouping_get(ldv_grouping by);

/* The fields are those of ldv_query. All zeros keeps a source's own bands. */
typedef struct {
    const ldv_grouping_info *by;
    size_t depth;
    const ldv_group *groups;
    size_t group_count;
} ldv_grouping_rule;

static inline bool ldv_regroups(const ldv_grouping_rule *rule)
{
    return rule->by || rule->depth > 0 || rule->group_count > 0;
}

#endif
