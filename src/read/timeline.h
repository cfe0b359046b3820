/* Readings that arrive out of order, one capability's block at a time, merged into a series. */
#ifndef LDV_READ_TIMELINE_H
#define LDV_READ_TIMELINE_H

#include "core/series.h"

/* A stretch of readings that is in time order. */
typedef struct {
    uint64_t time; /* of the next reading */
    size_t at, end;
} ldv_timeline_run;

/* A zeroed struct is an empty timeline. */
typedef struct {
    ldv_bytes readings; /* (band, zigzag value, time until the next)... */
    LDV_ARRAY(ldv_timeline_run) runs;
    uint64_t time; /* of the last reading */
} ldv_timeline;

/* False if there is no memory. */
bool ldv_timeline_add(ldv_timeline *timeline, uint64_t nanoseconds, uint32_t band, uint64_t value);

/* Fills a series with this many nameless bands, unless there is no reading. If `relative`, a
 * reading is added to its band; otherwise it replaces the band's value, and readings of different
 * bands that come a moment apart share a row. There are at most 32 bands. */
bool ldv_timeline_merge(ldv_timeline *timeline, size_t bands, bool relative, ldv_series *series);
void ldv_timeline_free(ldv_timeline *timeline);

#endif
