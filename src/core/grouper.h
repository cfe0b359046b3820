/* Sorts bands, or the sites of a trace, into groups by a rule. */
#ifndef LDV_CORE_GROUPER_H
#define LDV_CORE_GROUPER_H

#include "core/grouping.h"

typedef struct {
    ldv_grouping_rule rule;
    ldv_pattern *patterns;
    size_t compiled;
    ldv_name_table names;
    ldv_series *series; /* gets a band for each group */
    ldv_arena *text;    /* keeps their names and parts */
    ldv_arena scratch;
    size_t uses;     /* of `scratch` */
    bool found_part; /* in any band so far */
    bool failed;
} ldv_grouper;

/* The grouper must be finished in any case. */
bool ldv_grouper_start(ldv_grouper *grouper, const ldv_grouping_rule *rule, ldv_series *series,
                       ldv_arena *text);

/* The band of the group that a label belongs to, which is new if need be. `kind` is that of the
 * label's own profile. LDV_NO_NAME if there is no memory. */
uint32_t ldv_grouper_place(ldv_grouper *grouper, const ldv_label *own, ldv_kind kind);

/* False if memory ran out. */
bool ldv_grouper_finish(ldv_grouper *grouper);

#endif
