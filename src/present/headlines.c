/* The one line that sums up a run, or a diff. */
#include "present/captions.h"

#include "analysis/wording.h"
#include "present/short_names.h"
#include "present/waste_words.h"

#include <math.h>
#include <string.h>

#define CLEAR_CHANGE 1.1

enum {
    LONGEST_LEAD = 130 /* characters of a finding that fit in a headline */
};

static const char *leader(const ldv_analysis *analysis, const char *whole, ldv_arena *arena)
{
    const ldv_figures *figures = &analysis->shown.figures;
    const ldv_band *top = figures->bands;
    for (size_t i = 1; i < figures->band_count; i++)
        if (figures->bands[i].share > top->share)
            top = &figures->bands[i];
    if (figures->peak == 0)
        return "";
    const ldv_rollup *rollup = analysis->rollups.list;
    if (analysis->rollups.count > 0)
        return ldv_arena_printf(arena, " · %s of %s is from %s, in %s bands",
                                ldv_percent(rollup->share).s, whole,
                                ldv_quoted(arena, rollup->name, LDV_NAME_IN_SENTENCE),
                                ldv_grouped((int64_t)rollup->members).s);
    const ldv_label *label = ldv_label_of(&analysis->shown, top);
    if (analysis->kind == LDV_KIND_ERA)
        return ldv_arena_printf(arena, " · %s of %s was allocated in %s", ldv_percent(top->share).s,
                                whole, ldv_caption_eras(label->name, arena));
    if (analysis->grouping.by && strcmp(label->name, LDV_NO_GROUP) == 0)
        return ldv_arena_printf(arena, " · %s of %s has no known %s", ldv_percent(top->share).s,
                                whole, ldv_caption_band_noun(analysis));
    return ldv_arena_printf(arena, " · %s of %s is “%s”", ldv_percent(top->share).s, whole,
                            ldv_caption_band(label, analysis->kind, arena));
}

/* What follows the size in the headline. */
static const char *heap_claim(const ldv_analysis *analysis, ldv_arena *arena)
{
    bool partial = ldv_heap_states(analysis) != LDV_ALL_STATES,
         timed = analysis->shown.figures.area > 0;
    if (ldv_shows_states(analysis) || (ldv_is_biography(analysis) && !analysis->waste.trusted))
        return ldv_arena_printf(arena, " · %s", ldv_waste_sentence(analysis, arena));
    const char *whole =
        analysis->source->reading == LDV_AREAS ? "it"
        : partial ? ldv_arena_printf(arena, "the %s%s", ldv_caption_states(analysis, arena),
                                     timed ? " over time" : "")
        : timed   ? "heap-time"
                  : "the heap";
    return ldv_arena_printf(arena, "%s%s", leader(analysis, whole, arena),
                            ldv_waste_caveat(analysis));
}

/* "Peak", or "Peak waste" if only some states are shown. */
static const char *peak_name(const ldv_analysis *analysis, ldv_arena *arena)
{
    if (analysis->source->size_name)
        return analysis->source->size_name;
    return ldv_heap_states(analysis) == LDV_ALL_STATES
               ? "Peak"
               : ldv_arena_printf(arena, "Peak %s", ldv_caption_states(analysis, arena));
}

static const char *peak_words(const ldv_analysis *analysis, ldv_arena *arena)
{
    const ldv_figures *figures = &analysis->shown.figures;
    return ldv_arena_printf(
        arena, "%s %s %s", peak_name(analysis, arena),
        ldv_quantity((double)figures->peak, &analysis->value_unit).s,
        ldv_caption_moment(figures->peak_time, analysis->clock, &analysis->time_unit).s);
}

static const char *heap_headline(const ldv_analysis *analysis, ldv_arena *arena)
{
    const ldv_figures *figures = &analysis->shown.figures;
    const char *claim = heap_claim(analysis, arena);
    if (analysis->source->reading == LDV_AREAS) {
        ldv_unit unit = ldv_unit_product(&analysis->value_unit, &analysis->time_unit);
        return ldv_arena_printf(
            arena, "%s of %s%s",
            ldv_quantity(ldv_shows_owners(analysis) ? figures->area : analysis->waste.area, &unit)
                .s,
            ldv_caption_states(analysis, arena), claim);
    }
    return ldv_arena_printf(arena, "%s%s", peak_words(analysis, arena), claim);
}

