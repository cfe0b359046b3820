#include "core/series.h"

#include <stdlib.h>

void ldv_series_free(ldv_series *series)
{
    free(series->bands.items);
    free(series->times.items);
    free(series->changes.items);
    *series = (ldv_series){0};
}

bool ldv_writer_sync(ldv_series_writer *writer)
{
    size_t bands = writer->series->bands.count;
    if (!LDV_RESERVE(writer->slots, bands - writer->slots.count + 1) || !writer->slots.items)
        return false;
    while (writer->slots.count < bands)
        writer->slots.items[writer->slots.count++] = (ldv_series_slot){0};
    return LDV_RESERVE(writer->changed, writer->slots.count) &&
           LDV_RESERVE(writer->touched, writer->slots.count - writer->touched.count) &&
           LDV_RESERVE(writer->before, writer->slots.count - writer->before.count);
}

static inline void put_change(ldv_series_writer *writer, uint32_t band, int64_t value)
{
    ldv_series_slot *slot = &writer->slots.items[band];
    ldv_varint_put(&writer->series->changes, (uint64_t)band + 1);
    ldv_varint_put(&writer->series->changes, ldv_zigzag((uint64_t)value - (uint64_t)slot->value));
    writer->held = writer->held + (value != 0) - (slot->value != 0);
    slot->value = value;
}

bool ldv_writer_end_row(ldv_series_writer *writer, double time)
{
    ldv_series *series = writer->series;
    size_t most = (writer->touched.count + writer->before.count) * 2 * LDV_VARINT_MAX + 1;
    if (!LDV_RESERVE(series->changes, most) || !LDV_PUSH(series->times, time))
        return false;
    const ldv_series_slot *slots = writer->slots.items;
    /* Which bands have changed is hard to predict, so they are gathered without a branch. */
    size_t held = writer->held, still_held = 0, changes = 0;
    uint32_t *changed = writer->changed.items;
    for (size_t i = 0; i < writer->touched.count; i++) {
        const ldv_series_slot *slot = &slots[writer->touched.items[i]];
        still_held += slot->value != 0;
        changed[changes] = writer->touched.items[i];
        changes += slot->pending != slot->value;
    }
    for (size_t i = 0; i < changes; i++)
        put_change(writer, changed[i], slots[changed[i]].pending);
    for (size_t i = 0; still_held < held && i < writer->before.count; i++) {
        uint32_t band = writer->before.items[i];
        if (slots[band].stamp != writer->stamp + 1 && slots[band].value != 0) {
            put_change(writer, band, 0);
            still_held++;
        }
    }
    ldv_varint_put(&series->changes, 0);
    if (!writer->carries) {
        ldv_band_list spare = writer->before;
        writer->before = writer->touched;
        writer->touched = spare;
    }
    ldv_writer_discard_row(writer);
    return true;
}

void ldv_writer_discard_row(ldv_series_writer *writer)
{
    writer->touched.count = 0;
    writer->stamp++;
}

void ldv_writer_free(ldv_series_writer *writer)
{
    free(writer->slots.items);
    free(writer->touched.items);
    free(writer->before.items);
    free(writer->changed.items);
    *writer = (ldv_series_writer){0};
}

bool ldv_series_regroup(const ldv_series *from, const uint32_t *map, ldv_series *to)
{
    ldv_series_writer writer = {.series = to, .carries = true};
    ldv_change_reader reader = ldv_series_read(from);
    bool ok = ldv_writer_sync(&writer);
    for (size_t row = 0; ok && row < from->times.count; row++) {
        while (ldv_next_change(&reader))
            ldv_apply(ldv_writer_value(&writer, map[reader.band]), reader.difference);
        ok = ldv_writer_end_row(&writer, from->times.items[row]);
    }
    ldv_writer_free(&writer);
    return ok;
}

bool ldv_number_namesakes(ldv_series *series, ldv_arena *text)
{
    ldv_name_table seen = {0};
    LDV_ARRAY(uint32_t) first = {0}; /* by name: the first band with it, until that is numbered */
    ldv_label *labels = series->bands.items;
    bool ok = true;
    for (uint32_t band = 0; ok && band < series->bands.count; band++) {
        uint32_t name = ldv_names_intern_string(&seen, labels[band].name);
        if (name >= first.count) {
            ok = name != LDV_NO_NAME && LDV_PUSH(first, band);
            continue;
        }
        uint32_t namesakes[] = {band, first.items[name]};
        first.items[name] = LDV_NO_NAME;
        for (size_t i = 0; i < 2 && namesakes[i] != LDV_NO_NAME; i++)
            ldv_label_number(text, &labels[namesakes[i]], namesakes[i] + 1);
    }
    ldv_names_free(&seen);
    free(first.items);
    return ok && !text->failed;
}
