/* The heap's size at each collection. */
#include "analysis/source.h"

static const ldv_fixed_band bands[LDV_MEMORY_BANDS] = {
    [LDV_MEMORY_HEAP] = {"heap size",
                         "held from the system",
                         {{0xc3d6ef, 0}, {0x2f4466, 0}, {0xececec, 0}},
                         .role = LDV_BAND_OPTIONAL},
    [LDV_MEMORY_BLOCKS] = {"blocks",
                           "in allocated blocks",
                           {{0x76a3d9, 0}, {0x4c7dbd, 0}, {0xb0b0b0, 0}},
                           .role = LDV_BAND_OPTIONAL},
    [LDV_MEMORY_LIVE] = {"live",
                         "at the last major GC, or 0 if none",
                         {{0x2c5a9c, 0}, {0x9cc3f5, 0}, {0x555555, 0}},
                         .role = LDV_BAND_OPTIONAL},
};

static const ldv_source_field fields[LDV_MEMORY_BANDS] = {
    {"heap_size", LDV_MEMORY_HEAP},
    {"blocks", LDV_MEMORY_BLOCKS},
    {"live", LDV_MEMORY_LIVE},
};

static int64_t heap_size(const ldv_measure *measure)
{
    return measure->figures.bands[LDV_MEMORY_HEAP].peak;
}

static const char *headline(const ldv_measure *measure, ldv_arena *arena)
{
    const ldv_unit bytes = {.kind = LDV_UNIT_BYTES};
    int64_t live = measure->figures.bands[LDV_MEMORY_LIVE].peak;
    ldv_short heap = ldv_quantity((double)heap_size(measure), &bytes);
    if (live == 0)
        return ldv_arena_printf(arena, "Peak heap size %s", heap.s);
    return ldv_arena_printf(arena, "Peak heap size %s · live data peaks at %s", heap.s,
                            ldv_quantity((double)live, &bytes).s);
}

const ldv_source ldv_source_memory = {
    .name = "memory",
    .is_counter = true,
    .subject = "Memory at each collection",
    .band_noun = "memory",
    .value_title = "memory",
    .bands = bands,
    .band_count = LDV_MEMORY_BANDS,
    .size = heap_size,
    .size_name = "Peak heap size",
    .counter = LDV_COUNTER_MEMORY,
    .unit = LDV_UNIT_BYTES,
    .absence = "garbage-collection events",
    .remedy = "Run with +RTS -l, and give the .eventlog file.",
    .headline = headline,
    .fields = fields,
};
