/* Integers packed seven bits to a byte, for data that the library itself wrote. */
#ifndef LDV_BASE_VARINT_H
#define LDV_BASE_VARINT_H

#include "base/memory.h"

#define LDV_VARINT_MAX ((size_t)10)

typedef LDV_ARRAY(uint8_t) ldv_bytes;

/* The caller has reserved LDV_VARINT_MAX bytes. */
static inline void ldv_varint_put(ldv_bytes *bytes, uint64_t value)
{
    uint8_t *at = bytes->items + bytes->count;
    for (; value >= 0x4000; value >>= 7)
        *at++ = (uint8_t)(value | 0x80);
    /* Whether one byte is left or two is hard to predict. */
    unsigned more = value >= 0x80;
    at[more] = (uint8_t)(value >> 7);
    at[0] = (uint8_t)(value | more << 7);
    bytes->count = (size_t)(at + 1 + more - bytes->items);
}

static inline uint64_t ldv_varint_get(const uint8_t **at)
{
    uint64_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
        uint8_t byte = *(*at)++;
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return value;
    }
}

/* Maps small differences of either sign to small numbers, and back. Both wrap at 2^64. */
static inline uint64_t ldv_zigzag(uint64_t difference)
{
    return (difference << 1) ^ (0 - (difference >> 63));
}

static inline uint64_t ldv_unzigzag(uint64_t packed)
{
    return (packed >> 1) ^ (0 - (packed & 1));
}

#endif
