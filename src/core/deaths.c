#include "core/deaths.h"

#include <stdlib.h>
#include <string.h>

enum {
    MERGE_FROM = 256, /* bytes in an era before merging is worth trying */
    DELTA_ROOM = 2 * LDV_VARINT_MAX,
    DIRECT_SLACK = 4096
};

/* LDV_NO_NAME unless the key is in the direct table. */
static inline uint32_t find_directly(const ldv_numbering *numbering, uint64_t key)
{
    return key < numbering->direct.count ? numbering->direct.items[key] - 1 : LDV_NO_NAME;
}

static uint32_t number_of(ldv_numbering *numbering, uint64_t key)
{
    uint32_t number = ldv_names_intern(&numbering->all, &key, sizeof key);
    if (number == LDV_NO_NAME || key > numbering->all.list.count * 4 + DIRECT_SLACK)
        return number;
    while (numbering->direct.count <= key)
        if (!LDV_PUSH(numbering->direct, 0))
            return number;
    numbering->direct.items[key] = number + 1;
    return number;
}

static void free_numbering(ldv_numbering *numbering)
{
    ldv_names_free(&numbering->all);
    free(numbering->direct.items);
}

static uint32_t intern_site(ldv_deaths *deaths, uint64_t id)
{
    size_t keys = (size_t)2 << deaths->kind_bits;
    if (!LDV_RESERVE(deaths->sites, 1) || !LDV_RESERVE(deaths->sums, keys))
        return LDV_NO_NAME;
    uint32_t site = number_of(&deaths->site_ids, id);
    if (site == deaths->sites.count) {
        deaths->sites.items[deaths->sites.count++] = (ldv_site_record){0};
        memset(deaths->sums.items + deaths->sums.count, 0, keys * sizeof(uint64_t));
        deaths->sums.count += keys;
    }
    return site;
}

uint32_t ldv_deaths_site(ldv_deaths *deaths, uint64_t id)
{
    uint32_t site = find_directly(&deaths->site_ids, id);
    return site != LDV_NO_NAME ? site : intern_site(deaths, id);
}

uint64_t ldv_deaths_site_id(const ldv_deaths *deaths, uint32_t site)
{
    uint64_t id;
    memcpy(&id, deaths->site_ids.all.list.items[site].text, sizeof id);
    return id;
}

/* Sums the deltas that have equal keys. The result is never longer. */
static bool merge(ldv_deaths *deaths, ldv_bytes *era)
{
    if (!LDV_RESERVE(deaths->summed, deaths->sums.count + 1))
        return false;
    uint64_t *sums = deaths->sums.items;
    uint32_t *keys = deaths->summed.items;
    size_t count = 0;
    /* Which keys are new is hard to predict, so they are gathered without a branch. */
    for (const uint8_t *at = era->items, *end = at + era->count; at < end;) {
        uint32_t key = (uint32_t)ldv_varint_get(&at);
        keys[count] = key;
        count += sums[key] == 0;
        sums[key] += ldv_varint_get(&at);
    }
    ldv_bytes merged = {era->items, 0, era->capacity};
    for (size_t i = 0; i < count; i++) {
        ldv_varint_put(&merged, keys[i]);
        ldv_varint_put(&merged, sums[keys[i]]);
        sums[keys[i]] = 0;
    }
    *era = merged;
    return true;
}

static uint32_t intern_era(ldv_deaths *deaths, uint64_t number)
{
    uint32_t index =
        LDV_RESERVE(deaths->eras, 1) ? number_of(&deaths->era_ids, number) : LDV_NO_NAME;
    if (index == deaths->eras.count)
        deaths->eras.items[deaths->eras.count++] = (ldv_bytes){0};
    return index;
}

/* Leaving half as much again free keeps the cost of merging linear. */
static bool make_room(ldv_deaths *deaths, ldv_bytes *era)
{
    return (era->count < MERGE_FROM || merge(deaths, era)) &&
           LDV_RESERVE(*era, era->count / 2 + DELTA_ROOM);
}

/* The era's index, with room made for one more delta. */
static inline uint32_t prepare_era(ldv_deaths *deaths, uint64_t number)
{
    uint32_t index = find_directly(&deaths->era_ids, number);
    if (index == LDV_NO_NAME && (index = intern_era(deaths, number)) == LDV_NO_NAME)
        return index;
    ldv_bytes *era = &deaths->eras.items[index];
    return era->capacity - era->count >= DELTA_ROOM || make_room(deaths, era) ? index : LDV_NO_NAME;
}

bool ldv_deaths_add(ldv_deaths *deaths, uint32_t site, unsigned kind, uint64_t from, uint64_t to,
                    uint64_t bytes)
{
    if (from >= to || bytes == 0)
        return true;
    uint32_t eras[] = {prepare_era(deaths, from), prepare_era(deaths, to)};
    if (eras[0] == LDV_NO_NAME || eras[1] == LDV_NO_NAME)
        return false;
    for (unsigned ends = 0; ends < 2; ends++) {
        ldv_bytes *era = &deaths->eras.items[eras[ends]];
        ldv_varint_put(era, ((uint64_t)site << deaths->kind_bits | kind) << 1 | ends);
        ldv_varint_put(era, bytes);
    }
    return true;
}

ldv_delta_reader ldv_deaths_read(const ldv_deaths *deaths, uint64_t era)
{
    uint32_t index = ldv_names_find(&deaths->era_ids.all, &era, sizeof era);
    if (index == LDV_NO_NAME || deaths->eras.items[index].count == 0)
        return (ldv_delta_reader){0};
    const ldv_bytes *bytes = &deaths->eras.items[index];
    return (ldv_delta_reader){bytes->items, bytes->items + bytes->count, deaths->kind_bits};
}

void ldv_deaths_free(ldv_deaths *deaths)
{
    if (!deaths)
        return;
    for (size_t i = 0; i < deaths->eras.count; i++)
        free(deaths->eras.items[i].items);
    free_numbering(&deaths->site_ids);
    free_numbering(&deaths->era_ids);
    free(deaths->sites.items);
    free(deaths->holders.items);
    free(deaths->eras.items);
    free(deaths->sums.items);
    free(deaths->summed.items);
    ldv_arena_free(&deaths->text);
    free(deaths);
}
