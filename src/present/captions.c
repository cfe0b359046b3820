#include "present/captions.h"

#include "base/text.h"

#include <string.h>

enum {
    NAME_IN_SENTENCE = 56 /* bytes */
};

const char *ldv_caption_title(const ldv_analysis *analysis, ldv_arena *arena)
{
    const char *job = analysis->profile->info.job;
    return *job ? ldv_text_printable(arena, job) : "Heap profile";
}

const char *ldv_caption_band_noun(const ldv_analysis *analysis)
{
    static const char *const nouns[] = {
        [LDV_KIND_UNKNOWN] = "band",
        [LDV_KIND_COST_CENTRE] = "cost-centre stack",
        [LDV_KIND_MODULE] = "module",
        [LDV_KIND_DESCRIPTION] = "closure description",
        [LDV_KIND_TYPE] = "type",
        [LDV_KIND_RETAINER] = "retainer set",
        [LDV_KIND_BIOGRAPHY] = "state",
        [LDV_KIND_CLOSURE_TYPE] = "closure type",
        [LDV_KIND_INFO_TABLE] = "info table",
        [LDV_KIND_ERA] = "era",
        [LDV_KIND_NONE] = "band",
    };
    ldv_view view = analysis->query.view;
    return view == LDV_VIEW_MEMORY   ? "memory"
           : view == LDV_VIEW_SPARKS ? "fate"
                                     : nouns[analysis->kind];
}

const char *ldv_caption_waste_kinds(const ldv_analysis *analysis)
{
    ldv_waste_kinds only = analysis->query.only;
    return only == LDV_ONLY_VOID ? "void" : only == LDV_ONLY_DRAG ? "drag" : "void and drag";
}

static const char *subject(const ldv_analysis *analysis, ldv_arena *arena)
{
    const char *noun = ldv_caption_band_noun(analysis);
    if (analysis->query.view == LDV_VIEW_MEMORY)
        return "Memory at each collection";
    if (analysis->query.view == LDV_VIEW_SPARKS)
        return "What became of the sparks";
    if (analysis->query.by != LDV_BY_STATE)
        return ldv_arena_printf(arena, "Waste (%s) by %s", ldv_caption_waste_kinds(analysis), noun);
    if (analysis->kind == LDV_KIND_BIOGRAPHY)
        return "Biographical profile";
    if (analysis->kind == LDV_KIND_UNKNOWN)
        return "Heap profile";
    return ldv_arena_printf(arena, "Heap by %s%s", noun,
                            analysis->profile->flags.by_biography ? ", filtered by biography" : "");
}

const char *ldv_caption_subtitle(const ldv_analysis *analysis, ldv_arena *arena)
{
    const ldv_profile_info *info = &analysis->profile->info;
    const ldv_measure *shown = &analysis->shown;
    const char *text = subject(analysis, arena);
    size_t count = shown->figures.censuses, all = shown->series->times.count;
    if (ldv_view_is_of_heap(analysis->query.view))
        text =
            ldv_arena_printf(arena, "%s · %s%s%s census%s", text, ldv_grouped((int64_t)count).s,
                             count < all ? " of " : "",
                             count < all ? ldv_grouped((int64_t)all).s : "", all == 1 ? "" : "es");
    if (count < all)
        text = ldv_arena_printf(arena, "%s, from %s to %s", text,
                                ldv_quantity(shown->figures.start, &analysis->time_unit).s,
                                ldv_quantity(shown->figures.end, &analysis->time_unit).s);
    if (*info->runtime)
        text = ldv_arena_printf(arena, "%s · %.*s", text, (int)strcspn(info->runtime, " "),
                                info->runtime);
    /* ctime() pads the day with a second blank. */
    const char *gap = strstr(info->date, "  ");
    if (gap)
        text = ldv_arena_printf(arena, "%s · %.*s%s", text, (int)(gap - info->date), info->date,
                                gap + 1);
    else if (*info->date)
        text = ldv_arena_printf(arena, "%s · %s", text, info->date);
    return ldv_text_printable(arena, text);
}

ldv_short ldv_caption_moment(double time, ldv_clock clock, const ldv_unit *unit)
{
    return clock == LDV_CLOCK_ERA ? ldv_short_printf("in era %s", ldv_fixed(time, 0).s)
                                  : ldv_short_printf("at %s", ldv_quantity(time, unit).s);
}

static const char *leader(const ldv_analysis *analysis, const char *whole, ldv_arena *arena)
{
    const ldv_figures *figures = &analysis->shown.figures;
    const ldv_band *top = figures->bands;
    for (size_t i = 1; i < figures->band_count; i++)
        if (figures->bands[i].share > top->share)
            top = &figures->bands[i];
    if (figures->peak == 0)
        return "";
    const char *name = ldv_band_label(arena, ldv_text_without_id(top->name));
    return ldv_arena_printf(arena, " · %s of %s is “%s”", ldv_percent(top->share).s, whole,
                            ldv_text_shorten(arena, name, NAME_IN_SENTENCE));
}

