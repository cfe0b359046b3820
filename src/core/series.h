/* Named bands over time, stored as the changes from each row to the next.
 *
 * Most bands keep their value from one census to the next, so this is far smaller than the input,
 * and a pass over it costs what changed, not bands times rows. */
#ifndef LDV_CORE_SERIES_H
#define LDV_CORE_SERIES_H

#include "base/name_table.h"
#include "base/varint.h"
#include "core/parts.h"

/* A zeroed struct is an empty series. It does not own its labels' text. */
typedef struct {
    LDV_ARRAY(ldv_label) bands;
    LDV_ARRAY(double) times; /* one for each row, never decreasing */
    ldv_bytes changes;       /* for each row: (band + 1, zigzag difference)..., then 0 */
} ldv_series;

/* The rows [first, end). */
typedef struct {
    size_t first, end;
} ldv_window;

/* The trapezoid rule gives each row the time from halfway to the row before until halfway to the
 * row after. This is where a row's part starts, measured from the start of the window, so a value
 * held over the rows [a, b) has the area value * (boundary(b) - boundary(a)). */
static inline double ldv_window_boundary(const ldv_series *series, ldv_window window, size_t row)
{
    const double *times = series->times.items;
    if (row <= window.first)
        return 0;
    return (row < window.end ? (times[row - 1] + times[row]) / 2 : times[window.end - 1]) -
           times[window.first];
}

void ldv_series_free(ldv_series *series);

typedef struct {
    const uint8_t *at;
    uint32_t band;
    uint64_t difference; /* modulo 2^64 */
} ldv_change_reader;

static inline ldv_change_reader ldv_series_read(const ldv_series *series)
{
    return (ldv_change_reader){.at = series->changes.items};
}

/* Reads the next change of the current row, or returns false and moves to the next row. */
static inline bool ldv_next_change(ldv_change_reader *reader)
{
    uint64_t band = ldv_varint_get(&reader->at);
    if (band == 0)
        return false;
    reader->band = (uint32_t)band - 1;
    reader->difference = ldv_unzigzag(ldv_varint_get(&reader->at));
    return true;
}

static inline void ldv_apply(int64_t *value, uint64_t difference)
{
    *value = (int64_t)((uint64_t)*value + difference);
}

typedef struct {
    int64_t value, pending;
    size_t stamp; /* the writer's, when `pending` was last set */
} ldv_series_slot;

typedef LDV_ARRAY(uint32_t) ldv_band_list;

/* Appends rows to a series. Set `series` and `carries`, and zero the rest. */
typedef struct {
    ldv_series *series;
    bool carries; /* a band that a row does not mention keeps its value, instead of being 0 */
    LDV_ARRAY(ldv_series_slot) slots;
    ldv_band_list touched, before; /* the bands mentioned by this row, and by the last */
    ldv_band_list changed;         /* room to work in */
    size_t held;                   /* how many bands are not 0 */
    size_t stamp;
} ldv_series_writer;

/* Call this after adding bands to the series. */
bool ldv_writer_sync(ldv_series_writer *writer);

/* The band's value in the row being written, for the caller to change. */
static inline int64_t *ldv_writer_value(ldv_series_writer *writer, uint32_t band)
{
    ldv_series_slot *slot = &writer->slots.items[band];
    if (slot->stamp != writer->stamp + 1) {
        slot->stamp = writer->stamp + 1;
        slot->pending = writer->carries ? slot->value : 0;
        writer->touched.items[writer->touched.count++] = band;
    }
    return &slot->pending;
}

bool ldv_writer_end_row(ldv_series_writer *writer, double time);
void ldv_writer_discard_row(ldv_series_writer *writer);
void ldv_writer_free(ldv_series_writer *writer);

/* Fills `to`, whose bands are set, with each band b of `from` added into band map[b]. */
bool ldv_series_regroup(const ldv_series *from, const uint32_t *map, ldv_series *to);

/* Bands that have come to share a name stay apart, numbered as a .hp file numbers its stacks. */
bool ldv_number_namesakes(ldv_series *series, ldv_arena *text);

#endif
