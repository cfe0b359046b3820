#include "read/trace_samples.h"

#include "base/error.h"
#include "read/trace_fields.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static uint64_t present_era(const ldv_sample_reader *reader)
{
    return reader->ledger->censuses.count + 1;
}

static bool check_era(const ldv_sample_reader *reader, uint64_t era, uint64_t least)
{
    return (era >= least && era <= present_era(reader)) ||
           ldv_fail(reader->error, LDV_ERROR_INPUT, LDV_MEND_TRACE,
                    "era %" PRIu64 " is out of order: here it must be from %" PRIu64 " to %" PRIu64,
                    era, least, present_era(reader));
}

static bool read_sample(ldv_sample_reader *reader, ldv_span rest)
{
    ldv_live_sample sample = {0};
    uint64_t site, watched;
    if (!ldv_take_number(&rest, &sample.id) || !ldv_take_number(&rest, &sample.life.born) ||
        !ldv_take_number(&rest, &site) || site >= LDV_HELD_SITES ||
        !ldv_take_size(&rest, &sample.life.bytes) || !ldv_take_number(&rest, &sample.spacing) ||
        !ldv_take_number(&rest, &watched) || watched > 1 || sample.life.bytes < 0 ||
        !ldv_is_spent(rest))
        return ldv_fail_form(reader->error, "SAMPLE id born site bytes spacing watched");
    if (sample.id != reader->slot_of.count + 1)
        return ldv_fail(reader->error, LDV_ERROR_INPUT, "SAMPLE lines count up from 1.",
                        "expected sample %zu", reader->slot_of.count + 1);
    sample.life.watched = watched;
    if (!check_era(reader, sample.life.born, 1) ||
        !ldv_ledger_find_site(reader->ledger, site, &sample.life.site, reader->error))
        return false;
    if (reader->free_slots.count == 0 &&
        !(LDV_PUSH(reader->free_slots, (uint32_t)reader->slots.count) &&
          LDV_PUSH(reader->slots, sample)))
        return ldv_fail_memory(reader->error);
    uint32_t slot = reader->free_slots.items[--reader->free_slots.count];
    reader->slots.items[slot] = sample;
    return LDV_PUSH(reader->slot_of, slot) || ldv_fail_memory(reader->error);
}

/* Reads a line of `count` numbers, of which the first names a sample that is alive. */
static ldv_live_sample *take_sample(ldv_sample_reader *reader, ldv_span rest, const char *form,
                                    uint64_t *numbers, size_t count)
{
    bool ok = true;
    for (size_t i = 0; i < count; i++)
        ok = ok && ldv_take_number(&rest, &numbers[i]);
    if (!ok || !ldv_is_spent(rest)) {
        ldv_fail_form(reader->error, form);
        return NULL;
    }
    uint64_t id = numbers[0];
    ldv_live_sample *sample =
        id - 1 < reader->slot_of.count ? &reader->slots.items[reader->slot_of.items[id - 1]] : NULL;
    if (sample && sample->id == id)
        return sample;
    ldv_fail(reader->error, LDV_ERROR_INPUT, LDV_MEND_TRACE, "sample %" PRIu64 " is not alive here",
             id);
    return NULL;
}

static uint64_t last_seen(const ldv_life *life)
{
    return LDV_MAX(life->born, life->last_read);
}

static bool read_read(ldv_sample_reader *reader, ldv_span rest)
{
    uint64_t numbers[3];
    ldv_live_sample *sample = take_sample(reader, rest, "READ id era until", numbers, 3);
    if (!sample || !check_era(reader, numbers[1], last_seen(&sample->life)))
        return false;
    sample->life.last_read = numbers[1];
    sample->life.first_read = sample->life.first_read ? sample->life.first_read : numbers[1];
    sample->unwatched_until = LDV_MAX(numbers[1], numbers[2]);
    return true;
}

/* A life is given to the holder that kept it the longest. */
static void end_hold(ldv_live_sample *sample, uint64_t era)
{
    uint64_t length = era - LDV_MIN(era, sample->held_since);
    if (sample->holder == sample->longest_holder) {
        sample->longest_hold += length;
    } else if (length >= sample->longest_hold) {
        sample->longest_holder = sample->holder;
        sample->longest_hold = length;
    }
    sample->held_since = era;
}

