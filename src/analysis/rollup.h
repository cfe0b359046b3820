/* The heap by module prefix or by package, for a profile whose bands are each small. */
#ifndef LDV_ANALYSIS_ROLLUP_H
#define LDV_ANALYSIS_ROLLUP_H

#include "analysis/measure.h"

enum {
    LDV_MAX_ROLLUPS = 6
};

typedef struct {
    bool of_packages;                 /* otherwise of modules */
    ldv_rollup list[LDV_MAX_ROLLUPS]; /* the largest first */
    size_t count;
} ldv_rollups;

/* There are none unless the first says more than the largest band does. False if there is no
 * memory. */
bool ldv_roll_up(ldv_rollups *rollups, const ldv_measure *measure, ldv_kind kind, ldv_arena *arena);

/* True if the bands name their modules or packages, so that having no roll-up says something. */
bool ldv_can_roll_up(const ldv_measure *measure, ldv_kind kind, ldv_arena *arena);

/* The rank of the roll-up that has a band with these parts, or their count if none has. */
size_t ldv_rollup_of(const ldv_rollups *rollups, const ldv_parts *parts);

#endif
