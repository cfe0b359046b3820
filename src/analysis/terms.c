#include "analysis/terms.h"

#include "base/error.h"

#include <string.h>

#define SAVE_AGAIN "Save the baseline again, from a run like this one and with the same options."

const char *const ldv_term_names[LDV_TERM_COUNT] = {"view", "by",   "depth", "group",
                                                    "only", "from", "to"};

static const char *list_states(ldv_state_set states, ldv_arena *arena)
{
    const char *list = "";
    for (ldv_state state = 0; state < LDV_STATE_COUNT; state++)
        if (ldv_state_is_in(state, states))
            list =
                ldv_arena_printf(arena, "%s%s%s", list, *list ? "," : "", ldv_states[state].word);
    return states == LDV_ALL_STATES ? "all" : list;
}

ldv_terms ldv_terms_of(const ldv_analysis *analysis, ldv_arena *arena)
{
    const ldv_question *question = &analysis->question;
    const ldv_unit *unit = &analysis->profile->value_unit;
    const ldv_grouping_rule *rule = &question->grouping;
    const char *groups = "";
    for (size_t i = 0; i < rule->group_count; i++)
        groups = ldv_arena_printf(arena, "%s%s%s=%s", groups, i > 0 ? " " : "",
                                  rule->groups[i].name, rule->groups[i].pattern);
    return (ldv_terms){
        .query =
            {
                [LDV_TERM_VIEW] =
                    ldv_source_is_heap(question->source) ? "" : question->source->name,
                [LDV_TERM_BY] = rule->by ? rule->by->word : "",
                [LDV_TERM_DEPTH] =
                    rule->depth > 0 ? ldv_arena_printf(arena, "%zu", rule->depth) : "",
                [LDV_TERM_GROUP] = groups,
                [LDV_TERM_ONLY] =
                    analysis->selected ? list_states(analysis->selected->states, arena) : "",
                [LDV_TERM_FROM] = ldv_arena_string(arena, question->selection.from),
                [LDV_TERM_TO] = ldv_arena_string(arena, question->selection.to),
            },
        .filter = ldv_arena_string(arena, analysis->filter),
        .unit = unit->kind == LDV_UNIT_PLAIN   ? ldv_arena_string(arena, unit->suffix + 1)
                : unit->kind == LDV_UNIT_BYTES ? "bytes"
                                               : "seconds",
        .clock = ldv_clock_name(analysis->profile->info.clock),
        .basis = ldv_is_biography(analysis) ? ldv_basis_name(analysis->waste.basis) : "",
    };
}

static bool agree(const char *saved, const char *own)
{
    return !saved || strcmp(saved, own) == 0;
}

/* "2", "2s" and "2000ms" are one time. */
static bool is_same_time(const char *a, const char *b)
{
    ldv_query_time x, y;
    return ldv_parse_query_time(a, &x) && ldv_parse_query_time(b, &y) && x.offset == y.offset &&
           x.from_end == y.from_end;
}

static bool has_time(const ldv_terms *terms)
{
    ldv_query_time time;
    return ldv_parse_query_time(terms->query[LDV_TERM_FROM], &time) ||
           ldv_parse_query_time(terms->query[LDV_TERM_TO], &time);
}

static bool counts_from_end(const char *text)
{
    ldv_query_time time;
    return ldv_parse_query_time(text, &time) && time.from_end;
}

/* A summary has the figures of every view. A view changes them only if it moves the window: by
 * having another end, or another clock. */
static bool view_matters(const ldv_terms *saved, const ldv_terms *own)
{
    return counts_from_end(own->query[LDV_TERM_FROM]) || counts_from_end(own->query[LDV_TERM_TO]) ||
           (has_time(own) && saved->clock && agree(saved->clock, "era"));
}

static bool check_query(const ldv_terms *saved, const ldv_terms *own, ldv_error *error)
{
    for (ldv_term term = 0; term < LDV_TERM_COUNT; term++) {
        const char *was = saved->query[term], *is = own->query[term];
        bool harmless = term == LDV_TERM_VIEW && !view_matters(saved, own);
        if (harmless || agree(was, is) || is_same_time(was, is))
            continue;
        ldv_fail(error, LDV_ERROR_NO_DATA, SAVE_AGAIN,
                 "the baseline was saved with other options: it has %s, and this check %s",
                 *was ? was : "none", *is ? is : "none");
        return ldv_in_field(error, ldv_term_names[term]);
    }
    return !has_time(own) || agree(saved->clock, own->clock) ||
           ldv_fail(error, LDV_ERROR_NO_DATA, "Compare two .hp files, or two eventlogs.",
                    "the window is not the same part of both runs: the baseline's clock is %s "
                    "time, and this run's %s time",
                    saved->clock, own->clock);
}

static bool check_heap(const ldv_terms *saved, const ldv_terms *own, bool whole, ldv_error *error)
{
    if (!agree(saved->unit, own->unit))
        return ldv_fail(error, LDV_ERROR_NO_DATA, SAVE_AGAIN,
                        "the baseline is in %s, and this profile in %s", saved->unit, own->unit);
    if (!agree(saved->filter, own->filter))
        return ldv_fail(error, LDV_ERROR_NO_DATA, SAVE_AGAIN,
                        "a filtered profile covers only part of the heap: the baseline has %s, and "
                        "this profile %s",
                        *saved->filter ? saved->filter : "no filter",
                        *own->filter ? own->filter : "no filter");
    return whole || agree(saved->basis, own->basis) ||
           ldv_fail(error, LDV_ERROR_NO_DATA, SAVE_AGAIN,
                    "one biography was observed by the probe and the other is GHC's own count, so "
                    "their states cannot be compared");
}

bool ldv_terms_check(const ldv_terms *baseline, const ldv_analysis *analysis, ldv_error *error)
{
    ldv_arena arena = {0};
    ldv_terms own = ldv_terms_of(analysis, &arena);
    bool ok = (!arena.failed || ldv_fail_memory(error)) && check_query(baseline, &own, error) &&
              (!ldv_shows_heap(analysis) ||
               check_heap(baseline, &own, ldv_heap_states(analysis) == LDV_ALL_STATES, error));
    ldv_arena_free(&arena);
    return ok;
}
