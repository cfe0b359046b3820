#include "core/ledger.h"

#include "base/error.h"
#include "base/limits.h"
#include "core/closures.h"
#include "core/labels.h"
#include "core/sample_checks.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* 1 EiB: leaves room to add five bands without overflow. */
#define MAX_BYTES ((int64_t)1 << 60)

ldv_ledger *ldv_ledger_new(const char *job, ldv_error *error)
{
    ldv_ledger *ledger = calloc(1, sizeof *ledger);
    if (!ledger || !ldv_builder_start(&ledger->builder, error) ||
        !(ledger->deaths = calloc(1, sizeof *ledger->deaths))) {
        ldv_ledger_free(ledger);
        ldv_fail_memory(error);
        return NULL;
    }
    ledger->deaths->kind_bits = LDV_WASTE_KINDS;
    ledger->builder.profile->info.complete = true;
    ledger->builder.profile->job_is_title = job != NULL;
    if (job)
        ldv_builder_set_job(&ledger->builder, job, strlen(job));
    return ledger;
}

void ldv_ledger_free(ldv_ledger *ledger)
{
    if (!ledger)
        return;
    ldv_builder_free(&ledger->builder);
    ldv_deaths_free(ledger->deaths);
    ldv_estimate_free(ledger->estimate);
    free(ledger->censuses.items);
    free(ledger->site_lines.items);
    ldv_names_free(&ledger->stack_names);
    free(ledger->stacks.items);
    free(ledger);
}

bool ldv_ledger_find_site(ldv_ledger *ledger, uint64_t id, uint32_t *site, ldv_error *error)
{
    *site = LDV_RESERVE(ledger->site_lines, 1) ? ldv_deaths_site(ledger->deaths, id) : LDV_NO_NAME;
    if (*site == LDV_NO_NAME)
        return ldv_fail_memory(error);
    if (*site == ledger->site_lines.count)
        ledger->site_lines.items[ledger->site_lines.count++] = ledger->line;
    return *site < LDV_MAX_LABELS ||
           ldv_fail(error, LDV_ERROR_LIMIT, NULL, "over the limit of 5 million sites");
}

bool ldv_ledger_hold_site(ldv_ledger *ledger, uint32_t *site, uint32_t holder, ldv_error *error)
{
    ldv_site_record record = ledger->deaths->sites.items[*site];
    record.parts.holder = ledger->deaths->holders.items[holder];
    if (!ldv_ledger_find_site(ledger, LDV_HELD_SITES | (uint64_t)*site << 32 | holder, site, error))
        return false;
    ledger->deaths->sites.items[*site] = record;
    return true;
}

bool ldv_ledger_expect_samples(ldv_ledger *ledger, ldv_error *error)
{
    ledger->deaths->kind_bits = LDV_SAMPLE_KINDS;
    ledger->estimate = calloc(1, sizeof *ledger->estimate);
    return ledger->estimate
               ? ldv_ledger_find_site(ledger, LDV_NO_SITE, &ledger->estimate->unknown_site, error)
               : ldv_fail_memory(error);
}

bool ldv_ledger_declare_site(ldv_ledger *ledger, uint64_t id, const ldv_parts *parts,
                             ldv_error *error)
{
    uint32_t number;
    if (!ldv_ledger_find_site(ledger, id, &number, error))
        return false;
    ldv_site_record *record = &ledger->deaths->sites.items[number];
    if (record->declared)
        return ldv_fail(error, LDV_ERROR_INPUT, "Give each site an id of its own.",
                        "site %" PRIu64 " is declared twice", id);
    *record = (ldv_site_record){*parts, !ledger->deaths->text.failed};
    return record->declared || ldv_fail_memory(error);
}

/* False if there is no memory. */
static bool find_stack(ldv_ledger *ledger, const char *name, const ldv_stack **stack)
{
    uint32_t number = LDV_RESERVE(ledger->stacks, 1)
                          ? ldv_names_intern_string(&ledger->stack_names, name)
                          : LDV_NO_NAME;
    if (number == LDV_NO_NAME)
        return false;
    if (number == ledger->stacks.count)
        ledger->stacks.items[ledger->stacks.count++] =
            ldv_stack_of_text(name, &ledger->deaths->text);
    *stack = ledger->stacks.items[number];
    return true;
}

bool ldv_ledger_add_site(ldv_ledger *ledger, uint64_t id, const ldv_site *site, ldv_error *error)
{
    ldv_arena *text = &ledger->deaths->text;
    ldv_parts parts = ldv_no_parts;
    if (site->cost_centre && !find_stack(ledger, site->cost_centre, &parts.stack))
        return ldv_fail_memory(error);
    parts.function = parts.stack ? parts.stack->frame->name : "";
    parts.module = ldv_arena_string(text, site->module);
    parts.type = ldv_arena_string(text, site->type);
    parts.description = ldv_arena_string(text, site->description);
    if (*parts.description)
        parts.closure = ldv_closure_of_description(ldv_label_of_text(parts.description).bare);
    parts.location = ldv_real_location(ldv_arena_string(text, site->location));
    return ldv_ledger_declare_site(ledger, id, &parts, error);
}

