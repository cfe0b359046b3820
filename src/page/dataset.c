/* A source's values at every census of the window, for the page's script to measure. */
#include "page/data.h"

#include "base/limits.h"
#include "core/deaths.h"
#include "present/captions.h"
#include "present/points.h"

#include <math.h>
#include <stdlib.h>
#include <zlib.h>

enum {
    /* Bytes. Fewer are a small part of the page, and a browser shows them without waiting. */
    MOST_PLAIN_GROUPINGS = 128 << 10
};

static json_t *unit_json(const ldv_unit *unit)
{
    json_t *multiples = json_array();
    ldv_multiple multiple;
    for (size_t i = 0; ldv_unit_get_multiple(unit, i, &multiple); i++)
        ldv_json_append(&multiples, json_pack("{sf sf so}", "from", multiple.from, "size",
                                              multiple.size, "name", ldv_json_text(multiple.name)));
    return json_pack("{so sb}", "multiples", multiples, "keepsZeros", unit->kind == LDV_UNIT_BYTES);
}

static void append_varint(ldv_page *page, ldv_bytes *bytes, uint64_t value)
{
    if (LDV_RESERVE(*bytes, LDV_VARINT_MAX))
        ldv_varint_put(bytes, value);
    else
        page->arena.failed = true;
}

/* Nanoseconds, unless a script's numbers could not hold so many. */
static double ticks_per_unit(const ldv_figures *figures)
{
    double ticks = 1e9;
    while (fmax(fabs(figures->start), fabs(figures->end)) * ticks >= 0x1p51)
        ticks /= 10;
    return ticks;
}

static void put_times(ldv_page *page, const ldv_series *series, ldv_window window, double ticks)
{
    ldv_bytes bytes = {0};
    uint64_t before = 0;
    for (size_t row = window.first; row < window.end; row++) {
        uint64_t time = (uint64_t)llround(series->times.items[row] * ticks);
        append_varint(page, &bytes, ldv_zigzag(time - before));
        before = time;
    }
    ldv_sink_puts(page->sink, ",\"times\":\"");
    ldv_html_base64(page->sink, bytes.items, bytes.count);
    ldv_sink_puts(page->sink, "\"");
    free(bytes.items);
}

/* The rows before the window become one. Those within it are written as they are stored. */
static void put_changes(ldv_page *page, const ldv_series *series, ldv_window window)
{
    int64_t *values = calloc(series->bands.count + 1, sizeof *values);
    ldv_change_reader reader = ldv_series_read(series);
    for (size_t row = 0; values && row < window.first; row++)
        while (ldv_next_change(&reader))
            ldv_apply(&values[reader.band], reader.difference);
    ldv_bytes before = {0};
    for (size_t band = 0; values && band < series->bands.count; band++) {
        if (values[band] == 0)
            continue;
        append_varint(page, &before, band + 1);
        append_varint(page, &before, ldv_zigzag((uint64_t)values[band]));
    }
    append_varint(page, &before, 0);
    const uint8_t *first = reader.at, *end = series->changes.items + series->changes.count;
    if (values && window.end < series->times.count) {
        for (size_t row = window.first; row < window.end;)
            row += !ldv_next_change(&reader);
        end = reader.at;
    }
    ldv_sink_puts(page->sink, ",\"before\":\"");
    ldv_html_base64(page->sink, before.items, before.count);
    ldv_sink_puts(page->sink, "\",\"changes\":\"");
    page->bytes += (size_t)(end - first);
    if (page->bytes <= LDV_MAX_PAGE_DATA)
        ldv_html_base64(page->sink, first, (size_t)(end - first));
    ldv_sink_puts(page->sink, "\"");
    page->arena.failed |= !values;
    free(values);
    free(before.items);
}

/* The rows at which the split of each pair of states is lost. */
static json_t *broken_json(const ldv_analysis *run)
{
    const ldv_profile_info *info = &run->profile->info;
    ldv_window window = run->shown.window;
    json_t *lists = json_array();
    for (size_t pair = 0; ldv_shows_states(run) && pair < LDV_PAIR_COUNT; pair++) {
        json_t *rows = json_array();
        for (const ldv_violation *v = info->violations;
             v && v < info->violations + info->violation_count; v++)
            if (v->pair == ldv_state_pairs[pair].waste && v->era > window.first &&
                v->era <= window.end)
                ldv_json_append(&rows, json_integer((json_int_t)(v->era - 1 - window.first)));
        ldv_json_append(&lists, rows);
    }
    return lists;
}

static void put_series(ldv_page *page, const ldv_analysis *run, const ldv_series *series)
{
    const ldv_measure *shown = &run->shown;
    const ldv_unit area = ldv_unit_product(&run->value_unit, &run->time_unit);
    double ticks = ticks_per_unit(&shown->figures);
    const ldv_series *whole = ldv_shows_heap(run) ? &run->profile->heap : series;
    const ldv_member members[] = {
        {"clock", json_string(ldv_caption_time_title(run))},
        {"timeUnit", unit_json(&run->time_unit)},
        {"timeSymbol", ldv_json_text(ldv_unit_time_symbol(&run->time_unit))},
        {"areaUnit", unit_json(&area)},
        {"start", json_real(ldv_plot_start(run))},
        {"firstEra", json_integer((json_int_t)shown->window.first + 1)},
        {"censuses", json_integer((json_int_t)whole->times.count)},
        {"ticks", json_real(ticks)},
        {"broken", broken_json(run)},
    };
    ldv_sink_puts(page->sink, "{");
    ldv_page_put_members(page->sink, ldv_page_object(members, LDV_COUNT(members)));
    put_times(page, series, shown->window, ticks);
    put_changes(page, series, shown->window);
    ldv_sink_puts(page->sink, "}");
}

