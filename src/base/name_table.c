#include "base/name_table.h"

#include <stdlib.h>
#include <string.h>

static uint64_t mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
    return hash ^ (hash >> 29);
}

uint64_t ldv_hash(const void *data, size_t length)
{
    const uint8_t *at = data;
    uint64_t hash = length, tail = 0;
    for (size_t done = 0; done + 8 < length; done += 8)
        hash = mix(hash, ldv_little_endian(at + done));
    if (length >= 8)
        tail = ldv_little_endian(at + length - 8);
    for (size_t i = 0; length < 8 && i < length; i++)
        tail = tail << 8 | at[i];
    return mix(mix(hash, tail), 0x5bd1e995);
}

/* The slot that holds the name, or the empty one where it belongs. */
static uint32_t *find_slot(const ldv_name_table *names, const void *text, size_t length,
                           uint32_t hash)
{
    size_t mask = names->slot_count - 1;
    for (size_t i = hash & mask;; i = (i + 1) & mask) {
        uint32_t *slot = &names->slots[i];
        if (*slot == 0)
            return slot;
        const ldv_name *name = &names->list.items[*slot - 1];
        if (name->hash == hash && name->length == length && memcmp(name->text, text, length) == 0)
            return slot;
    }
}

static bool grow_slots(ldv_name_table *names)
{
    size_t count = names->slot_count ? names->slot_count * 2 : 64;
    uint32_t *slots = calloc(count, sizeof *slots);
    if (!slots)
        return false;
    for (size_t number = 0; number < names->list.count; number++) {
        size_t i = names->list.items[number].hash & (count - 1);
        while (slots[i])
            i = (i + 1) & (count - 1);
        slots[i] = (uint32_t)number + 1;
    }
    free(names->slots);
    names->slots = slots;
    names->slot_count = count;
    return true;
}

uint32_t ldv_names_find(const ldv_name_table *names, const void *text, size_t length)
{
    if (names->slot_count == 0)
        return LDV_NO_NAME;
    return *find_slot(names, text, length, (uint32_t)ldv_hash(text, length)) - 1;
}

uint32_t ldv_names_intern(ldv_name_table *names, const void *text, size_t length)
{
    if (names->list.count * 2 >= names->slot_count && !grow_slots(names))
        return LDV_NO_NAME;
    uint32_t hash = (uint32_t)ldv_hash(text, length);
    uint32_t *slot = find_slot(names, text, length, hash);
    if (*slot == 0) {
        ldv_name name = {ldv_arena_copy(&names->text, text, length), (uint32_t)length, hash};
        if (names->text.failed || !LDV_PUSH(names->list, name))
            return LDV_NO_NAME;
        *slot = (uint32_t)names->list.count;
    }
    return *slot - 1;
}

uint32_t ldv_names_intern_string(ldv_name_table *names, const char *text)
{
    return ldv_names_intern(names, text, strlen(text));
}

void ldv_names_forget(ldv_name_table *names)
{
    free(names->list.items);
    free(names->slots);
    *names = (ldv_name_table){.text = names->text};
}

void ldv_names_free(ldv_name_table *names)
{
    ldv_names_forget(names);
    ldv_arena_free(&names->text);
}
