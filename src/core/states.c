#include "core/states.h"

#include <string.h>

const ldv_state_pair ldv_state_pairs[LDV_PAIR_COUNT] = {
    {LDV_VOID, LDV_LAG, "LAG + VOID", "0 <= void_total", "void_total <= not_used"},
    {LDV_DRAG, LDV_USE, "USE + DRAG", "0 <= drag_total", "drag_total <= used"},
};

const ldv_state_info ldv_states[LDV_STATE_COUNT] = {
    [LDV_VOID] = {"VOID", "void", LDV_ONLY_VOID, &ldv_state_pairs[0]},
    [LDV_DRAG] = {"DRAG", "drag", LDV_ONLY_DRAG, &ldv_state_pairs[1]},
    [LDV_LAG] = {"LAG", "lag", LDV_ONLY_LAG, &ldv_state_pairs[0]},
    [LDV_USE] = {"USE", "use", LDV_ONLY_USE, &ldv_state_pairs[1]},
    [LDV_INHERENT_USE] = {"INHERENT_USE", "inherent", LDV_ONLY_INHERENT, NULL},
};

ldv_state ldv_state_named(const char *label)
{
    ldv_state state = 0;
    while (state < LDV_STATE_COUNT && strcmp(label, ldv_states[state].name) != 0)
        state++;
    return state;
}
