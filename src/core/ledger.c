#include "core/ledger.h"

#include "base/error.h"
#include "base/limits.h"

#include <inttypes.h>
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
    free(ledger->censuses.items);
    free(ledger->site_lines.items);
    free(ledger);
}

static bool find_site(ldv_ledger *ledger, uint64_t id, uint32_t *site, ldv_error *error)
{
    *site = LDV_RESERVE(ledger->site_lines, 1) ? ldv_deaths_site(ledger->deaths, id) : LDV_NO_NAME;
    if (*site == LDV_NO_NAME)
        return ldv_fail_memory(error);
    if (*site == ledger->site_lines.count)
        ledger->site_lines.items[ledger->site_lines.count++] = ledger->line;
    return *site < LDV_MAX_LABELS ||
           ldv_fail(error, LDV_ERROR_LIMIT, NULL, "over the limit of 5 million sites");
}

/* A site's stack is one string, in which a slash may also be part of a name. */
static const ldv_stack *flat_stack(ldv_arena *text, const ldv_site *site)
{
    ldv_frame *frame = ldv_arena_array(text, 1, sizeof *frame);
    if (frame)
        *frame = (ldv_frame){ldv_arena_string(text, site->cost_centre), "", ""};
    return ldv_stack_push(text, frame, NULL);
}

bool ldv_ledger_add_site(ldv_ledger *ledger, uint64_t id, const ldv_site *site, ldv_error *error)
{
    uint32_t number;
    if (!find_site(ledger, id, &number, error))
        return false;
    ldv_site_record *record = &ledger->deaths->sites.items[number];
    if (record->declared)
        return ldv_fail(error, LDV_ERROR_INPUT, "Give each site an id of its own.",
                        "site %" PRIu64 " is declared twice", id);
    ldv_arena *text = &ledger->deaths->text;
    record->parts = (ldv_parts){
        .stack = site->cost_centre && *site->cost_centre ? flat_stack(text, site) : NULL,
        .function = "",
        .module = ldv_arena_string(text, site->module),
        .type = ldv_arena_string(text, site->type),
        .description = ldv_arena_string(text, site->description),
        .location = ldv_arena_string(text, site->location),
    };
    record->declared = !text->failed;
    return record->declared || ldv_fail_memory(error);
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
        !find_site(ledger, death->site, &site, error))
        return false;
    if (!ldv_deaths_add(ledger->deaths, site, used ? LDV_DRAG : LDV_VOID, last_seen + used,
                        death->died, (uint64_t)death->bytes))
        return ldv_fail_memory(error);
    ledger->recorded += death->bytes;
    if (death->died > ledger->latest_death) {
        ledger->latest_death = death->died;
        ledger->latest_death_line = ledger->line;
    }
    return true;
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

/* Turns the deltas into running sums, and those into the five bands. */
static bool accumulate(ldv_ledger *ledger, ldv_error *error)
{
    ldv_builder *builder = &ledger->builder;
    for (ldv_state state = 0; state < LDV_STATE_COUNT; state++) {
        const char *name = ldv_states[state].name;
        if (ldv_builder_band(builder, name, strlen(name), error) == LDV_NO_NAME)
            return false;
    }
    int64_t bands[LDV_STATE_COUNT] = {0};
    bool measured = false;
    for (size_t era = 1; era <= ledger->censuses.count; era++) {
        const ldv_census *census = &ledger->censuses.items[era - 1];
        ldv_delta_reader reader = ldv_deaths_read(ledger->deaths, era);
        for (ldv_delta delta; ldv_next_delta(&reader, &delta);)
            ldv_apply(&bands[delta.state], ldv_delta_difference(&delta));
        bands[LDV_LAG] = census->not_used - bands[LDV_VOID];
        bands[LDV_USE] = census->used - bands[LDV_DRAG];
        bands[LDV_INHERENT_USE] = census->inherent;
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
    if (check_references(ledger, error) && accumulate(ledger, error))
        profile = ldv_builder_finish(&ledger->builder, error);
    if (profile) {
        profile->info.complete = true;
        profile->deaths = ledger->deaths;
        ledger->deaths = NULL;
    }
    ldv_ledger_free(ledger);
    return profile;
}
