/* What a caller can ask of a diff. The reports ask the same way. */
#include "analysis/diff.h"

static bool is_of_waste(ldv_diff_figure figure)
{
    return figure == LDV_DIFF_WASTE_PEAK || figure == LDV_DIFF_WASTE_AREA ||
           figure == LDV_DIFF_WASTE_SHARE;
}

/* False if the run has no such figure. */
static bool figure_of(const ldv_analysis *run, ldv_diff_figure figure, double *value)
{
    *value = figure == LDV_DIFF_PEAK         ? (double)ldv_source_size(run->source, &run->shown)
             : figure == LDV_DIFF_AREA       ? run->shown.figures.area
             : figure == LDV_DIFF_WASTE_PEAK ? (double)run->waste.peak
             : figure == LDV_DIFF_WASTE_AREA ? run->waste.area
                                             : run->waste.share;
    if (figure == LDV_DIFF_PEAK)
        return true;
    return ldv_shows_heap(run) &&
           (figure == LDV_DIFF_AREA || (is_of_waste(figure) && ldv_is_biography(run)));
}

static bool is_comparable(const ldv_diff *diff, ldv_diff_figure figure)
{
    return diff->same_clock || (figure != LDV_DIFF_AREA && figure != LDV_DIFF_WASTE_AREA);
}

bool ldv_diff_get_figure(const ldv_diff *diff, ldv_diff_figure figure, ldv_difference *difference)
{
    difference->comparable =
        is_comparable(diff, figure) && (diff->same_basis || !is_of_waste(figure));
    return figure_of(&diff->sides[LDV_BEFORE], figure, &difference->before) &&
           figure_of(&diff->sides[LDV_AFTER], figure, &difference->after);
}

const char *ldv_diff_get_band(const ldv_diff *diff, size_t rank)
{
    return rank < diff->series[0].bands.count
               ? diff->series[0].bands.items[diff->by_change[rank]].name
               : NULL;
}

static double figure_of_band(const ldv_analysis *run, uint32_t number, ldv_diff_figure figure)
{
    const ldv_band *band = &run->shown.figures.bands[number];
    return figure == LDV_DIFF_PEAK   ? (double)ldv_band_size(run, number)
           : figure == LDV_DIFF_AREA ? band->area
                                     : band->share;
}

bool ldv_diff_get_band_figure(const ldv_diff *diff, size_t rank, ldv_diff_figure figure,
                              ldv_difference *difference)
{
    const ldv_source *source = diff->sides[LDV_BEFORE].source;
    bool exists = figure == LDV_DIFF_PEAK ||
                  (figure == LDV_DIFF_AREA && source->reading != LDV_COUNTS) ||
                  (figure == LDV_DIFF_SHARE && ldv_source_is_heap(source));
    if (!exists || !ldv_diff_get_band(diff, rank))
        return false;
    uint32_t band = diff->by_change[rank];
    *difference = (ldv_difference){figure_of_band(&diff->sides[LDV_BEFORE], band, figure),
                                   figure_of_band(&diff->sides[LDV_AFTER], band, figure),
                                   is_comparable(diff, figure) && diff->same_basis};
    return true;
}

const ldv_warning *ldv_diff_get_warnings(const ldv_diff *diff, size_t *count)
{
    *count = diff->warning_count;
    return diff->warnings;
}
