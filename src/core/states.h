/* The five states of a biography, and how they are related. */
#ifndef LDV_CORE_STATES_H
#define LDV_CORE_STATES_H

#include <ldvplot/analysis.h>

/* A census measures two totals, and hindsight splits each into a pair of states. */
typedef struct {
    ldv_state waste, rest;
    const char *name;
    const char *lower_rule, *upper_rule; /* the invariants that bound the waste */
} ldv_state_pair;

typedef struct {
    const char *name; /* as GHC writes it */
    const char *word; /* as sentences and JSON have it */
    ldv_state_set member;
    const ldv_state_pair *pair; /* NULL for a state that is measured by itself */
} ldv_state_info;

enum {
    LDV_PAIR_COUNT = 2
};

extern const ldv_state_pair ldv_state_pairs[LDV_PAIR_COUNT];
extern const ldv_state_info ldv_states[LDV_STATE_COUNT];

static inline bool ldv_state_is_in(ldv_state state, unsigned set)
{
    return (ldv_states[state].member & set) != 0;
}

static inline bool ldv_states_are_waste(unsigned set)
{
    return (set & ~(unsigned)LDV_VOID_AND_DRAG) == 0;
}

/* The word that JSON uses. */
static inline const char *ldv_basis_name(ldv_basis basis)
{
    return basis == LDV_BASIS_OBSERVED ? "observed" : "runtime";
}

/* LDV_STATE_COUNT if the label is not one of the five. */
ldv_state ldv_state_named(const char *label);

#endif
