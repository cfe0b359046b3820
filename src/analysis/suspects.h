/* Words for the data that a finding is about: what it is, who allocated it, and what holds it. */
#ifndef LDV_ANALYSIS_SUSPECTS_H
#define LDV_ANALYSIS_SUSPECTS_H

#include "analysis/attribution.h"

/* The ways to tell data apart. */
typedef enum {
    LDV_WHAT,
    LDV_WHO,
    LDV_HELD_BY,
    LDV_FACETS
} ldv_facet;

/* One band's part in a finding. */
typedef struct {
    double share;
    const char *facets[LDV_FACETS];       /* printable; each is empty if the profile does not say */
    const char *name, *location, *holder; /* raw */
    const char *module;                   /* of its function, if that is a cost centre */
    double watched;                       /* the part of `share` whose reads are seen */
    double unread;                        /* the part of `share` that is void or drag */
} ldv_suspect;

typedef struct {
    ldv_suspect *list; /* the largest first; the smallest bands are left out */
    size_t count;
    ldv_arena *arena;
} ldv_suspects;

/* The finest bands of a profile. */
typedef struct {
    const ldv_measure *measure;
    const ldv_attribution *sites; /* if they are the sites of a trace */
    ldv_kind kind;
} ldv_evidence;

/* `weights` has each band's part, in any unit. */
ldv_suspects ldv_suspects_find(const ldv_evidence *evidence, const double *weights,
                               ldv_arena *arena);

/* Those that agree with the one at `rank`, where the suspects are summed by a facet. They have a
 * share of 0 past the last. */
ldv_suspects ldv_suspects_group(const ldv_suspects *all, ldv_facet facet, size_t rank);
double ldv_suspects_share(const ldv_suspects *suspects);

typedef struct {
    const char *text;
    ldv_facet first; /* that the text starts with; LDV_FACETS if it is empty */
} ldv_description;

/* "byte arrays and “Page” from “render” (Cache.hs:12), held by the IORef made in main", with the
 * facets from `first` on. */
ldv_description ldv_suspects_describe(const ldv_suspects *suspects, ldv_facet first);

/* Sets a finding's name, location and holder. */
void ldv_suspects_blame(const ldv_suspects *suspects, ldv_finding *finding);

/* True if the profile says who allocated a part that is worth a word. */
bool ldv_suspects_are_named(const ldv_suspects *suspects);

#endif
