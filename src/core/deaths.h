/* The bytes that enter and leave each state, by era and site.
 *
 * Only eras and sites that a death mentions take memory, and equal deltas are merged as they come.
 */
#ifndef LDV_CORE_DEATHS_H
#define LDV_CORE_DEATHS_H

#include "core/holders.h"
#include "core/series.h"

#include <ldvplot/ledger.h>

typedef struct {
    ldv_parts parts;
    bool declared;
} ldv_site_record;

/* Numbers 64-bit keys from 0. Keys that are already small and dense skip the hash table. */
typedef struct {
    ldv_name_table all;
    LDV_ARRAY(uint32_t) direct; /* by key: its number + 1 */
} ldv_numbering;

typedef struct ldv_deaths {
    ldv_numbering site_ids, era_ids;
    LDV_ARRAY(ldv_site_record) sites;
    LDV_ARRAY(ldv_holder *) holders; /* each is kept in `text` */
    LDV_ARRAY(ldv_bytes) eras;  /* (key, bytes)..., where a key packs an ldv_delta's other fields */
    LDV_ARRAY(uint64_t) sums;   /* by key; all zero between merges */
    LDV_ARRAY(uint32_t) summed; /* room for the keys of a merge */
    unsigned kind_bits;         /* of a key: LDV_WASTE_KINDS or LDV_SAMPLE_KINDS */
    ldv_arena text;
} ldv_deaths;

/* A kind of bytes is an ldv_state, with this added if their number is known exactly in a trace
 * that estimates the rest. */
#define LDV_CERTAIN 8U

/* The bits of a kind: for void and drag alone, and for all kinds. */
enum {
    LDV_WASTE_KINDS = 1,
    LDV_SAMPLE_KINDS = 4,
    LDV_KIND_COUNT = 1 << LDV_SAMPLE_KINDS
};

/* Bytes that become of a kind at an era, or that stop being so. */
typedef struct {
    uint32_t site;
    unsigned kind;
    bool ends;
    uint64_t bytes;
} ldv_delta;

typedef struct {
    const uint8_t *at, *end;
    unsigned kind_bits;
} ldv_delta_reader;

/* The number of the site with this id, which is new if need be. LDV_NO_NAME if there is no memory.
 */
uint32_t ldv_deaths_site(ldv_deaths *deaths, uint64_t id);
uint64_t ldv_deaths_site_id(const ldv_deaths *deaths, uint32_t site);

/* ldv_no_parts itself, for the site that stands for none. */
static inline const ldv_parts *ldv_site_parts(const ldv_deaths *deaths, size_t site)
{
    return deaths->sites.items[site].declared ? &deaths->sites.items[site].parts : &ldv_no_parts;
}

/* Records bytes that are of a kind in the eras [from, to). False if there is no memory. */
bool ldv_deaths_add(ldv_deaths *deaths, uint32_t site, unsigned kind, uint64_t from, uint64_t to,
                    uint64_t bytes);

ldv_delta_reader ldv_deaths_read(const ldv_deaths *deaths, uint64_t era);

static inline bool ldv_next_delta(ldv_delta_reader *reader, ldv_delta *delta)
{
    if (reader->at == reader->end)
        return false;
    uint64_t key = ldv_varint_get(&reader->at);
    *delta = (ldv_delta){(uint32_t)(key >> 1 >> reader->kind_bits),
                         (unsigned)(key >> 1) & ((1U << reader->kind_bits) - 1), key & 1,
                         ldv_varint_get(&reader->at)};
    return true;
}

/* The delta's effect on a running sum, modulo 2^64. */
static inline uint64_t ldv_delta_difference(const ldv_delta *delta)
{
    return delta->ends ? 0 - delta->bytes : delta->bytes;
}

void ldv_deaths_free(ldv_deaths *deaths);

#endif
