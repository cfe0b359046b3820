#include "read/event_types.h"

static bool skip_sized_text(ldv_input *input)
{
    if (!ldv_input_has(input, 4))
        return false;
    size_t size = ldv_be32(input->at);
    if (size > LDV_VARIABLE_SIZE || !ldv_input_has(input, 4 + size))
        return false;
    input->at += 4 + size;
    return true;
}

bool ldv_event_types_read(ldv_event_types *types, ldv_input *input)
{
    if (!ldv_input_skip(input, "hdrbhetb", 8))
        return false;
    while (ldv_input_skip(input, "etb\0", 4)) {
        if (!ldv_input_has(input, 4))
            return false;
        uint16_t id = ldv_be16(input->at);
        if (id != LDV_END_MARK && id != LDV_RESTART)
            types->sizes[id] = ldv_be16(input->at + 2) + 1U;
        input->at += 4;
        for (int text = 0; text < 2; text++)
            if (!skip_sized_text(input))
                return false;
        if (!ldv_input_skip(input, "ete\0", 4))
            return false;
    }
    return ldv_input_skip(input, "hetehdredatb", 12);
}

size_t ldv_info_table_length(const char *payload, size_t declared)
{
    ldv_event event = {.at = payload, .end = payload + declared};
    ldv_event_u64(&event);
    for (int i = 0; i < LDV_INFO_TABLE_STRINGS; i++)
        ldv_event_string(&event);
    return !event.overrun && event.end - event.at == 1 ? declared - 1 : declared;
}