static bool check_size(int64_t bytes, int64_t most, ldv_error *error)
{
    if (bytes < 0)
        return ldv_fail(error, LDV_ERROR_INPUT, NULL, "a size is negative (%" PRId64 ")", bytes);
    return bytes <= most ||
           ldv_fail(error, LDV_ERROR_LIMIT, NULL, "sizes add up to over the limit of 1 EiB");
}

static bool check_era(uint64_t era, ldv_error *error)
{
    return era <= LDV_MAX_CENSUSES ||
           ldv_fail(error, LDV_ERROR_LIMIT, "Profile with a longer interval (+RTS -i).",
                    "over the limit of 50 million eras");
}

bool ldv_ledger_add_census(ldv_ledger *ledger, double seconds, int64_t not_used, int64_t used,
                           int64_t inherent, ldv_error *error)
{
    if (!(seconds >= 0 && seconds <= LDV_MAX_TIME))
        return ldv_fail(error, LDV_ERROR_INPUT, NULL, "a census's time is out of range");
    if (!check_size(not_used, MAX_BYTES, error) || !check_size(used, MAX_BYTES, error) ||
        !check_size(inherent, MAX_BYTES, error) || !check_era(ledger->censuses.count + 1, error))
        return false;
    return LDV_PUSH(ledger->censuses, (ldv_census){seconds, not_used, used, inherent}) ||
           ldv_fail_memory(error);
}

static void note_death(ldv_ledger *ledger, uint64_t era, int64_t bytes)
{
    ledger->recorded += bytes;
    if (era > ledger->latest_death) {
        ledger->latest_death = era;
        ledger->latest_death_line = ledger->line;
    }
}

bool ldv_ledger_add_death(ldv_ledger *ledger, const ldv_death *death, ldv_error *error)
{
    bool used = death->last_use != LDV_NEVER_USED;
    uint64_t last_seen = used ? death->last_use : death->born;
    if (death->born < 1 || death->born > last_seen || last_seen > death->died)
        return ldv_fail(error, LDV_ERROR_INPUT, NULL,
                        "a death's eras are out of order: 1 <= born <= last_use <= died must hold");
    uint32_t site;
    if (!check_era(death->died - 1, error) ||
        !check_size(death->bytes, MAX_BYTES - ledger->recorded, error) ||
        !ldv_ledger_find_site(ledger, death->site, &site, error))
        return false;
    if (!ldv_deaths_add(ledger->deaths, site, used ? LDV_DRAG : LDV_VOID, last_seen + used,
                        death->died, (uint64_t)death->bytes))
        return ldv_fail_memory(error);
    note_death(ledger, death->died, death->bytes);
    return true;
}

/* A closure is waste at a census if it is never read after it. It cannot be watched before its
 * first census, so a read in the era after that one counts as a use from the start. */
bool ldv_ledger_add_life(ldv_ledger *ledger, const ldv_life *life, ldv_error *error)
{
    bool certain = life->chance >= 1, read = life->last_read != 0;
    double estimate = certain ? 0 : fmin((double)life->bytes / life->chance, 2.0 * MAX_BYTES);
    int64_t weight = certain ? life->bytes : llround(estimate);
    if (!check_era(life->died - 1, error) ||
        !check_size(weight, MAX_BYTES - ledger->recorded, error))
        return false;
    uint64_t wasted_from = !life->watched ? life->died : read ? life->last_read : life->born;
    uint64_t used_from =
        life->watched && life->first_read > life->born + 1 ? life->first_read : life->born;
    const struct {
        ldv_state state;
        uint64_t from, to;
    } stretches[] = {
        {LDV_LAG, life->born, used_from},
        {life->watched ? LDV_USE : LDV_INHERENT_USE, used_from, wasted_from},
        {read ? LDV_DRAG : LDV_VOID, wasted_from, life->died},
    };
    ldv_sample sample = {(uint32_t)life->born, (uint32_t)wasted_from, (uint32_t)life->died,
                         (float)life->chance, (double)weight};
    bool ok = certain || LDV_PUSH(ledger->estimate->samples, sample);
    for (size_t i = 0; ok && i < LDV_COUNT(stretches); i++)
        ok = ldv_deaths_add(ledger->deaths, life->site,
                            stretches[i].state | (certain ? LDV_CERTAIN : 0), stretches[i].from,
                            stretches[i].to, (uint64_t)weight);
    note_death(ledger, life->died, weight);
    return ok || ldv_fail_memory(error);
}

