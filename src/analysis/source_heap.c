/* The sources that come from the heap's censuses. */
#include "analysis/source.h"

/* Waste is warm or dark; what is useful is cool or light. */
#define VOID_BAND                                                                                  \
    {                                                                                              \
        .meaning = "GHC saw no use of it", .observed = "never seen to be read", .fills = {         \
            {0xc8443c, 0},                                                                         \
            {0xdb564c, 0},                                                                         \
            {0x3a3a3a, 0}                                                                          \
        }                                                                                          \
    }
#define DRAG_BAND                                                                                  \
    {                                                                                              \
        .meaning = "GHC saw no further use", .observed = "never read again", .fills = {            \
            {0xf3a63f, 0},                                                                         \
            {0xf5b04f, 0},                                                                         \
            {0x8c8c8c, 0}                                                                          \
        }                                                                                          \
    }

static const ldv_fixed_band states[LDV_STATE_COUNT] = {
    [LDV_VOID] = VOID_BAND,
    [LDV_DRAG] = DRAG_BAND,
    [LDV_LAG] = {.meaning = "first use still to come",
                 .observed = "first read still to come",
                 .fills = {{0x9bd7d5, 0}, {0x8fd0ce, 0}, {0xf0f0f0, 0}}},
    [LDV_USE] = {.meaning = "in use",
                 .observed = "will be read again",
                 .fills = {{0x3f8ed0, 0}, {0x3f8ed0, 0}, {0xffffff, LDV_HATCH_RISING}}},
    [LDV_INHERENT_USE] = {.meaning = "arrays and such, untracked",
                          .observed = "its use cannot be seen",
                          .fills = {{0x2c4468, 0}, {0x4a5a85, 0}, {0xc0c0c0, 0}}},
};

static const ldv_fixed_band wasted_states[LDV_STATE_COUNT] = {
    [LDV_VOID] = VOID_BAND,
    [LDV_DRAG] = DRAG_BAND,
    [LDV_LAG] = {.role = LDV_BAND_UNDRAWN},
    [LDV_USE] = {.role = LDV_BAND_UNDRAWN},
    [LDV_INHERENT_USE] = {.role = LDV_BAND_UNDRAWN},
};

/* The censuses regrouped; a trace's by who allocated the bytes. */
static const ldv_source groups = {
    .name = "groups",
    .adds_up = true,
};

static const ldv_source waste_of_owners = {
    .name = "waste",
    .reading = LDV_AREAS,
    .adds_up = true,
};

const ldv_source ldv_source_census = {
    .name = "census",
    .adds_up = true,
    .value_title = "live heap",
    .of_biography = &ldv_source_biography,
    .grouped = &groups,
};

const ldv_source ldv_source_biography = {
    .name = "biography",
    .adds_up = true,
    .subject = "Biographical profile",
    .value_title = "live heap",
    .bands = states,
    .band_count = LDV_STATE_COUNT,
};

const ldv_source ldv_source_waste = {
    .name = "waste",
    .reading = LDV_AREAS,
    .adds_up = true,
    .subject = "Biographical profile",
    .bands = wasted_states,
    .band_count = LDV_STATE_COUNT,
    .grouped = &waste_of_owners,
};