/* Numbers the different paths from a holder to its root. */
static void put_paths(ldv_page *page, const ldv_series *cells)
{
    ldv_name_table holders = {0}, paths = {0};
    uint32_t *path_of = ldv_arena_array(&page->arena, cells->bands.count, sizeof *path_of),
             *of_holder = ldv_arena_array(&page->arena, cells->bands.count, sizeof *of_holder);
    ldv_arena *arena = &page->arena;
    json_t *list = json_array();
    for (size_t cell = 0; !arena->failed && cell < cells->bands.count; cell++) {
        const ldv_holder *holder = cells->bands.items[cell].parts->holder;
        size_t known = holders.list.count;
        uint32_t number = ldv_names_intern(&holders, &holder, sizeof(const ldv_holder *));
        const char *const *path = number == known ? ldv_holder_path(holder, arena) : NULL;
        if (path) {
            const char *key = "";
            json_t *steps = json_array();
            for (; *path; path++) {
                key = ldv_arena_printf(arena, "%s\n%s", key, *path);
                ldv_json_append(&steps, ldv_page_text(*path));
            }
            size_t count = paths.list.count;
            of_holder[number] = ldv_names_intern_string(&paths, key);
            arena->failed |= of_holder[number] == LDV_NO_NAME;
            if (of_holder[number] == count)
                ldv_json_append(&list, steps);
            else
                json_decref(steps);
        }
        arena->failed |= number == LDV_NO_NAME;
        path_of[cell] = arena->failed ? 0 : of_holder[number];
    }
    ldv_names_free(&holders);
    ldv_names_free(&paths);
    ldv_sink_puts(page->sink, ",\"paths\":");
    ldv_json_put(page->sink, list, JSON_COMPACT);
    if (!arena->failed)
        ldv_page_put_numbers(page->sink, "pathOf", path_of, cells->bands.count);
}

static void put_states(ldv_page *page, const ldv_page_dataset *dataset)
{
    size_t count = dataset->cells ? dataset->cells->states.count : LDV_STATE_COUNT;
    uint32_t *states = ldv_arena_array(&page->arena, count, sizeof *states);
    for (uint32_t cell = 0; states && cell < count; cell++)
        states[cell] = dataset->cells ? dataset->cells->states.items[cell] : cell;
    if (states)
        ldv_page_put_numbers(page->sink, "stateOf", states, count);
}

static json_t *description_json(const ldv_page_dataset *dataset)
{
    const ldv_analysis *run = dataset->runs;
    const ldv_source *source = run->source;
    bool of_heap = ldv_shows_heap(run);
    ldv_state_set states = !dataset->cells        ? ldv_heap_states(run)
                           : ldv_is_observed(run) ? LDV_ALL_STATES
                                                  : LDV_VOID_AND_DRAG;
    const ldv_series *cells = dataset->cells ? &dataset->cells->series : run->shown.series;
    const ldv_member members[] = {
        {"source", json_string(of_heap ? "heap" : source->name)},
        {"counts", json_boolean(source->reading == LDV_COUNTS)},
        {"addsUp", json_boolean(source->adds_up)},
        {"comparable", json_boolean(!dataset->is_incomparable)},
        {"valueTitle", ldv_page_text(of_heap ? NULL : source->value_title)},
        {"sizeName", ldv_page_text(source->size_name)},
        {"unit", unit_json(&run->value_unit)},
        {"states", json_integer(states)},
        {"cells", json_integer((json_int_t)cells->bands.count)},
    };
    return ldv_page_object(members, LDV_COUNT(members));
}

void ldv_page_begin_dataset(ldv_page *page, const ldv_page_dataset *dataset)
{
    const ldv_analysis *runs = dataset->runs;
    ldv_sink_puts(page->sink, page->datasets++ > 0 ? ",\n{" : "\n{");
    ldv_page_put_members(page->sink, description_json(dataset));
    ldv_sink_puts(page->sink, ",\"series\":[");
    for (size_t i = 0; i < dataset->count; i++) {
        ldv_sink_puts(page->sink, i > 0 ? ",\n" : "\n");
        put_series(page, &runs[i], dataset->cells ? &dataset->cells->series : runs[i].shown.series);
    }
    ldv_sink_puts(page->sink, "]");
    if (dataset->cells || ldv_shows_states(runs))
        put_states(page, dataset);
    if (dataset->cells && runs->profile->deaths->holders.count > 0)
        put_paths(page, &dataset->cells->series);
}

/* Names repeat one another so much that this leaves about a fifth of them. */
static void put_compressed(ldv_page *page, const char *text, size_t size)
{
    uLongf length = compressBound(size);
    uint8_t *bytes = malloc(length);
    bool ok = bytes && compress2(bytes, &length, (const Bytef *)text, size, Z_BEST_SPEED) == Z_OK;
    ldv_sink_puts(page->sink, "\"");
    ldv_html_base64(page->sink, bytes, ok ? length : 0);
    ldv_sink_puts(page->sink, "\"");
    page->arena.failed |= !ok;
    free(bytes);
}

void ldv_page_end_dataset(ldv_page *page)
{
    ldv_sink_puts(&page->groupings, page->groupings.buffer.count > 0 ? "]" : "[]");
    size_t size;
    const char *text = ldv_sink_data(&page->groupings, &size);
    ldv_sink_puts(page->sink, ",\"groupings\":");
    if (size > MOST_PLAIN_GROUPINGS)
        put_compressed(page, text, size);
    else
        ldv_sink_write(page->sink, text, size);
    ldv_sink_puts(page->sink, "}");
    page->arena.failed |= page->groupings.failure != 0;
    ldv_sink_release(&page->groupings);
}
