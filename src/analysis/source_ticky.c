/* Allocation by ticky counter. */
#include "analysis/source.h"

#include "analysis/wording.h"

static int64_t allocated(const ldv_measure *measure)
{
    int64_t sum = 0;
    for (uint32_t band = 0; band < measure->figures.band_count; band++)
        sum += ldv_source_count(&ldv_source_ticky, measure, band);
    return sum;
}

static const char *headline(const ldv_measure *measure, ldv_arena *arena)
{
    int64_t all = allocated(measure), most = 0;
    const char *name = "";
    for (uint32_t band = 0; band < measure->figures.band_count; band++) {
        int64_t count = ldv_source_count(&ldv_source_ticky, measure, band);
        name = count > most ? measure->figures.bands[band].name : name;
        most = LDV_MAX(most, count);
    }
    if (all == 0)
        return "The code with ticky counters allocated nothing";
    return ldv_arena_printf(arena, "%s allocated by the code with ticky counters · %s of it by %s",
                            ldv_quantity((double)all, &(ldv_unit){.kind = LDV_UNIT_BYTES}).s,
                            ldv_percent((double)most / (double)all).s,
                            ldv_quoted(arena, name, LDV_NAME_IN_SENTENCE));
}

const ldv_source ldv_source_ticky = {
    .name = "ticky",
    .is_counter = true,
    .reading = LDV_COUNTS,
    .adds_up = true,
    .subject = "Allocation by ticky counter",
    .band_noun = "counter",
    .value_title = "allocated so far",
    .size = allocated,
    .size_name = "Allocation",
    .counter = LDV_COUNTER_TICKY,
    .unit = LDV_UNIT_BYTES,
    .absence = "ticky counters",
    .remedy =
        "Build with -ticky (GHC 9.2 and later), run with +RTS -lT, and give the .eventlog file.",
    .headline = headline,
};
