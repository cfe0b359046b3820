#include "read/trace_sites.h"

#include "base/error.h"
#include "base/limits.h"
#include "core/closures.h"

#include <inttypes.h>
#include <stdlib.h>

/* Takes an id of its own, and then the id of a frame or a dash. */
static bool take_ids(const ldv_frame_table *frames, ldv_span *rest, const char *form, uint64_t *id,
                     const ldv_stack **stack, ldv_error *error)
{
    uint64_t frame;
    bool has_frame;
    *stack = NULL;
    if (!ldv_take_number(rest, id) || *id >= LDV_HELD_SITES ||
        !ldv_take_number_or_dash(rest, &frame, &has_frame))
        return ldv_fail_form(error, form);
    if (!has_frame)
        return true;
    uint32_t number = ldv_names_find(&frames->ids, &frame, sizeof frame);
    if (number >= frames->stacks.count)
        return ldv_fail(error, LDV_ERROR_INPUT, "A FRAME line comes before any use of its id.",
                        "frame %" PRIu64 " is not declared", frame);
    *stack = frames->stacks.items[number];
    return true;
}

bool ldv_read_frame(ldv_frame_table *frames, ldv_ledger *ledger, ldv_span rest, ldv_sink *scratch,
                    ldv_error *error)
{
    enum {
        NAME,
        MODULE,
        LOCATION,
        FIELDS
    };
    const char *fields[FIELDS];
    uint64_t id = 0;
    const ldv_stack *caller;
    if (!take_ids(frames, &rest, "FRAME id caller, then three fields, each after a TAB", &id,
                  &caller, error) ||
        !ldv_take_fields(rest, fields, FIELDS, scratch, error))
        return false;
    uint32_t number = ldv_names_intern(&frames->ids, &id, sizeof id);
    if (number < frames->stacks.count)
        return ldv_fail(error, LDV_ERROR_INPUT, "Give each frame an id of its own.",
                        "frame %" PRIu64 " is declared twice", id);
    ldv_arena *text = &ledger->deaths->text;
    const ldv_frame *frame = ldv_frame_new(text, fields[NAME], fields[MODULE], fields[LOCATION]);
    const ldv_stack *own = ldv_stack_push(text, frame, caller);
    return (number != LDV_NO_NAME && !text->failed && LDV_PUSH(frames->stacks, own)) ||
           ldv_fail_memory(error);
}

bool ldv_read_site(const ldv_frame_table *frames, ldv_ledger *ledger, ldv_span rest,
                   ldv_sink *scratch, ldv_error *error)
{
    enum {
        CLOSURE,
        DESCRIPTION,
        TYPE,
        FUNCTION,
        MODULE,
        LOCATION,
        ADDRESS,
        FIELDS
    };
    const char *fields[FIELDS];
    uint64_t id = 0;
    const ldv_stack *stack;
    if (!take_ids(frames, &rest, "SITE id frame, then seven fields, each after a TAB", &id, &stack,
                  error) ||
        !ldv_take_fields(rest, fields, FIELDS, scratch, error))
        return false;
    ldv_arena *text = &ledger->deaths->text;
    const char *location = ldv_real_location(fields[LOCATION]);
    ldv_parts parts = ldv_no_parts;
    parts.stack = stack;
    parts.closure = ldv_closure_named(fields[CLOSURE]);
    /* A profiled build has its own names for types, which have no variables. */
    parts.type = stack ? ldv_arena_string(text, fields[TYPE]) : ldv_plain_type(fields[TYPE], text);
    parts.function = stack ? stack->frame->name : ldv_arena_string(text, fields[FUNCTION]);
    parts.module = stack ? stack->frame->module : ldv_arena_string(text, fields[MODULE]);
    parts.location = *location ? ldv_arena_string(text, location) : ldv_stack_location(stack);
    parts.address = strtoull(fields[ADDRESS], NULL, 16);
    ldv_parts_describe(&parts, ldv_arena_string(text, fields[DESCRIPTION]), text);
    return ldv_ledger_declare_site(ledger, id, &parts, error);
}

bool ldv_read_holder(ldv_ledger *ledger, ldv_span rest, ldv_sink *scratch, ldv_error *error)
{
    ldv_deaths *deaths = ledger->deaths;
    const char *fields[2];
    uint64_t id, parent, site_id;
    uint32_t site;
    bool has_parent, has_site;
    if (!ldv_take_number(&rest, &id) || !ldv_take_number_or_dash(&rest, &parent, &has_parent) ||
        !ldv_take_number_or_dash(&rest, &site_id, &has_site) ||
        (has_site && site_id >= LDV_HELD_SITES))
        return ldv_fail_form(error, "HOLDER id parent site, then two fields, each after a TAB");
    if (id != deaths->holders.count + 1)
        return ldv_fail(error, LDV_ERROR_INPUT, "HOLDER lines count up from 1.",
                        "expected holder %zu", deaths->holders.count + 1);
    if (id > LDV_MAX_LABELS)
        return ldv_fail(error, LDV_ERROR_LIMIT, NULL, "over the limit of 5 million holders");
    if (!ldv_take_fields(rest, fields, LDV_COUNT(fields), scratch, error) ||
        (has_site && !ldv_ledger_find_site(ledger, site_id, &site, error)))
        return false;
    if ((has_parent && parent - 1 >= deaths->holders.count) ||
        (has_site && !deaths->sites.items[site].declared))
        return ldv_fail(error, LDV_ERROR_INPUT,
                        "Its parent and its site come before a HOLDER line.",
                        "this holder's parent or site is not declared");
    ldv_holder *holder = ldv_arena_array(&deaths->text, 1, sizeof *holder);
    if (!holder)
        return ldv_fail_memory(error);
    *holder = (ldv_holder){.kind = ldv_holder_kind_named(fields[0]),
                           .parent = has_parent ? deaths->holders.items[parent - 1] : NULL,
                           .site = has_site ? deaths->sites.items[site].parts : ldv_no_parts,
                           .label = ldv_arena_string(&deaths->text, fields[1])};
    ldv_holder_describe(holder, &deaths->text);
    return (!deaths->text.failed && LDV_PUSH(deaths->holders, holder)) || ldv_fail_memory(error);
}

void ldv_frame_table_free(ldv_frame_table *frames)
{
    ldv_names_free(&frames->ids);
    free(frames->stacks.items);
}
