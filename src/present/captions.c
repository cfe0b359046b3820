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
    return analysis->source->band_noun ? analysis->source->band_noun : nouns[analysis->kind];
}

const char *ldv_caption_waste_kinds(const ldv_analysis *analysis)
{
    ldv_state_set only = analysis->question.selection.states;
    return only == LDV_ONLY_VOID ? "void" : only == LDV_ONLY_DRAG ? "drag" : "void and drag";
}

static const char *subject(const ldv_analysis *analysis, ldv_arena *arena)
{
    const char *noun = ldv_caption_band_noun(analysis);
    if (analysis->source->subject)
        return analysis->source->subject;
    if (ldv_shows_owners(analysis))
        return ldv_arena_printf(arena, "Waste (%s) by %s", ldv_caption_waste_kinds(analysis), noun);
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
    if (ldv_shows_heap(analysis))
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
    const char *name = ldv_band_label(arena, ldv_label_of(&analysis->shown, top)->bare);
    return ldv_arena_printf(arena, " · %s of %s is “%s”", ldv_percent(top->share).s, whole,
                            ldv_text_shorten(arena, name, NAME_IN_SENTENCE));
}

static const char *heap_headline(const ldv_analysis *analysis, ldv_arena *arena)
{
    const ldv_figures *figures = &analysis->shown.figures;
    bool by_owner = ldv_shows_owners(analysis);
    const char *whole = by_owner ? "it" : figures->area > 0 ? "heap-time" : "the heap";
    const char *rest;
    if (ldv_is_biography(analysis) && !analysis->waste.trusted)
        rest = " · the waste is not trusted";
    else if (analysis->kind == LDV_KIND_BIOGRAPHY)
        rest = ldv_arena_printf(arena, " · %s of %s is drag or void",
                                ldv_percent(analysis->waste.share).s, whole);
    else
        rest = leader(analysis, whole, arena);
    if (analysis->source->reading == LDV_AREAS) {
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

const char *ldv_caption_headline(const ldv_analysis *analysis, ldv_arena *arena)
{
    if (analysis->shown.figures.censuses == 0)
        return "No heap profile, and no memory events";
    return ldv_shows_heap(analysis) ? heap_headline(analysis, arena)
                                    : analysis->source->headline(&analysis->shown, arena);
}

const char *ldv_caption_diff_headline(const ldv_diff *diff, ldv_arena *arena)
{
    const ldv_analysis *before = &diff->sides[LDV_BEFORE], *after = &diff->sides[LDV_AFTER];
    double a = (double)ldv_source_size(before->source, &before->shown),
           b = (double)ldv_source_size(after->source, &after->shown);
    const char *text = ldv_arena_printf(
        arena, "%s %s: %s → %s", before->source->size_name ? before->source->size_name : "Peak",
        ldv_comparison(a, b).s, ldv_quantity(a, &before->value_unit).s,
        ldv_quantity(b, &after->value_unit).s);
    if (!ldv_shows_heap(before))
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
    uint32_t band = ldv_column_band(analysis, column);
    if (band == LDV_HIDDEN)
        return ldv_arena_printf(arena, "%s more band%s", ldv_grouped((int64_t)column->members).s,
                                column->members == 1 ? "" : "s");
    if (analysis->source->bands)
        return analysis->source->bands[band].meaning;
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