static const char *heap_finding(const ldv_analysis *analysis, ldv_arena *arena)
{
    const ldv_figures *figures = &analysis->shown.figures;
    bool by_owner = analysis->query.by != LDV_BY_STATE;
    const char *whole = by_owner ? "it" : figures->area > 0 ? "heap-time" : "the heap";
    const char *rest;
    if (ldv_is_biography(analysis) && !analysis->waste.trusted)
        rest = " · the waste is not trusted";
    else if (analysis->kind == LDV_KIND_BIOGRAPHY)
        rest = ldv_arena_printf(arena, " · %s of %s is drag or void",
                                ldv_percent(analysis->waste.share).s, whole);
    else
        rest = leader(analysis, whole, arena);
    if (analysis->query.view == LDV_VIEW_WASTE) {
        ldv_unit unit = ldv_unit_product(&analysis->value_unit, &analysis->time_unit);
        return ldv_arena_printf(
            arena, "%s wasted%s",
            ldv_quantity(by_owner ? figures->area : analysis->waste.area, &unit).s, rest);
    }
    return ldv_arena_printf(
        arena, "Peak %s%s %s%s", by_owner ? "waste " : "",
        ldv_quantity((double)figures->peak, &analysis->value_unit).s,
        ldv_caption_moment(figures->peak_time, analysis->clock, &analysis->time_unit).s, rest);
}

static const char *memory_finding(const ldv_analysis *analysis, ldv_arena *arena)
{
    const ldv_band *bands = analysis->shown.figures.bands;
    const ldv_unit *unit = &analysis->value_unit;
    ldv_short heap = ldv_quantity((double)bands[LDV_MEMORY_HEAP].peak, unit);
    if (bands[LDV_MEMORY_LIVE].peak == 0)
        return ldv_arena_printf(arena, "Peak heap size %s", heap.s);
    return ldv_arena_printf(arena, "Peak heap size %s · live data peaks at %s", heap.s,
                            ldv_quantity((double)bands[LDV_MEMORY_LIVE].peak, unit).s);
}

static const char *spark_finding(const ldv_analysis *analysis, ldv_arena *arena)
{
    int64_t totals[LDV_SPARK_BANDS];
    ldv_spark_totals(&analysis->shown, totals);
    int64_t all = ldv_sparks_attempted(totals);
    if (all <= 0)
        return "No sparks were made";
    const char *text =
        ldv_arena_printf(arena, "%s sparks · %s converted to work", ldv_grouped(all).s,
                         ldv_percent((double)totals[LDV_SPARK_CONVERTED] / (double)all).s);
    /* The runtime's counters need not add up. */
    int64_t unknown = all;
    for (size_t band = 0; band < LDV_SPARK_CREATED; band++)
        unknown -= totals[band];
    return unknown > 0 ? ldv_arena_printf(arena, "%s · %s have no recorded fate", text,
                                          ldv_grouped(unknown).s)
                       : text;
}

const char *ldv_caption_finding(const ldv_analysis *analysis, ldv_arena *arena)
{
    if (analysis->shown.figures.censuses == 0)
        return "No heap profile, and no memory events";
    return analysis->query.view == LDV_VIEW_MEMORY   ? memory_finding(analysis, arena)
           : analysis->query.view == LDV_VIEW_SPARKS ? spark_finding(analysis, arena)
                                                     : heap_finding(analysis, arena);
}

const char *ldv_caption_diff_finding(const ldv_diff *diff, ldv_arena *arena)
{
    const ldv_analysis *before = &diff->sides[LDV_BEFORE], *after = &diff->sides[LDV_AFTER];
    double a = (double)ldv_headline_peak(before), b = (double)ldv_headline_peak(after);
    const char *text = ldv_arena_printf(
        arena, "%s %s: %s → %s", before->query.view == LDV_VIEW_SPARKS ? "Spark count" : "Peak",
        ldv_comparison(a, b).s, ldv_quantity(a, &before->value_unit).s,
        ldv_quantity(b, &after->value_unit).s);
    if (!ldv_view_is_of_heap(before->query.view))
        return text;
    if (diff->same_clock && before->shown.figures.area > 0 && after->shown.figures.area > 0)
        text = ldv_arena_printf(
            arena, "%s · heap-time %s", text,
            ldv_comparison(before->shown.figures.area, after->shown.figures.area).s);
    if (before->waste.trusted && after->waste.trusted)
        text =
            ldv_arena_printf(arena, "%s · waste %s → %s of heap-time", text,
                             ldv_percent(before->waste.share).s, ldv_percent(after->waste.share).s);
    return text;
}

const char *ldv_caption_meaning(const ldv_analysis *analysis, const ldv_column *column,
                                ldv_arena *arena)
{
    static const char *const states[] = {
        "no use ever recorded",       "no further use recorded",
        "first use still to come",    "in use",
        "arrays and such, untracked",
    };
    static const char *const memory[] = {"held from the system", "in allocated blocks",
                                         "at the last major GC"};
    static const char *const sparks[] = {
        "waiting in the pools", "the pool was full",       "already evaluated",
        "never needed",         "evaluated by its parent", "run in parallel",
    };
    uint32_t band = ldv_column_band(analysis, column);
    if (band == LDV_HIDDEN)
        return ldv_arena_printf(arena, "%s more band%s", ldv_grouped((int64_t)column->members).s,
                                column->members == 1 ? "" : "s");
    if (analysis->query.view == LDV_VIEW_MEMORY)
        return memory[band];
    if (analysis->query.view == LDV_VIEW_SPARKS)
        return sparks[band];
    if (ldv_shows_states(analysis))
        return states[band];
    /* GHC writes "<built-in>" and the like where there is no place in the source. */
    const char *location = column->band->location;
    return *location == '<' ? "" : ldv_text_printable(arena, location);
}

static const char *last_component(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *ldv_caption_file(const char *path, const char *other, ldv_arena *arena)
{
    bool ambiguous = strcmp(last_component(path), last_component(other)) == 0;
    return ldv_text_printable(arena, ambiguous ? path : last_component(path));
}
