/* The findings that say what a profile leaves out. */
#include "analysis/diagnosis.h"
#include "analysis/trends.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

/* A census leaves out the profiler's two words of each closure, which may double the smallest. */
#define LIVE_OVER_CENSUS 3
/* A copying collector needs three times the live data, and it keeps some more. */
#define HEAP_OVER_LIVE 5
#define NEARLY_ALL 0.8
#define SOME_DRAG_AND_VOID 0.1
#define MANY_NAMESAKES 0.25

/* The heap's least size is mostly the nursery, which has nothing to do with the data. */
static int64_t least_heap(const ldv_measure *memory)
{
    ldv_change_reader reader = ldv_series_read(memory->series);
    for (size_t row = 0; row < memory->series->times.count; row++)
        while (ldv_next_change(&reader))
            if (reader.band == LDV_MEMORY_HEAP)
                return (int64_t)reader.difference;
    return 0;
}

static void find_uncounted(ldv_diagnosis *d)
{
    const ldv_analysis *analysis = d->analysis;
    ldv_measure memory;
    if (*analysis->filter || analysis->profile->counters[LDV_COUNTER_MEMORY].times.count == 0)
        return;
    d->arena->failed |= !ldv_measure_counter(analysis, &ldv_source_memory, &memory, d->arena);
    if (d->arena->failed || memory.figures.censuses == 0)
        return;
    int64_t counted = analysis->census.figures.peak,
            live = memory.figures.bands[LDV_MEMORY_LIVE].peak,
            heap = memory.figures.bands[LDV_MEMORY_HEAP].peak, slack = 16 * LDV_NOTABLE_BYTES;
    /* Only a major collection measures the live data. */
    if (live == 0)
        return;
    d->analysis->findings.could_show[LDV_FOUND_OUTSIDE_CENSUS] = true;
    if ((live - slack) / LIVE_OVER_CENSUS > counted)
        ldv_find(d, LDV_FOUND_OUTSIDE_CENSUS, NULL, live,
                 ldv_arena_printf(d->arena,
                                  "Live data reaches %s, but no census counts more than %s.",
                                  ldv_size_words(d, live).s, ldv_size_words(d, counted).s));
    else if ((heap - least_heap(&memory)) / HEAP_OVER_LIVE - slack > LDV_MAX(live, counted))
        ldv_find(d, LDV_FOUND_OUTSIDE_CENSUS, NULL, heap,
                 ldv_arena_printf(
                     d->arena, "The heap reaches %s, but holds no more than %s of live data.",
                     ldv_size_words(d, heap).s, ldv_size_words(d, LDV_MAX(live, counted)).s));
}

static void find_unnamed(ldv_diagnosis *d)
{
    const ldv_measure *measure = d->evidence.measure;
    double in_main = 0, by_address = 0;
    for (size_t band = 0; band < measure->figures.band_count; band++) {
        const ldv_label *label = &measure->series->bands.items[band];
        const ldv_stack *stack = label->parts ? label->parts->stack : NULL;
        const char *name = stack && !stack->caller                    ? stack->frame->name
                           : d->evidence.kind == LDV_KIND_COST_CENTRE ? label->bare
                                                                      : "";
        double share = measure->figures.bands[band].share;
        in_main += strcmp(name, "MAIN") == 0 || strcmp(name, "Main.CAF") == 0 ? share : 0;
        by_address += d->evidence.kind == LDV_KIND_INFO_TABLE && !label->parts ? share : 0;
    }
    if (in_main >= NEARLY_ALL)
        ldv_find(d, LDV_FOUND_NO_COST_CENTRES, NULL, 0,
                 ldv_arena_printf(d->arena,
                                  "The build has too few cost centres to say who allocates: %s of "
                                  "heap-time belongs to no function.",
                                  ldv_percent(LDV_MIN(in_main, 1.0)).s));
    if (by_address >= 0.5)
        ldv_find(d, LDV_FOUND_NO_INFO_TABLES, NULL, 0,
                 ldv_arena_printf(d->arena,
                                  "The bands of %s of heap-time are known only by their addresses.",
                                  ldv_percent(LDV_MIN(by_address, 1.0)).s));
}

typedef struct {
    size_t bands;
    double share;
} namesakes;

static void find_cut_names(ldv_diagnosis *d)
{
    const ldv_measure *measure = d->evidence.measure;
    ldv_name_table names = {0};
    LDV_ARRAY(namesakes) groups = {0};
    namesakes all = {0};
    for (size_t band = 0; !d->arena->failed && band < measure->figures.band_count; band++) {
        const ldv_label *label = &measure->series->bands.items[band];
        if (!ldv_label_is_cut(label))
            continue;
        uint32_t number = ldv_names_intern_string(&names, label->bare);
        if (number >= groups.count &&
            (number == LDV_NO_NAME || !LDV_PUSH(groups, (namesakes){0}))) {
            d->arena->failed = true;
            break;
        }
        groups.items[number].bands++;
        groups.items[number].share += measure->figures.bands[band].share;
    }
    for (size_t i = 0; i < groups.count; i++)
        if (groups.items[i].bands > 1)
            all = (namesakes){all.bands + groups.items[i].bands, all.share + groups.items[i].share};
    ldv_names_free(&names);
    free(groups.items);
    if (all.share >= MANY_NAMESAKES)
        ldv_find(d, LDV_FOUND_NAMES_CUT, NULL, 0,
                 ldv_arena_printf(d->arena,
                                  "GHC has cut the names of %s bands so short that they cannot be "
                                  "told apart. They hold %s of heap-time.",
                                  ldv_grouped((int64_t)all.bands).s,
                                  ldv_percent(LDV_MIN(all.share, 1.0)).s));
}

void ldv_find_blind_spots(ldv_diagnosis *d)
{
    const ldv_analysis *analysis = d->analysis;
    const ldv_figures *figures = &analysis->census.figures;
    find_uncounted(d);
    /* Nobody needs to know more about a heap this small. */
    if (figures->peak < LDV_NOTABLE_BYTES)
        return;
    if (ldv_is_biography(analysis) && !ldv_is_observed(analysis) &&
        analysis->waste.share >= SOME_DRAG_AND_VOID)
        ldv_find(d, LDV_FOUND_READS_UNSEEN, NULL, 0,
                 ldv_arena_printf(d->arena,
                                  "Drag and void are %s of heap-time, but that is no proof that "
                                  "the data is unneeded. GHC records a use only when it enters a "
                                  "closure, so a map that is read all the time is counted too.",
                                  ldv_percent(analysis->waste.share).s));
    find_unnamed(d);
    find_cut_names(d);
    if (analysis->profile->heap.times.count < LDV_STAGES)
        ldv_find(
            d, LDV_FOUND_FEW_CENSUSES, NULL, 0,
            ldv_arena_printf(d->arena,
                             "With %zu census%s, this profile cannot show whether anything grows.",
                             analysis->profile->heap.times.count,
                             analysis->profile->heap.times.count == 1 ? "" : "es"));
}
