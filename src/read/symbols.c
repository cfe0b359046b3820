#include "read/symbols.h"

#include "base/sink.h"
#include "base/text.h"

#include <stdlib.h>

enum {
    /* Bytes of one cost centre's name in a stack's. A stack names up to 255 for 4 bytes each, so
     * without a bound a small log could claim much memory. */
    LONGEST_FRAME = 256
};

static bool define(ldv_symbol_table *table, uint64_t key, ldv_label label)
{
    uint32_t number = ldv_names_intern(&table->keys, &key, sizeof key);
    return number != LDV_NO_NAME &&
           (number < table->labels.count || LDV_PUSH(table->labels, label));
}

static const ldv_label *look_up(const ldv_symbol_table *table, uint64_t key)
{
    uint32_t number = ldv_names_find(&table->keys, &key, sizeof key);
    return number < table->labels.count ? &table->labels.items[number] : NULL;
}

bool ldv_symbols_read_cost_centre(ldv_symbols *symbols, ldv_event *event)
{
    ldv_arena *text = &symbols->text;
    uint32_t id = ldv_event_u32(event);
    const char *name = ldv_event_string(event), *module = ldv_event_string(event);
    const char *location = ldv_event_string(event);
    name = strcmp(name, "CAF") == 0 ? ldv_arena_printf(text, "%s.CAF", module)
                                    : ldv_arena_string(text, name);
    ldv_label label = {ldv_text_shorten(text, name, LONGEST_FRAME),
                       ldv_arena_string(text, location)};
    return define(&symbols->cost_centres, id, label) && !text->failed;
}

bool ldv_symbols_read_info_table(ldv_symbols *symbols, ldv_event *event)
{
    ldv_arena *text = &symbols->text;
    uint64_t address = ldv_event_u64(event);
    const char *table = ldv_event_string(event);
    ldv_event_string(event); /* the closure type's number */
    const char *type = ldv_event_string(event), *binding = ldv_event_string(event);
    const char *module = ldv_event_string(event), *location = ldv_event_string(event);
    ldv_label label = {ldv_arena_printf(text, "%s%s%s%s%s", module, *module ? "." : "",
                                        *binding ? binding : table, *type ? " :: " : "", type),
                       ldv_arena_string(text, location)};
    return define(&symbols->info_tables, address, label) && !text->failed;
}

static ldv_label name_stack(const ldv_symbols *symbols, const ldv_name *key, ldv_sink *name)
{
    const char *location = "";
    for (size_t at = 1; at < key->length; at += 4) {
        uint32_t id = ldv_be32(key->text + at);
        const ldv_label *frame = look_up(&symbols->cost_centres, id);
        ldv_sink_puts(name, at > 1 ? "/" : "");
        if (!frame) {
            ldv_sink_printf(name, "<cost centre %u>", (unsigned)id);
            continue;
        }
        ldv_sink_puts(name, frame->name);
        if (at == 1)
            location = frame->location;
    }
    return (ldv_label){key->length > 1 ? ldv_sink_data(name, NULL) : "MAIN", location};
}

static ldv_label name_band(const ldv_symbols *symbols, const ldv_profile *profile, size_t band,
                           ldv_sink *scratch)
{
    const ldv_name *key = &profile->labels.list.items[band];
    if (key->length > 0 && key->text[0] == '\0')
        return name_stack(symbols, key, scratch);
    const ldv_label *known = NULL;
    if (profile->flags.kind == LDV_KIND_INFO_TABLE || ldv_text_starts_with(key->text, "0x")) {
        char *end;
        uint64_t address = strtoull(key->text, &end, 16);
        known = *end ? NULL : look_up(&symbols->info_tables, address);
    }
    return known ? *known : (ldv_label){key->text, ""};
}

/* Bands that come to have one name stay apart, numbered as a .hp file numbers its stacks. */
static bool number_namesakes(ldv_profile *profile)
{
    ldv_name_table seen = {0};
    LDV_ARRAY(uint32_t) first = {0}; /* by name: the first band with it, until that is numbered */
    ldv_label *labels = profile->heap.bands.items;
    bool ok = true;
    for (uint32_t band = 0; ok && band < profile->heap.bands.count; band++) {
        uint32_t name = ldv_names_intern_string(&seen, labels[band].name);
        if (name >= first.count) {
            ok = name != LDV_NO_NAME && LDV_PUSH(first, band);
            continue;
        }
        uint32_t namesakes[] = {band, first.items[name]};
        first.items[name] = LDV_NO_NAME;
        for (size_t i = 0; i < 2 && namesakes[i] != LDV_NO_NAME; i++) {
            ldv_label *label = &labels[namesakes[i]];
            label->name = ldv_arena_printf(&profile->text, "(%u)%s", namesakes[i] + 1, label->name);
        }
    }
    ldv_names_free(&seen);
    free(first.items);
    return ok;
}

bool ldv_symbols_name_bands(const ldv_symbols *symbols, ldv_profile *profile)
{
    ldv_sink scratch = {0};
    bool renamed = false;
    for (size_t band = 0; band < profile->heap.bands.count; band++) {
        scratch.buffer.count = 0;
        ldv_label label = name_band(symbols, profile, band, &scratch);
        if (label.name == profile->heap.bands.items[band].name)
            continue;
        profile->heap.bands.items[band] =
            (ldv_label){ldv_arena_string(&profile->text, label.name),
                        ldv_arena_string(&profile->text, label.location)};
        renamed = true;
    }
    bool ok = ldv_sink_check(&scratch, NULL) && (!renamed || number_namesakes(profile));
    ldv_sink_release(&scratch);
    return ok;
}

void ldv_symbols_free(ldv_symbols *symbols)
{
    ldv_symbol_table *tables[] = {&symbols->cost_centres, &symbols->info_tables};
    for (size_t i = 0; i < LDV_COUNT(tables); i++) {
        ldv_names_free(&tables[i]->keys);
        free(tables[i]->labels.items);
    }
    ldv_arena_free(&symbols->text);
}
