/* What became of the sparks, over all capabilities. */
#include "analysis/source.h"

static const ldv_fixed_band bands[LDV_SPARK_BANDS] = {
    [LDV_SPARK_POOL] = {"remaining",
                        "waiting in the pools",
                        {{0x1b2028, 0}, {0xffffff, 0}, {0, 0}},
                        .role = LDV_BAND_GAUGE},
    [LDV_SPARK_OVERFLOWED] = {"overflowed", "the pool was full",
                              .fills = {{0x883353, 0}, {0x9a4566, 0}, {0x3a3a3a, 0}}},
    [LDV_SPARK_DUD] = {"dud", "already evaluated",
                       .fills = {{0xcd4b58, 0}, {0xdb564c, 0}, {0x8c8c8c, 0}}},
    [LDV_SPARK_GCD] = {"GC'd", "never needed",
                       .fills = {{0xf3a63f, 0}, {0xf3a63f, 0}, {0xffffff, LDV_HATCH_CROSSED}}},
    [LDV_SPARK_FIZZLED] = {"fizzled", "evaluated by its parent",
                           .fills = {{0xfbdd8a, 0}, {0xfbdd8a, 0}, {0xc0c0c0, 0}}},
    [LDV_SPARK_CONVERTED] = {"converted", "run in parallel",
                             .fills = {{0x3f8ed0, 0}, {0x3f8ed0, 0}, {0xf0f0f0, 0}}},
    /* The others say what became of these. */
    [LDV_SPARK_CREATED] = {"created", .role = LDV_BAND_UNDRAWN},
};

static const ldv_source_field fields[LDV_SPARK_BANDS] = {
    {"created", LDV_SPARK_CREATED},
    {"dud", LDV_SPARK_DUD},
    {"overflowed", LDV_SPARK_OVERFLOWED},
    {"converted", LDV_SPARK_CONVERTED},
    {"gcd", LDV_SPARK_GCD},
    {"fizzled", LDV_SPARK_FIZZLED},
    {"remaining", LDV_SPARK_POOL},
};

static int64_t count(const ldv_measure *measure, uint32_t band)
{
    return ldv_source_count(&ldv_source_sparks, measure, band);
}

/* The SPARKS figure of +RTS -s. */
static int64_t attempted(const ldv_measure *measure)
{
    return count(measure, LDV_SPARK_CREATED) + count(measure, LDV_SPARK_DUD) +
           count(measure, LDV_SPARK_OVERFLOWED);
}

static const char *headline(const ldv_measure *measure, ldv_arena *arena)
{
    int64_t all = attempted(measure);
    if (all <= 0)
        return "No sparks were made";
    const char *text =
        ldv_arena_printf(arena, "%s sparks · %s converted to work", ldv_grouped(all).s,
                         ldv_percent((double)count(measure, LDV_SPARK_CONVERTED) / (double)all).s);
    /* The runtime's counters need not add up. */
    int64_t unknown = all;
    for (uint32_t band = 0; band < LDV_SPARK_BANDS; band++)
        unknown -= band == LDV_SPARK_CREATED ? 0 : count(measure, band);
    return unknown > 0 ? ldv_arena_printf(arena, "%s · %s have no recorded fate", text,
                                          ldv_grouped(unknown).s)
                       : text;
}

const ldv_source ldv_source_sparks = {
    .name = "sparks",
    .is_counter = true,
    .reading = LDV_COUNTS,
    .subject = "What became of the sparks",
    .band_noun = "fate",
    .value_title = "sparks so far",
    .bands = bands,
    .band_count = LDV_SPARK_BANDS,
    .size = attempted,
    .size_name = "Spark count",
    .counter = LDV_COUNTER_SPARKS,
    .unit = LDV_UNIT_COUNT,
    .absence = "spark counters",
    .remedy = "Link with -threaded, run with +RTS -l, and give the .eventlog file.",
    .headline = headline,
    .fields = fields,
};
