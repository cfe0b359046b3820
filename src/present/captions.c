#include "present/captions.h"

#include "analysis/wording.h"
#include "present/short_names.h"
#include "present/waste_words.h"

#include <string.h>

const char *ldv_caption_title(const ldv_analysis *analysis, ldv_arena *arena)
{
    const char *job = analysis->job;
    return *job ? ldv_text_printable(arena, job) : "Heap profile";
}

const char *ldv_caption_diff_title(const ldv_diff *diff, ldv_arena *arena)
{
    const char *first = ldv_caption_title(&diff->sides[LDV_BEFORE], arena),
               *second = ldv_caption_title(&diff->sides[LDV_AFTER], arena);
    return strcmp(first, second) == 0 ? first : ldv_arena_printf(arena, "%s  →  %s", first, second);
}

static const char *kind_noun(ldv_kind kind)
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
        [LDV_KIND_FUNCTION] = "function",
        [LDV_KIND_PACKAGE] = "package",
        [LDV_KIND_CLOSURE] = "kind of closure",
        [LDV_KIND_LOCATION] = "location",
        [LDV_KIND_HOLDER] = "holder",
    };
    return nouns[kind];
}

const char *ldv_caption_band_noun(const ldv_analysis *analysis)
{
    if (analysis->grouping.by == ldv_grouping_get(LDV_BY_OWNER) &&
        analysis->kind != LDV_KIND_COST_CENTRE)
        return analysis->grouping.by->name;
    return analysis->source->band_noun ? analysis->source->band_noun : kind_noun(analysis->kind);
}

const char *ldv_caption_states(const ldv_analysis *analysis, ldv_arena *arena)
{
    bool of_waste = analysis->source->reading == LDV_AREAS && !ldv_shows_owners(analysis);
    return ldv_states_noun(of_waste ? LDV_VOID_AND_DRAG : ldv_heap_states(analysis),
                           analysis->waste.basis, arena);
}

const char *ldv_caption_value_title(const ldv_analysis *analysis, ldv_arena *arena)
{
    const ldv_source *source = analysis->source;
    return source->value_title
               ? source->value_title
               : ldv_arena_printf(arena, "%s%s", source->reading == LDV_AREAS ? "cumulative " : "",
                                  ldv_caption_states(analysis, arena));
}

const char *ldv_caption_place(const ldv_owner *owner, ldv_arena *arena)
{
    const char *place = ldv_text_printable(arena, owner->main_location);
    return *owner->band->location || !*place
               ? place
               : ldv_arena_printf(arena, "%s of it at %s",
                                  ldv_percent(owner->main_location_share).s, place);
}

const char *ldv_caption_subject(const ldv_analysis *analysis, ldv_arena *arena)
{
    const char *noun = ldv_caption_band_noun(analysis);
    if (ldv_shows_states(analysis) && ldv_is_observed(analysis))
        return "Biography from observed reads";
    if (analysis->source->subject)
        return analysis->source->subject;
    if (ldv_shows_owners(analysis)) {
        const char *states = ldv_caption_states(analysis, arena);
        return *states
                   ? ldv_arena_printf(arena, "%c%s by %s", *states - 'a' + 'A', states + 1, noun)
                   : "";
    }
    if (analysis->kind == LDV_KIND_UNKNOWN)
        return "Heap profile";
    return ldv_arena_printf(arena, "Heap by %s", noun);
}

const char *ldv_caption_time_title(const ldv_analysis *analysis)
{
    if (analysis->clock == LDV_CLOCK_ERA)
        return "era";
    if (analysis->time_unit.kind != LDV_UNIT_SECONDS)
        return "time";
    return analysis->clock == LDV_CLOCK_ELAPSED ? "elapsed time" : "mutator time";
}

const char *ldv_caption_origin(const ldv_profile *profile, ldv_arena *arena)
{
    const char *runtime = profile->info.runtime, *date = profile->info.date;
    /* ctime() pads the day with a second blank. */
    const char *gap = strstr(date, "  ");
    if (gap)
        date = ldv_arena_printf(arena, "%.*s%s", (int)(gap - date), date, gap + 1);
    return ldv_text_printable(arena,
                              ldv_arena_printf(arena, "%.*s%s%s", (int)strcspn(runtime, " "),
                                               runtime, *runtime && *date ? " · " : "", date));
}

const char *ldv_caption_subtitle(const ldv_analysis *analysis, ldv_arena *arena)
{
    const ldv_measure *shown = &analysis->shown;
    const char *text = ldv_caption_subject(analysis, arena);
    if (*analysis->filter && ldv_shows_heap(analysis))
        text = ldv_arena_printf(arena, "%s, filtered by %s", text, analysis->filter);
    size_t count = shown->figures.censuses,
           all = (ldv_shows_heap(analysis) ? &analysis->profile->heap : shown->series)->times.count;
    if (ldv_shows_heap(analysis))
        text =
            ldv_arena_printf(arena, "%s · %s%s%s census%s", text, ldv_grouped((int64_t)count).s,
                             count < all ? " of " : "",
                             count < all ? ldv_grouped((int64_t)all).s : "", all == 1 ? "" : "es");
    if (count < all)
        text = ldv_arena_printf(arena, "%s, from %s to %s", text,
                                ldv_quantity(shown->figures.start, &analysis->time_unit).s,
                                ldv_quantity(shown->figures.end, &analysis->time_unit).s);
    const char *origin = ldv_caption_origin(analysis->profile, arena);
    return ldv_text_printable(arena,
                              *origin ? ldv_arena_printf(arena, "%s · %s", text, origin) : text);
}

