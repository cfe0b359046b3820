#include "cli/idle.h"

#include "cli/formats.h"

static bool writes(const settings *s, command_set commands, ldv_format format)
{
    for (size_t i = 0; s->command->bit & commands && i < s->format_count; i++)
        if (s->formats[i] == format)
            return true;
    return false;
}

static bool writes_picture(const settings *s)
{
    for (size_t i = 0; i < s->format_count; i++)
        if (is_picture(s->formats[i]))
            return true;
    return false;
}

static bool writes_page(const settings *s)
{
    return writes(s, FOR_DRAWING, LDV_FORMAT_HTML);
}

static bool shows_counters(const settings *s)
{
    return s->query.view == LDV_VIEW_MEMORY || s->query.view == LDV_VIEW_SPARKS;
}

static bool shows_flame(const settings *s)
{
    return s->query.view == LDV_VIEW_FLAME;
}

/* True for a check in which no budget looks at the bands or at their peak. */
static bool ignores_bands(const settings *s)
{
    return s->command->bit == FOR_CHECK && !has_budget(s, LDV_BUDGET_PEAK) &&
           !has_budget(s, LDV_BUDGET_GROWTH) && !has_budget(s, LDV_BUDGET_BAND);
}

static const char *idle_in_json(const settings *s)
{
    return writes(s, FOR_SUMMARY | FOR_DIFF, LDV_FORMAT_JSON)
               ? "does not apply to this JSON, which lists every band"
               : NULL;
}

const char *idle_without_batch(const settings *s)
{
    return s->out_dir ? NULL : "needs --out-dir";
}

const char *idle_without_baseline(const settings *s)
{
    return s->baseline ? NULL : "needs --baseline FILE";
}

const char *idle_watch(const settings *s)
{
    return s->out_dir ? "follows one profile, and --out-dir draws many: give -o FILE instead"
                      : NULL;
}

const char *idle_view(const settings *s)
{
    if (shows_flame(s) && writes(s, FOR_DRAWING, LDV_FORMAT_FOLDED))
        return NULL;
    if (s->query.view == LDV_VIEW_STACK)
        return NULL; /* the default, which every command follows */
    if (ignores_bands(s))
        return "memory changes only the bands and the peak, so it needs --max-peak, --max-band or "
               "--baseline";
    if (s->query.view == LDV_VIEW_WASTE && writes(s, FOR_SUMMARY | FOR_DIFF, LDV_FORMAT_JSON))
        return "waste does not apply to this JSON, which always has the waste";
    return s->query.view == LDV_VIEW_WASTE || s->query.view == LDV_VIEW_TICKY || shows_counters(s)
               ? NULL
               : idle_without_chart(s);
}

const char *idle_grouping(const settings *s)
{
    return ignores_bands(s)
               ? "changes only the bands and their peak, so it needs --max-peak, --max-band or "
                 "--baseline"
               : NULL;
}

const char *idle_window(const settings *s)
{
    return s->command->bit == FOR_CHECK && s->budget_count == 0
               ? "needs a budget: without one, check judges the whole profile"
               : NULL;
}

const char *idle_filter(const settings *s)
{
    return s->command->bit == FOR_SUMMARY && shows_counters(s)
               ? "does not apply to a summary of this view, which lists no bands"
               : idle_in_json(s);
}

static const char *idle_ranking(const settings *s)
{
    bool fixed =
        shows_counters(s) || (s->query.view == LDV_VIEW_WASTE && s->query.by == LDV_BY_STATE &&
                              s->query.depth == 0 && s->query.group_count == 0);
    /* A page has the other views too. */
    if (writes_page(s))
        return NULL;
    if (shows_flame(s))
        return "does not apply to a flame graph, which has every band";
    return fixed ? "does not apply to this view, whose bands are fixed" : idle_in_json(s);
}

const char *idle_band_count(const settings *s)
{
    /* Asking for all bands is not in vain where all are given. */
    return s->query.bands == 0 ? NULL : idle_ranking(s);
}

const char *idle_order(const settings *s)
{
    return s->command->bit == FOR_DIFF && !writes_picture(s) && !writes_page(s)
               ? "does not apply to a diff's report, which is in order of change"
               : idle_ranking(s);
}

const char *idle_without_chart(const settings *s)
{
    return writes_picture(s) || writes_page(s)
               ? NULL
               : "does not apply to a report: ask for a chart, as with -o fix.svg";
}

const char *idle_without_picture(const settings *s)
{
    return writes_page(s) && !writes_picture(s)
               ? "does not apply to a page: ask for a picture, as with -o run.svg"
               : idle_without_chart(s);
}

const char *idle_without_value_axis(const settings *s)
{
    return s->query.view == LDV_VIEW_SHARE || shows_flame(s)
               ? "does not apply to this view, which always fills the chart"
               : idle_without_chart(s);
}

const char *idle_depth(const settings *s)
{
    return s->query.depth == 0 ? "must be at least 1" : idle_grouping(s);
}

const char *idle_without_time_axis(const settings *s)
{
    return shows_flame(s) && !writes_page(s) ? "does not apply to a flame graph"
                                             : idle_without_chart(s);
}

const char *idle_shared_scale(const settings *s)
{
    return shows_flame(s) ? "does not apply to a flame graph" : idle_without_batch(s);
}

const char *idle_markers(const settings *s)
{
    if (s->query.from || s->query.to || s->query.at || writes(s, FOR_SUMMARY, LDV_FORMAT_JSON))
        return NULL;
    return s->style.no_markers ? "contradicts --no-markers" : idle_without_time_axis(s);
}

const char *idle_binary(const settings *s)
{
    return s->binary_count > 1 && s->command->bit != FOR_DIFF && !s->baseline
               ? "is given twice, which only diff and a check with --baseline take"
               : idle_grouping(s);
}
