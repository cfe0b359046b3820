#include "read/renumbering.h"

/* The bands that have one name after their numbers. */
typedef struct {
    size_t present; /* at this census */
    bool has_gone;  /* an earlier census had some, and the one before this had none */
    bool differ;    /* two have shared a census, or one has come after another had gone */
    uint32_t last;  /* the band that was the last to appear */
} namesakes;

typedef struct {
    namesakes *namesakes;
    int64_t value;
} follower;

static void follow(const ldv_series *heap, follower *bands)
{
    ldv_change_reader reader = ldv_series_read(heap);
    for (size_t row = 0; row < heap->times.count; row++) {
        ldv_change_reader again = reader;
        while (ldv_next_change(&reader)) {
            follower *band = &bands[reader.band];
            namesakes *group = band->namesakes;
            group->present -= band->value != 0;
            ldv_apply(&band->value, reader.difference);
            if (band->value == 0)
                continue;
            group->present++;
            group->differ |= group->has_gone && group->last != reader.band;
            group->last = reader.band;
        }
        while (ldv_next_change(&again)) {
            namesakes *group = bands[again.band].namesakes;
            group->differ |= group->present > 1;
            group->has_gone = group->present == 0;
        }
    }
}

/* By band. NULL if there is no memory. */
static follower *find_namesakes(const ldv_series *heap, ldv_arena *arena)
{
    ldv_name_table names = {0};
    follower *bands = ldv_arena_array(arena, heap->bands.count, sizeof *bands);
    namesakes *groups = ldv_arena_array(arena, heap->bands.count, sizeof *groups);
    for (uint32_t band = 0; !arena->failed && band < heap->bands.count; band++) {
        uint32_t name = ldv_names_intern_string(&names, heap->bands.items[band].bare);
        arena->failed |= name == LDV_NO_NAME;
        if (name != LDV_NO_NAME)
            (bands[band].namesakes = &groups[name])->last = band;
    }
    ldv_names_free(&names);
    if (arena->failed)
        return NULL;
    follow(heap, bands);
    return bands;
}

static uint32_t successor_of(const follower *bands, uint32_t band)
{
    return bands[band].namesakes->differ ? band : bands[band].namesakes->last;
}

bool ldv_join_renumbered(ldv_series *heap, const ldv_label *labels)
{
    ldv_arena arena = {0};
    ldv_series joined = {0};
    uint32_t *map = ldv_arena_array(&arena, heap->bands.count, sizeof *map);
    const follower *bands = find_namesakes(heap, &arena);
    bool ok = map && bands;
    for (uint32_t band = 0; ok && band < heap->bands.count; band++) {
        map[band] = (uint32_t)joined.bands.count;
        ok = successor_of(bands, band) != band || LDV_PUSH(joined.bands, labels[band]);
    }
    for (uint32_t band = 0; ok && band < heap->bands.count; band++)
        map[band] = map[successor_of(bands, band)];
    ok = ok && ldv_series_regroup(heap, map, &joined);
    ldv_series_free(ok ? heap : &joined);
    if (ok)
        *heap = joined;
    ldv_arena_free(&arena);
    return ok;
}