const char *ldv_caption_stuck_clock(const ldv_analysis *analysis, ldv_arena *arena)
{
    return ldv_arena_printf(arena,
                            "The clock stands still for %s of the %s censuses, so the times and "
                            "the shares of heap-time are not to be trusted.",
                            ldv_grouped((int64_t)analysis->stuck_censuses).s,
                            ldv_grouped((int64_t)analysis->census.figures.censuses).s);
}

const char *ldv_caption_query_time(const ldv_analysis *analysis, const char *text, ldv_arena *arena)
{
    ldv_query_time time;
    if (!ldv_parse_query_time(text, &time))
        return ldv_quoted(arena, text, LDV_NAME_IN_SENTENCE);
    bool by_era = analysis->clock == LDV_CLOCK_ERA;
    ldv_short offset =
        by_era ? ldv_trimmed(time.offset, 3) : ldv_quantity(time.offset, &analysis->time_unit);
    if (!time.from_end)
        return ldv_arena_printf(arena, "%s%s", by_era ? "era " : "", offset.s);
    const char *eras = time.offset == 1 ? " era" : " eras";
    return time.offset == 0
               ? "the end"
               : ldv_arena_printf(arena, "%s%s before the end", offset.s, by_era ? eras : "");
}

const char *ldv_caption_diff_subtitle(const ldv_diff *diff, ldv_arena *arena)
{
    const ldv_analysis *before = &diff->sides[LDV_BEFORE], *after = &diff->sides[LDV_AFTER];
    const char *from = before->question.selection.from, *to = before->question.selection.to;
    /* A summary does not say all that the subject needs. */
    bool alike = diff->saved && diff->same_basis && before->kind == after->kind;
    const char *text = ldv_caption_subject(alike ? after : before, arena);
    if (from)
        text = ldv_arena_printf(arena, "%s, from %s", text,
                                ldv_caption_query_time(before, from, arena));
    if (to)
        text = ldv_arena_printf(arena, "%s%s %s", text, from ? " to" : ", up to",
                                ldv_caption_query_time(before, to, arena));
    return text;
}

ldv_short ldv_caption_count(const ldv_source *source, int64_t count)
{
    return source->unit == LDV_UNIT_COUNT
               ? ldv_grouped(count)
               : ldv_quantity((double)count, &(ldv_unit){.kind = source->unit});
}

ldv_short ldv_caption_moment(double time, ldv_clock clock, const ldv_unit *unit)
{
    return clock == LDV_CLOCK_ERA ? ldv_short_printf("in era %s", ldv_fixed(time, 0).s)
                                  : ldv_short_printf("at %s", ldv_quantity(time, unit).s);
}

const char *ldv_caption_band(const ldv_label *label, ldv_kind kind, ldv_arena *arena)
{
    /* A retainer set's number is its key in the .prof file. */
    const char *name = ldv_band_label(arena, kind == LDV_KIND_RETAINER ? label->name : label->bare);
    if (strlen(name) > LDV_NAME_IN_SENTENCE)
        ldv_shorten_names(&name, &label, 1, kind, LDV_NAME_IN_SENTENCE, arena);
    return ldv_text_shorten(arena, name, LDV_NAME_IN_SENTENCE);
}

const char *ldv_caption_eras(const char *name, ldv_arena *arena)
{
    return ldv_arena_printf(arena, "era%s %s", strstr(name, "–") ? "s" : "",
                            ldv_excerpt(arena, name, LDV_NAME_IN_SENTENCE));
}

const char *ldv_caption_fixed_band(const ldv_analysis *analysis, size_t band)
{
    const ldv_fixed_band *fixed = &analysis->source->bands[band];
    return ldv_is_observed(analysis) && fixed->observed ? fixed->observed : fixed->meaning;
}

const char *ldv_caption_meaning(const ldv_analysis *analysis, const ldv_column *column,
                                ldv_arena *arena)
{
    uint32_t band = ldv_column_band(analysis, column);
    if (band == LDV_HIDDEN)
        return ldv_arena_printf(arena, "%s more band%s", ldv_grouped((int64_t)column->members).s,
                                column->members == 1 ? "" : "s");
    if (analysis->source->bands)
        return ldv_caption_fixed_band(analysis, band);
    /* The name of a closure has its place in it. */
    const ldv_parts *parts = ldv_label_of(&analysis->shown, column->band)->parts;
    if (analysis->kind == LDV_KIND_LOCATION ||
        (parts && !parts->stack && parts->closure != LDV_CLOSURE_UNKNOWN))
        return "";
    if (analysis->selected && analysis->shown.series == analysis->selected->measure.series)
        return ldv_caption_place(ldv_owner_of(analysis->selected, column->band), arena);
    return ldv_text_printable(arena, column->band->location);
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
