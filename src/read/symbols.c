#include "read/symbols.h"

#include "base/text.h"

#include <stdlib.h>

/* The strings of an info table's event, in order. */
enum {
    TABLE_NAME,
    CLOSURE_TYPE,
    TYPE,
    BINDING,
    MODULE,
    LOCATION,
};

static bool define(ldv_symbol_table *table, uint64_t key, const void *definition)
{
    uint32_t number = ldv_names_intern(&table->keys, &key, sizeof key);
    return number != LDV_NO_NAME &&
           (number < table->definitions.count || LDV_PUSH(table->definitions, definition));
}

static const void *look_up(const ldv_symbol_table *table, uint64_t key)
{
    uint32_t number = ldv_names_find(&table->keys, &key, sizeof key);
    return number < table->definitions.count ? table->definitions.items[number] : NULL;
}

bool ldv_symbols_read_cost_centre(ldv_symbols *symbols, ldv_profile *profile, ldv_event *event)
{
    uint32_t id = ldv_event_u32(event);
    const char *name = ldv_event_string(event), *module = ldv_event_string(event);
    const char *location = ldv_event_string(event);
    return define(&symbols->cost_centres, id,
                  ldv_frame_new(&profile->text, name, module, location)) &&
           !profile->text.failed;
}

bool ldv_symbols_read_info_table(ldv_symbols *symbols, ldv_event *event)
{
    uint64_t address = ldv_event_u64(event);
    const char *start = event->at;
    size_t missing = 0;
    for (int i = 0; i < LDV_INFO_TABLE_STRINGS; i++) {
        ldv_event_string(event);
        missing += event->overrun;
    }
    size_t size = (size_t)(event->at - start);
    char *strings = ldv_arena_array(&symbols->text, size + missing, 1);
    return strings && define(&symbols->info_tables, address, memcpy(strings, start, size));
}

static ldv_parts stack_parts(const ldv_symbols *symbols, const ldv_name *key, ldv_arena *text)
{
    static const ldv_frame root = {"MAIN", "MAIN", ""};
    static const ldv_stack only_root = {&root, NULL};
    const ldv_stack *stack = NULL;
    for (size_t end = key->length; end > 1; end -= 4) {
        uint32_t id = ldv_be32(key->text + end - 4);
        const ldv_frame *frame = look_up(&symbols->cost_centres, id);
        if (!frame)
            frame =
                ldv_frame_new(text, ldv_short_printf("<cost centre %u>", (unsigned)id).s, "", "");
        stack = ldv_stack_push(text, frame, stack);
    }
    ldv_parts parts = ldv_no_parts;
    parts.stack = stack ? stack : &only_root;
    parts.function = parts.stack->frame->name;
    parts.module = parts.stack->frame->module;
    parts.location = parts.stack->frame->location;
    return parts;
}

static ldv_parts info_table_parts(const char *strings, ldv_arena *text)
{
    const char *fields[LDV_INFO_TABLE_STRINGS];
    for (int i = 0; i < LDV_INFO_TABLE_STRINGS; i++, strings += strlen(strings) + 1)
        fields[i] = ldv_arena_string(text, strings);
    ldv_parts parts = ldv_no_parts;
    parts.function = fields[BINDING];
    parts.module = fields[MODULE];
    parts.type = fields[TYPE];
    parts.description = fields[TABLE_NAME];
    parts.location = fields[LOCATION];
    return parts;
}

static const char *find_info_table(const ldv_symbols *symbols, ldv_kind kind, const char *label)
{
    if (kind != LDV_KIND_INFO_TABLE && !ldv_text_starts_with(label, "0x"))
        return NULL;
    char *end;
    uint64_t address = strtoull(label, &end, 16);
    return *end ? NULL : look_up(&symbols->info_tables, address);
}

/* NULL for a band of which the log gives only a name. */
static const ldv_parts *find_parts(const ldv_symbols *symbols, ldv_profile *profile, size_t band)
{
    const ldv_name *key = &profile->labels.list.items[band];
    bool is_stack = key->length > 0 && key->text[0] == '\0';
    const char *table = is_stack ? NULL : find_info_table(symbols, profile->flags.kind, key->text);
    ldv_parts *parts = is_stack || table ? ldv_arena_array(&profile->text, 1, sizeof *parts) : NULL;
    if (parts)
        *parts = is_stack ? stack_parts(symbols, key, &profile->text)
                          : info_table_parts(table, &profile->text);
    return parts;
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
        for (size_t i = 0; i < 2 && namesakes[i] != LDV_NO_NAME; i++)
            ldv_label_number(&profile->text, &labels[namesakes[i]], namesakes[i] + 1);
    }
    ldv_names_free(&seen);
    free(first.items);
    return ok;
}

bool ldv_symbols_name_bands(const ldv_symbols *symbols, ldv_profile *profile)
{
    bool renamed = false;
    for (size_t band = 0; band < profile->heap.bands.count; band++) {
        const ldv_parts *parts = find_parts(symbols, profile, band);
        if (parts)
            profile->heap.bands.items[band] = ldv_label_of_parts(&profile->text, parts);
        renamed |= parts != NULL;
    }
    return !profile->text.failed && (!renamed || number_namesakes(profile));
}

void ldv_symbols_free(ldv_symbols *symbols)
{
    ldv_symbol_table *tables[] = {&symbols->cost_centres, &symbols->info_tables};
    for (size_t i = 0; i < LDV_COUNT(tables); i++) {
        ldv_names_free(&tables[i]->keys);
        free(tables[i]->definitions.items);
    }
    ldv_arena_free(&symbols->text);
}
