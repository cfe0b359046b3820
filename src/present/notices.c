#include "present/notices.h"

#include "base/text.h"
#include "core/invariants.h"
#include "present/captions.h"

#include <string.h>

#define STOPS_EARLY "This profile stops before the end of the run."

static void add_notice(ldv_content *content, bool is_alarm, const char *prefix, const char *text)
{
    if (content->notice_count < LDV_MAX_NOTICES)
        content->notices[content->notice_count++] =
            (ldv_notice){ldv_arena_printf(&content->arena, "%s%s", prefix, text), is_alarm};
}

static const char *describe_violations(const ldv_panel_origin *panel, ldv_arena *arena)
{
    const ldv_analysis *analysis = panel->analysis;
    const ldv_profile *profile = analysis->profile;
    bool hatched = false;
    for (size_t i = 0; panel->plot && i < panel->plot->layer_count; i++)
        hatched |= panel->layers[i].pair != NULL;
    const char *effect = hatched && !profile->totals_wrong
                             ? "The total is exact, but where it is hatched the split is lost, and "
                               "void and drag may be overstated throughout."
                             : ldv_violations_effect(profile);
    return ldv_arena_printf(arena,
                            "The runtime miscounted in %zu of %zu eras, first in era %zu. %s",
                            ldv_broken_eras(profile), profile->heap.times.count,
                            profile->violations.items[0].era, effect);
}

void ldv_notices_of_run(ldv_content *content, const ldv_panel_origin *panel, const char *prefix)
{
    const ldv_analysis *analysis = panel->analysis;
    const ldv_profile *profile = analysis->profile;
    if (profile->violations.count > 0 && ldv_shows_heap(analysis))
        add_notice(content, true, prefix, describe_violations(panel, &content->arena));
    if (profile->damaged)
        add_notice(content, true, prefix, "Part of this profile is lost; the rest is drawn.");
    else if (!profile->info.complete)
        add_notice(content, false, prefix,
                   ldv_is_observed(analysis) ? STOPS_EARLY
                       " Data that is live there could be read later, so the waste that is seen is "
                       "an upper bound."
                                             : STOPS_EARLY
                       " The run was killed or is still going, or the file was cut short.");
    for (size_t i = 0; i < profile->info.warning_count; i++) {
        const ldv_warning *warning = &profile->info.warnings[i];
        if (strcmp(warning->code, "few-censuses") == 0 || strcmp(warning->code, "sample-off") == 0)
            add_notice(content, false, *prefix ? prefix : "Note: ",
                       ldv_arena_printf(&content->arena, "%s.", warning->message));
    }
    if (analysis->clock == LDV_CLOCK_ERA)
        add_notice(content, false, prefix,
                   ldv_arena_printf(
                       &content->arena, "%s: %s.",
                       analysis->drawing->is_tree ? "Time is counted in eras" : "Plotted by era",
                       profile->is_eventlog ? "under a -hb filter, an eventlog has no census times"
                                            : "this file's clock runs backwards"));
    if (analysis->stuck_censuses > 0 && ldv_shows_heap(analysis))
        add_notice(content, false, prefix, ldv_caption_stuck_clock(analysis, &content->arena));
    if (analysis->fell_back)
        add_notice(content, false, prefix,
                   "This run asked for no heap profile. For one, run it with +RTS -hT -l.");
}

void ldv_notices_of_filter(ldv_content *content, const ldv_analysis *analysis, const char *effect)
{
    ldv_arena *arena = &content->arena;
    const ldv_selection *chosen = &analysis->question.selection;
    if (chosen->include || chosen->exclude) {
        const char *text = ldv_arena_printf(
            arena, "only bands %s%s%s%s%s are drawn (%zu left out). %s",
            chosen->include ? "matching " : "", chosen->include ? chosen->include : "",
            chosen->include && chosen->exclude ? " and " : "",
            chosen->exclude ? "not matching " : "", chosen->exclude ? chosen->exclude : "",
            analysis->columns.hidden, effect);
        add_notice(content, false, "Filtered: ", ldv_text_printable(arena, text));
    }
}

void ldv_notices_of_view(ldv_content *content, const ldv_analysis *analysis, double highest)
{
    ldv_arena *arena = &content->arena;
    ldv_notices_of_filter(content, analysis, "The figures above cover all.");
    if (analysis->columns.count > LDV_MAX_LAYERS)
        add_notice(
            content, false, "",
            ldv_arena_printf(
                arena,
                "Only %s bands are drawn one by one. The grey one, OTHER, is the sum of the rest.",
                ldv_grouped((int64_t)LDV_MAX_LAYERS - 1).s));
    if (highest > content->highest)
        add_notice(content, false, "Cut off at ",
                   ldv_quantity(content->highest, &content->value_unit).s);
}

void ldv_notices_of_diff(ldv_content *content, const ldv_diff *diff)
{
    for (size_t i = 0; i < diff->warning_count; i++)
        add_notice(content, false,
                   "Note: ", ldv_arena_printf(&content->arena, "%s.", diff->warnings[i].message));
}
