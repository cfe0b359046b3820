#include "read/timeline.h"

#include "read/event.h"

#include <stdlib.h>

enum {
    ONE_COLLECTION = 100000 /* nanoseconds, within which a collection writes all its readings */
};

bool ldv_timeline_add(ldv_timeline *timeline, uint64_t nanoseconds, uint32_t band, uint64_t value)
{
    ldv_bytes *readings = &timeline->readings;
    if (!LDV_RESERVE(*readings, 3 * LDV_VARINT_MAX))
        return false;
    if (timeline->runs.count > 0 && nanoseconds >= timeline->time)
        ldv_varint_put(readings, nanoseconds - timeline->time);
    else if (!LDV_PUSH(timeline->runs, (ldv_timeline_run){nanoseconds, readings->count, 0}))
        return false;
    ldv_varint_put(readings, band);
    ldv_varint_put(readings, ldv_zigzag(value));
    timeline->runs.items[timeline->runs.count - 1].end = readings->count;
    timeline->time = nanoseconds;
    return true;
}

static bool is_before(const ldv_timeline_run *a, const ldv_timeline_run *b)
{
    return a->time != b->time ? a->time < b->time : a->at < b->at;
}

static void sift_down(ldv_timeline_run *heap, size_t count, size_t at)
{
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && is_before(&heap[child + 1], &heap[child]);
        if (!is_before(&heap[child], &heap[at]))
            break;
        ldv_timeline_run parent = heap[at];
        heap[at] = heap[child];
        heap[child] = parent;
    }
}

bool ldv_timeline_merge(ldv_timeline *timeline, size_t bands, bool relative, ldv_series *series)
{
    ldv_timeline_run *heap = timeline->runs.items;
    size_t count = timeline->runs.count;
    ldv_series_writer writer = {.series = series, .carries = true};
    bool ok = true;
    for (size_t band = 0; count > 0 && band < bands; band++)
        ok = ok && LDV_PUSH(series->bands, ldv_label_of_text(""));
    ok = ok && ldv_writer_sync(&writer);
    for (size_t i = count / 2; i-- > 0;)
        sift_down(heap, count, i);
    for (unsigned in_row = 0; ok && count > 0;) {
        uint64_t time = heap->time;
        const uint8_t *start = timeline->readings.items, *at = start + heap->at;
        uint32_t band = (uint32_t)ldv_varint_get(&at);
        int64_t *value = ldv_writer_value(&writer, band);
        in_row |= 1U << band;
        if (!relative)
            *value = 0;
        ldv_apply(value, ldv_unzigzag(ldv_varint_get(&at)));
        if (at == start + heap->end) {
            *heap = heap[--count];
        } else {
            heap->time += ldv_varint_get(&at);
            heap->at = (size_t)(at - start);
        }
        sift_down(heap, count, 0);
        if (count > 0 && (heap->time == time || (!relative && heap->time - time <= ONE_COLLECTION &&
                                                 !(in_row & 1U << start[heap->at]))))
            continue;
        ok = ldv_writer_end_row(&writer, ldv_seconds(time));
        in_row = 0;
    }
    ldv_writer_free(&writer);
    return ok;
}

void ldv_timeline_free(ldv_timeline *timeline)
{
    free(timeline->readings.items);
    free(timeline->runs.items);
    *timeline = (ldv_timeline){0};
}
