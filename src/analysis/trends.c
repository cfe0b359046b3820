#include "analysis/trends.h"

#include <stdlib.h>

/* A band that never reaches this can be no notable part of a rise. */
#define LEAST_BAND (LDV_NOTABLE_BYTES / 256)

/* A straight line has a half of its rise in each half, and a quarter in the last stage. */
bool ldv_keeps_rising(const ldv_floors *floors)
{
    const int64_t *least = floors->least, rise = ldv_rise(floors);
    bool steady = rise >= LDV_NOTABLE_BYTES && least[2] - least[0] >= rise / 6 &&
                  least[4] - least[2] >= rise / 5 && least[4] - least[3] >= rise / 12;
    for (size_t stage = 1; stage < LDV_STAGES; stage++)
        steady &= least[stage - 1] - least[stage] <= rise / 10;
    return steady;
}

/* Follows a sum towards each of its peaks. */
typedef struct {
    int64_t record; /* since it last fell by half */
    size_t rising;  /* censuses that clearly beat the record */
} climb;

static void follow(climb *c, int64_t value, size_t censuses)
{
    c->rising +=
        value - c->record > c->record / (int64_t)(4 * censuses) && value >= LDV_NOTABLE_BYTES / 4;
    c->record = value > c->record || value < c->record / 2 ? value : c->record;
}

/* A program lets go of its data as it ends, leak and all. Returns the row at which that starts: the
 * last twentieth of the run is left out, and up to a sixth where the heap has fallen. */
static size_t find_end(const ldv_measure *measure, bool finished)
{
    size_t count = measure->figures.censuses, spare = count - LDV_STAGES, end = count;
    size_t latest = count - (finished ? LDV_MIN(spare, count / 20 + 1) : 0),
           earliest = count - (finished ? LDV_MIN(spare, count / 6 + 1) : 0);
    int64_t highest = 0;
    for (size_t row = earliest - 1; row < latest; row++) {
        highest = LDV_MAX(highest, measure->totals[row]);
        end = measure->totals[row] >= highest - highest / 10 ? row + 1 : end;
    }
    return measure->window.first + end;
}

static void lower(ldv_floors *floors, size_t stage, int64_t value, bool starts)
{
    floors->least[stage] = starts ? value : LDV_MIN(floors->least[stage], value);
}

/* `slots` has each band's place in `trends`, plus 1. */
static void follow_rows(ldv_trends *trends, const ldv_measure *measure, ldv_window later,
                        const bool *marked, const uint32_t *slots, int64_t *values)
{
    ldv_change_reader reader = ldv_series_read(measure->series);
    size_t count = measure->figures.censuses, first = measure->window.first;
    int64_t sum = 0;
    climb climbing = {0};
    for (size_t row = 0, stage = LDV_STAGES; row < measure->window.end; row++) {
        size_t before = stage;
        stage = row < later.first || row >= later.end
                    ? LDV_STAGES
                    : (row - later.first) * LDV_STAGES / (later.end - later.first);
        while (ldv_next_change(&reader)) {
            uint32_t slot = slots[reader.band];
            ldv_apply(&sum, marked[reader.band] ? reader.difference : 0);
            ldv_apply(&values[slot], reader.difference);
            if (slot > 0 && stage < LDV_STAGES)
                lower(&trends->floors[slot - 1], stage, values[slot], false);
        }
        if (row >= first)
            follow(&climbing, sum, count);
        if (stage == LDV_STAGES)
            continue;
        bool starts = stage != before;
        for (size_t i = 0; starts && i < trends->bands.count; i++)
            lower(&trends->floors[i], stage, values[i + 1], true);
        lower(&trends->total, stage, measure->totals[row - first], starts);
        lower(&trends->marked, stage, sum, starts);
        if (starts)
            *(stage == 0 ? &trends->from : &trends->to) = measure->series->times.items[row];
    }
    trends->marked_climbs = climbing.rising >= LDV_MAX(count / 3, (size_t)3);
}

bool ldv_trends_find(ldv_trends *trends, const ldv_measure *measure, const bool *marked,
                     bool finished)
{
    *trends = (ldv_trends){0};
    size_t end = find_end(measure, finished);
    size_t length = LDV_MAX((end - measure->window.first) * 5 / 8, (size_t)LDV_STAGES);
    uint32_t *slots = calloc(measure->figures.band_count + 1, sizeof *slots);
    bool ok = slots != NULL;
    for (uint32_t band = 0; ok && band < measure->figures.band_count; band++)
        if (measure->figures.bands[band].peak >= LEAST_BAND) {
            ok = LDV_PUSH(trends->bands, band);
            slots[band] = (uint32_t)trends->bands.count;
        }
    int64_t *values = calloc(trends->bands.count + 1, sizeof *values);
    trends->floors = calloc(trends->bands.count + 1, sizeof *trends->floors);
    ok = ok && values && trends->floors;
    if (ok)
        follow_rows(trends, measure, (ldv_window){end - length, end}, marked, slots, values);
    free(slots);
    free(values);
    return ok;
}

void ldv_trends_free(ldv_trends *trends)
{
    free(trends->bands.items);
    free(trends->floors);
}
