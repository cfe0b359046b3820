#include "read/symbols.h"

#include "base/text.h"
#include "core/closures.h"
#include "core/labels.h"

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
    static const ldv_frame root = {"MAIN", "MAIN", "", false};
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
    parts.location = ldv_stack_location(parts.stack);
    return parts;
}

/* The length of `text` without its last "_part". */
static size_t without_last_part(const char *text, size_t length)
{
    size_t at = length;
    while (at > 1 && text[at - 1] != '_')
        at--;
    return at > 1 ? at - 1 : length;
}

/* The closure's own name is "Bin" in "Bin_Main_0_con_info", "go" in "go_s3lO_info", and "main" in
 * "main_info". */
static size_t own_length(const char *table, const char *module)
{
    size_t length = strlen(table), module_length = strlen(module);
    if (!ldv_text_ends_with(table, "_info"))
        return length;
    length = without_last_part(table, length);
    size_t shorter = without_last_part(table, length);
    if (!ldv_text_ends_with(table, "_con_info"))
        return length - shorter > 3 && strchr("src", table[shorter + 1]) &&
                       strcspn(table + shorter, "0123456789") < length - shorter
                   ? shorter
                   : length;
    size_t used_in = without_last_part(table, shorter);
    bool is_distinct = used_in > module_length + 1 &&
                       memcmp(table + used_in - module_length, module, module_length) == 0;
    return is_distinct ? used_in - module_length - 1 : shorter;
}

static ldv_parts info_table_parts(const char *strings, ldv_arena *text)
{
    const char *fields[LDV_INFO_TABLE_STRINGS];
    for (int i = 0; i < LDV_INFO_TABLE_STRINGS; i++, strings += strlen(strings) + 1)
        fields[i] = ldv_arena_string(text, strings);
    ldv_parts parts = ldv_no_parts;
    const char *table = fields[TABLE_NAME];
    size_t own = own_length(table, fields[MODULE]);
    parts.closure = ldv_closure_of_number(strtoull(fields[CLOSURE_TYPE], NULL, 10));
    parts.function = fields[BINDING];
    parts.module = fields[MODULE];
    parts.type = fields[TYPE];
    parts.description = ldv_arena_copy(text, table, own);
    parts.location = ldv_real_location(fields[LOCATION]);
    if (!*parts.function && parts.closure != LDV_CLOSURE_CONSTRUCTOR &&
        ldv_name_is_telling(table, own))
        parts.function = parts.description;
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

bool ldv_symbols_name_bands(const ldv_symbols *symbols, ldv_profile *profile)
{
    bool renamed = false;
    for (size_t band = 0; band < profile->heap.bands.count; band++) {
        const ldv_parts *parts = find_parts(symbols, profile, band);
        if (parts)
            profile->heap.bands.items[band] = ldv_label_of_parts(parts, &profile->text);
        renamed |= parts != NULL;
    }
    return !profile->text.failed &&
           (!renamed || ldv_number_namesakes(&profile->heap, &profile->text));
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