static bool check_references(ldv_ledger *ledger, ldv_error *error)
{
    size_t censuses = ledger->censuses.count;
    if (ledger->latest_death > censuses + 1) {
        ldv_fail(error, LDV_ERROR_INPUT,
                 "A death is noticed at most one era after the last census.",
                 "a closure dies in era %" PRIu64 ", but the censuses end at %zu",
                 ledger->latest_death, censuses);
        return ldv_at_line(error, ledger->latest_death_line);
    }
    for (uint32_t site = 0; site < ledger->deaths->sites.count; site++) {
        ldv_site_record *record = &ledger->deaths->sites.items[site];
        uint64_t id = ldv_deaths_site_id(ledger->deaths, site);
        if (record->declared)
            continue;
        record->parts = ldv_no_parts;
        if (id != LDV_NO_SITE) {
            ldv_fail(error, LDV_ERROR_INPUT, NULL, "site %" PRIu64 " is never declared", id);
            return ldv_at_line(error, ledger->site_lines.items[site]);
        }
    }
    return true;
}

/* A census measured the pairs, and the deaths give the waste in each. */
static void split_by_deaths(const ldv_census *census, const int64_t *sums, int64_t *bands)
{
    bands[LDV_VOID] = sums[LDV_VOID];
    bands[LDV_DRAG] = sums[LDV_DRAG];
    bands[LDV_LAG] = census->not_used - sums[LDV_VOID];
    bands[LDV_USE] = census->used - sums[LDV_DRAG];
    bands[LDV_INHERENT_USE] = census->inherent;
}

static bool split_by_samples(ldv_estimate *estimate, const ldv_census *census, const int64_t *sums,
                             int64_t *bands)
{
    int64_t bytes[LDV_KIND_COUNT];
    ldv_scaling scaling = ldv_scale_census(census->not_used, sums, bytes);
    for (ldv_state state = 0; state < LDV_STATE_COUNT; state++) {
        bands[state] = bytes[state] + bytes[state | LDV_CERTAIN];
        estimate->weighed += (double)sums[state] + (double)sums[state | LDV_CERTAIN];
    }
    return LDV_PUSH(estimate->censuses, scaling);
}

/* Turns the deltas into running sums, and those into the five bands. */
static bool accumulate(ldv_ledger *ledger, ldv_error *error)
{
    ldv_builder *builder = &ledger->builder;
    for (ldv_state state = 0; state < LDV_STATE_COUNT; state++) {
        const char *name = ldv_states[state].name;
        if (ldv_builder_band(builder, name, strlen(name), error) == LDV_NO_NAME)
            return false;
    }
    int64_t sums[LDV_KIND_COUNT] = {0}, bands[LDV_STATE_COUNT];
    bool measured = false;
    for (size_t era = 1; era <= ledger->censuses.count; era++) {
        const ldv_census *census = &ledger->censuses.items[era - 1];
        ldv_delta_reader reader = ldv_deaths_read(ledger->deaths, era);
        for (ldv_delta delta; ldv_next_delta(&reader, &delta);)
            ldv_apply(&sums[delta.kind], ldv_delta_difference(&delta));
        if (!ledger->estimate)
            split_by_deaths(census, sums, bands);
        else if (!split_by_samples(ledger->estimate, census, sums, bands))
            return ldv_fail_memory(error);
        for (ldv_state state = 0; state < LDV_STATE_COUNT; state++) {
            measured |= bands[state] != 0;
            if (!ldv_builder_add(builder, state, bands[state], error))
                return false;
        }
        if (!ldv_builder_end_census(builder, census->time, error))
            return false;
    }
    return measured ||
           ldv_fail(error, LDV_ERROR_NO_DATA, "Run for longer, or sample more often (+RTS -i0.01).",
                    "the trace has no census, or only empty ones");
}

ldv_profile *ldv_ledger_finish(ldv_ledger *ledger, ldv_error *error)
{
    ldv_profile *profile = NULL;
    ledger->builder.profile->flags.kind = LDV_KIND_BIOGRAPHY;
    if (check_references(ledger, error) && accumulate(ledger, error) &&
        (!ledger->estimate ||
         ldv_check_samples(ledger->estimate, ledger->deaths, ledger->builder.profile, error)))
        profile = ldv_builder_finish(&ledger->builder, error);
    if (profile) {
        profile->deaths = ledger->deaths;
        profile->estimate = ledger->estimate;
        ledger->deaths = NULL;
        ledger->estimate = NULL;
    }
    ldv_ledger_free(ledger);
    return profile;
}