const char *ldv_caption_headline(const ldv_analysis *analysis, ldv_arena *arena)
{
    if (analysis->shown.figures.censuses == 0)
        return "No heap profile, and no memory events";
    return ldv_shows_heap(analysis) ? heap_headline(analysis, arena)
                                    : analysis->source->headline(&analysis->shown, arena);
}

const char *ldv_caption_lead(const ldv_analysis *analysis, ldv_arena *arena)
{
    const char *found = analysis->findings.headline;
    /* GHC's own biography keeps the words that say what its states leave out. */
    if (!found || ldv_text_columns(found) > LONGEST_LEAD || !ldv_shows_heap(analysis) ||
        analysis->source->reading == LDV_AREAS || ldv_heap_states(analysis) != LDV_ALL_STATES ||
        *ldv_waste_caveat(analysis))
        return ldv_caption_headline(analysis, arena);
    return ldv_arena_printf(arena, "%s · %s", peak_words(analysis, arena), found);
}

static const char *lead_words(const ldv_diff *diff, ldv_arena *arena)
{
    const ldv_analysis *after = &diff->sides[LDV_AFTER];
    const ldv_label own = ldv_label_of_text(diff->lead.name), *label = &own;
    const char *name = ldv_band_label(arena, own.name);
    ldv_shorten_names(&name, &label, 1,
                      ldv_shows_states(after) ? LDV_KIND_COST_CENTRE : after->kind,
                      LDV_NAME_IN_SENTENCE / 2, arena);
    double change = (double)(diff->lead.after - diff->lead.before);
    return ldv_arena_printf(
        arena, "“%s” %s by %s", ldv_text_shorten(arena, name, LDV_NAME_IN_SENTENCE),
        change > 0 ? "grew" : "shrank", ldv_quantity(fabs(change), &after->value_unit).s);
}

/* A run that is only slower has more heap-time too. So the heap itself must have changed, and in
 * the same direction: its mean size or, for a summary, which has no duration, its peak. */
static bool area_changed(const ldv_figures *a, const ldv_figures *b)
{
    if (a->area <= 0 || b->area <= 0)
        return false;
    double area = b->area / a->area;
    double size = a->end > a->start ? area * (a->end - a->start) / (b->end - b->start)
                                    : (double)b->peak / (double)a->peak;
    return area > 1 ? size >= CLEAR_CHANGE : size <= 1 / CLEAR_CHANGE;
}

const char *ldv_caption_diff_headline(const ldv_diff *diff, ldv_arena *arena)
{
    const ldv_analysis *before = &diff->sides[LDV_BEFORE], *after = &diff->sides[LDV_AFTER];
    double a = (double)ldv_source_size(before->source, &before->shown),
           b = (double)ldv_source_size(after->source, &after->shown);
    const char *text = ldv_arena_printf(
        arena, "%s %s: %s → %s", peak_name(before, arena), ldv_comparison(a, b).s,
        ldv_quantity(a, &before->value_unit).s, ldv_quantity(b, &after->value_unit).s);
    if (!ldv_shows_heap(before))
        return text;
    if (diff->lead.name)
        text = ldv_arena_printf(arena, "%s · %s", lead_words(diff, arena), text);
    if (diff->same_clock && area_changed(&before->shown.figures, &after->shown.figures))
        text = ldv_arena_printf(
            arena, "%s · %s %s", text,
            ldv_heap_states(before) == LDV_ALL_STATES ? "heap-time" : "its area",
            ldv_comparison(before->shown.figures.area, after->shown.figures.area).s);
    if (before->waste.trusted && after->waste.trusted && diff->same_basis)
        text = ldv_arena_printf(arena, "%s · %s %s → %s of heap-time%s", text,
                                ldv_waste_noun(before->waste.basis), ldv_waste_share(before).s,
                                ldv_waste_share(after).s, ldv_waste_caveat(before));
    return text;
}
