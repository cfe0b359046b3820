/* The words that charts and reports share. Every result is printable, and lives in the arena. */
#ifndef LDV_PRESENT_CAPTIONS_H
#define LDV_PRESENT_CAPTIONS_H

#include "analysis/diff.h"

/* The job, or a stand-in for a profile that names none. */
const char *ldv_caption_title(const ldv_analysis *analysis, ldv_arena *arena);
const char *ldv_caption_diff_title(const ldv_diff *diff, ldv_arena *arena);

/* "Biographical profile · 29 censuses · Sat Jan 2 16:45 2027" */
const char *ldv_caption_subtitle(const ldv_analysis *analysis, ldv_arena *arena);

/* The first part of that, and the last. The origin may be empty. */
const char *ldv_caption_subject(const ldv_analysis *analysis, ldv_arena *arena);
const char *ldv_caption_origin(const ldv_profile *profile, ldv_arena *arena);

/* A sentence for an analysis that has stuck censuses. */
const char *ldv_caption_stuck_clock(const ldv_analysis *analysis, ldv_arena *arena);

/* What is compared, and the window. */
const char *ldv_caption_diff_subtitle(const ldv_diff *diff, ldv_arena *arena);

/* "Peak 18.2 MiB at 47 ms · 53% of heap-time is wasted (±3)" */
const char *ldv_caption_headline(const ldv_analysis *analysis, ldv_arena *arena);

/* The peak and the first finding, where that fits and is about what is shown. Otherwise the
 * headline. */
const char *ldv_caption_lead(const ldv_analysis *analysis, ldv_arena *arena);
const char *ldv_caption_diff_headline(const ldv_diff *diff, ldv_arena *arena);

/* What the bands stand for, such as "cost-centre stack". */
const char *ldv_caption_band_noun(const ldv_analysis *analysis);

/* A band's name, short enough for a sentence. */
const char *ldv_caption_band(const ldv_label *label, ldv_kind kind, ldv_arena *arena);

/* "era 6" or "eras 17–20", from the raw name of a band of a -he profile. */
const char *ldv_caption_eras(const char *name, ldv_arena *arena);

/* The part of the heap that is shown: "live heap", "waste", "lag and use". */
const char *ldv_caption_states(const ldv_analysis *analysis, ldv_arena *arena);

const char *ldv_caption_value_title(const ldv_analysis *analysis, ldv_arena *arena);
const char *ldv_caption_time_title(const ldv_analysis *analysis);

/* What one of the source's fixed bands means. NULL for one that is never drawn. */
const char *ldv_caption_fixed_band(const ldv_analysis *analysis, size_t band);

/* An owner's place in the source, with its share if it is not the only one; may be empty. */
const char *ldv_caption_place(const ldv_owner *owner, ldv_arena *arena);

/* A few words on what a column means, or its place in the source; may be empty. */
const char *ldv_caption_meaning(const ldv_analysis *analysis, const ldv_column *column,
                                ldv_arena *arena);

/* "16,153", or "2.4 GiB" where bytes are counted. */
ldv_short ldv_caption_count(const ldv_source *source, int64_t count);

/* "at 47 ms" or "in era 12". */
ldv_short ldv_caption_moment(double time, ldv_clock clock, const ldv_unit *unit);

/* A time or a marker that a query gives: "200 ms", "5 min before the end", "era 12" or "“serve”".
 */
const char *ldv_caption_query_time(const ldv_analysis *analysis, const char *text,
                                   ldv_arena *arena);

/* A path's last component, unless `other` has the same one. */
const char *ldv_caption_file(const char *path, const char *other, ldv_arena *arena);

#endif