static bool read_held(ldv_sample_reader *reader, ldv_span rest)
{
    const ldv_deaths *deaths = reader->ledger->deaths;
    uint64_t numbers[2];
    ldv_live_sample *sample = take_sample(reader, rest, "HELD sample holder", numbers, 2);
    if (!sample)
        return false;
    if (numbers[1] - 1 >= deaths->holders.count || !deaths->sites.items[sample->life.site].declared)
        return ldv_fail(reader->error, LDV_ERROR_INPUT, LDV_MEND_TRACE,
                        "the holder, or the sample's site, is not declared");
    if (sample->holder != 0)
        end_hold(sample, present_era(reader));
    sample->held_since = present_era(reader);
    sample->holder = (uint32_t)numbers[1];
    return true;
}

static uint64_t final_spacing(const ldv_sample_reader *reader, const ldv_live_sample *sample)
{
    size_t low = 0, high = reader->thinnings.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (reader->thinnings.items[middle].last_id < sample->id)
            low = middle + 1;
        else
            high = middle;
    }
    return low < reader->thinnings.count
               ? LDV_MAX(sample->spacing, reader->thinnings.items[low].spacing)
               : sample->spacing;
}

static bool release(ldv_sample_reader *reader, ldv_live_sample *sample)
{
    sample->id = 0;
    return LDV_PUSH(reader->free_slots, (uint32_t)(sample - reader->slots.items)) ||
           ldv_fail_memory(reader->error);
}

static bool end_life(ldv_sample_reader *reader, ldv_live_sample *sample, uint64_t era)
{
    ldv_life *life = &sample->life;
    life->died = era;
    life->chance = sample->spacing == 0 || life->bytes == 0
                       ? 1
                       : -expm1(-(double)life->bytes / (double)final_spacing(reader, sample));
    /* A busy closure is left unwatched for a while after each read, and may be read again in that
     * time. */
    uint64_t rest = sample->unwatched_until - life->last_read;
    if (rest > 0)
        life->last_read = era - 1 <= sample->unwatched_until ? era : life->last_read + rest / 2;
    end_hold(sample, era);
    return (sample->holder == 0 ||
            ldv_ledger_hold_site(reader->ledger, &life->site, sample->longest_holder - 1,
                                 reader->error)) &&
           ldv_ledger_add_life(reader->ledger, life, reader->error) && release(reader, sample);
}

static bool read_dead(ldv_sample_reader *reader, ldv_span rest)
{
    uint64_t numbers[2];
    ldv_live_sample *sample = take_sample(reader, rest, "DEAD id era", numbers, 2);
    return sample && check_era(reader, numbers[1], last_seen(&sample->life)) &&
           end_life(reader, sample, numbers[1]);
}

static bool read_drop(ldv_sample_reader *reader, ldv_span rest)
{
    uint64_t id;
    ldv_live_sample *sample = take_sample(reader, rest, "DROP id", &id, 1);
    return sample && release(reader, sample);
}

static bool read_thin(ldv_sample_reader *reader, ldv_span rest)
{
    ldv_thinning thinning = {.last_id = reader->slot_of.count};
    if (!ldv_take_number(&rest, &thinning.spacing) || !ldv_is_spent(rest))
        return ldv_fail_form(reader->error, "THIN spacing");
    while (reader->thinnings.count > 0 &&
           reader->thinnings.items[reader->thinnings.count - 1].spacing <= thinning.spacing)
        reader->thinnings.count--;
    return LDV_PUSH(reader->thinnings, thinning) || ldv_fail_memory(reader->error);
}

ldv_sample_record *ldv_sample_record_named(ldv_span keyword)
{
    return ldv_span_is(keyword, "READ")     ? read_read
           : ldv_span_is(keyword, "SAMPLE") ? read_sample
           : ldv_span_is(keyword, "DEAD")   ? read_dead
           : ldv_span_is(keyword, "HELD")   ? read_held
           : ldv_span_is(keyword, "DROP")   ? read_drop
           : ldv_span_is(keyword, "THIN")   ? read_thin
                                            : NULL;
}

bool ldv_sample_reader_finish(ldv_sample_reader *reader)
{
    for (size_t slot = 0; slot < reader->slots.count; slot++)
        if (reader->slots.items[slot].id != 0 &&
            !end_life(reader, &reader->slots.items[slot], present_era(reader)))
            return false;
    return true;
}

void ldv_sample_reader_free(ldv_sample_reader *reader)
{
    free(reader->slot_of.items);
    free(reader->slots.items);
    free(reader->free_slots.items);
    free(reader->thinnings.items);
}
