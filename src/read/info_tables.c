#include "read/info_tables.h"

#include "base/error.h"
#include "base/open.h"

#include <stdlib.h>

ldv_info_tables ldv_info_tables_start(const ldv_input *input)
{
    return (ldv_info_tables){.input = ldv_input_can_reopen(input) ? input : NULL};
}

bool ldv_info_tables_add(ldv_info_tables *tables, const ldv_event *event)
{
    size_t size = (size_t)(event->end - event->at);
    if (size < sizeof(uint64_t))
        return true;
    const ldv_input *input = tables->input;
    uint64_t offset =
        input ? ldv_input_offset(input) + (size_t)(event->at - input->at) : tables->payloads.count;
    if (!input) {
        if (!LDV_RESERVE(tables->payloads, size))
            return false;
        memcpy(tables->payloads.items + offset, event->at, size);
        tables->payloads.count += size;
    }
    return LDV_PUSH(tables->records, (ldv_info_record){ldv_be64(event->at), offset << 16 | size});
}

/* Strings that the payload lacks are empty. */
static ldv_info_table read_payload(const char *payload, size_t size, ldv_arena *text)
{
    ldv_event event = {.at = payload, .end = payload + size};
    ldv_event_u64(&event);
    const char *s[LDV_INFO_TABLE_STRINGS];
    for (int i = 0; i < LDV_INFO_TABLE_STRINGS; i++)
        s[i] = ldv_arena_string(text, ldv_event_string(&event));
    return (ldv_info_table){s[0], s[1], s[2], s[3], s[4], s[5]};
}

static bool fail_changed(const ldv_input *again, ldv_error *error)
{
    if (again->error.status != LDV_OK)
        return ldv_fail_as(error, &again->error);
    return ldv_fail(error, LDV_ERROR_INPUT, "Try again, once the program has finished.",
                    "the eventlog was rewritten while it was being read");
}

/* `again` is the input's second reading, which starts when it is first needed. */
static bool fetch(const ldv_info_tables *tables, const ldv_info_record *record, ldv_input **again,
                  ldv_info_table *found, ldv_arena *text, ldv_error *error)
{
    uint64_t offset = record->place >> 16;
    size_t size = record->place & 0xffff;
    if (!tables->input) {
        *found = read_payload(tables->payloads.items + offset, size, text);
        return true;
    }
    if (!*again && !(*again = ldv_input_reopen(tables->input, error)))
        return false;
    if (!ldv_input_skip_to(*again, offset) || !ldv_input_has(*again, size) ||
        ldv_be64((*again)->at) != record->address)
        return fail_changed(*again, error);
    *found = read_payload((*again)->at, size, text);
    return true;
}

bool ldv_info_tables_fetch(const ldv_info_tables *tables, const ldv_name_table *addresses,
                           ldv_info_table *found, ldv_arena *text, ldv_error *error)
{
    ldv_input *again = NULL;
    bool ok = true;
    for (size_t i = 0; ok && i < tables->records.count; i++) {
        const ldv_info_record *record = &tables->records.items[i];
        uint32_t number = ldv_names_find(addresses, &record->address, sizeof record->address);
        if (number != LDV_NO_NAME && !found[number].name)
            ok = fetch(tables, record, &again, &found[number], text, error);
    }
    ldv_input_free(again);
    return ok;
}

void ldv_info_tables_free(ldv_info_tables *tables)
{
    free(tables->records.items);
    free(tables->payloads.items);
}
