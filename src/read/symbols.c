#include "read/symbols.h"

#include "base/error.h"
#include "base/text.h"
#include "core/closures.h"
#include "core/labels.h"

#include <stdlib.h>

bool ldv_symbols_read_cost_centre(ldv_symbols *symbols, ldv_profile *profile, ldv_event *event)
{
    uint32_t id = ldv_event_u32(event);
    const char *name = ldv_event_string(event), *module = ldv_event_string(event);
    const char *location = ldv_event_string(event);
    const ldv_frame *frame = ldv_frame_new(&profile->text, name, module, location);
    uint32_t number = ldv_names_intern(&symbols->ids, &id, sizeof id);
    return number != LDV_NO_NAME &&
           (number < symbols->frames.count || LDV_PUSH(symbols->frames, frame)) &&
           !profile->text.failed;
}

static ldv_parts stack_parts(const ldv_symbols *symbols, const ldv_name *key, ldv_arena *text)
{
    static const ldv_frame root = {"MAIN", "MAIN", "", false};
    static const ldv_stack only_root = {&root, NULL};
    const ldv_stack *stack = NULL;
    for (size_t end = key->length; end > 1; end -= 4) {
        uint32_t id = ldv_be32(key->text + end - 4);
        uint32_t number = ldv_names_find(&symbols->ids, &id, sizeof id);
        const ldv_frame *frame =
            number != LDV_NO_NAME
                ? symbols->frames.items[number]
                : ldv_frame_new(text, ldv_short_printf("<cost centre %u>", (unsigned)id).s, "", "");
        stack = ldv_stack_push(text, frame, stack);
    }
    ldv_parts parts = ldv_no_parts;
    parts.stack = stack ? stack : &only_root;
    parts.function = parts.stack->frame->name;
    parts.module = parts.stack->frame->module;
    parts.location = ldv_stack_location(parts.stack);
    return parts;
}

/* The closure's own name is "Bin" in "Bin_Main_0_con_info", "go" in "go_s3lO_info", and "main" in
 * "main_info". */
static size_t own_length(const char *table, const char *module)
{
    size_t length = strlen(table), module_length = strlen(module);
    if (!ldv_text_ends_with(table, "_info"))
        return length;
    length = ldv_without_last_part(table, length);
    if (!ldv_text_ends_with(table, "_con_info"))
        return ldv_untagged_length(table, length);
    size_t shorter = ldv_without_last_part(table, length);
    size_t used_in = ldv_without_last_part(table, shorter);
    bool is_distinct = used_in > module_length + 1 &&
                       memcmp(table + used_in - module_length, module, module_length) == 0;
    return is_distinct ? used_in - module_length - 1 : shorter;
}

static ldv_parts info_table_parts(const ldv_info_table *table, ldv_arena *text)
{
    ldv_parts parts = ldv_no_parts;
    size_t own = own_length(table->name, table->module);
    parts.closure = ldv_closure_of_number(strtoull(table->closure_type, NULL, 10));
    parts.function = table->binding;
    parts.module = table->module;
    parts.type = ldv_plain_type(table->type, text);
    parts.description = ldv_arena_copy(text, table->name, own);
    parts.location = ldv_real_location(table->location);
    if (!*parts.function && parts.closure != LDV_CLOSURE_CONSTRUCTOR &&
        ldv_name_is_telling(table->name, own))
        parts.function = parts.description;
    return parts;
}

static bool is_stack(const ldv_name *label)
{
    return label->length > 0 && label->text[0] == '\0';
}

static bool read_address(const ldv_profile *profile, const ldv_name *label, uint64_t *address)
{
    if (is_stack(label) ||
        (profile->flags.kind != LDV_KIND_INFO_TABLE && !ldv_text_starts_with(label->text, "0x")))
        return false;
    char *end;
    *address = strtoull(label->text, &end, 16);
    return !*end;
}

/* The addresses that a profile's labels give, and the log's record of each. */
typedef struct {
    ldv_name_table addresses;
    ldv_info_table *tables;
} address_book;

static bool fill_book(address_book *book, const ldv_info_tables *tables, ldv_profile *profile,
                      ldv_error *error)
{
    uint64_t address;
    for (size_t band = 0; tables->records.count > 0 && band < profile->heap.bands.count; band++)
        if (read_address(profile, &profile->labels.list.items[band], &address) &&
            ldv_names_intern(&book->addresses, &address, sizeof address) == LDV_NO_NAME)
            return ldv_fail_memory(error);
    book->tables = calloc(book->addresses.list.count + 1, sizeof *book->tables);
    return book->tables ? ldv_info_tables_fetch(tables, &book->addresses, book->tables,
                                                &profile->text, error)
                        : ldv_fail_memory(error);
}

static const ldv_info_table *find_table(const address_book *book, const ldv_profile *profile,
                                        const ldv_name *label)
{
    uint64_t address;
    uint32_t number = read_address(profile, label, &address)
                          ? ldv_names_find(&book->addresses, &address, sizeof address)
                          : LDV_NO_NAME;
    return number != LDV_NO_NAME && book->tables[number].name ? &book->tables[number] : NULL;
}

/* False if there is no memory. */
static bool name_bands(const ldv_symbols *symbols, const address_book *book, ldv_profile *profile)
{
    ldv_arena *text = &profile->text;
    bool renamed = false;
    for (size_t band = 0; band < profile->heap.bands.count; band++) {
        const ldv_name *label = &profile->labels.list.items[band];
        const ldv_info_table *table = find_table(book, profile, label);
        if (!table && !is_stack(label))
            continue;
        ldv_parts *parts = ldv_arena_array(text, 1, sizeof *parts);
        if (!parts)
            return false;
        *parts = table ? info_table_parts(table, text) : stack_parts(symbols, label, text);
        profile->heap.bands.items[band] = ldv_label_of_parts(parts, text);
        renamed = true;
    }
    return !text->failed && (!renamed || ldv_number_namesakes(&profile->heap, text));
}

bool ldv_symbols_name_bands(const ldv_symbols *symbols, ldv_profile *profile, ldv_error *error)
{
    address_book book = {0};
    bool ok = fill_book(&book, &symbols->info_tables, profile, error) &&
              (name_bands(symbols, &book, profile) || ldv_fail_memory(error));
    ldv_names_free(&book.addresses);
    free(book.tables);
    return ok;
}

void ldv_symbols_free(ldv_symbols *symbols)
{
    ldv_names_free(&symbols->ids);
    free(symbols->frames.items);
    ldv_info_tables_free(&symbols->info_tables);
}
