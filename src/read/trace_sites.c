#include "read/trace_sites.h"

#include "base/error.h"
#include "core/closures.h"

#include <inttypes.h>
#include <stdlib.h>

/* Takes an id of its own, and then the id of a frame or a dash. */
static bool take_ids(const ldv_frame_table *frames, ldv_span *rest, const char *form, uint64_t *id,
                     const ldv_stack **stack, ldv_error *error)
{
    uint64_t frame;
    *stack = NULL;
    if (!ldv_take_number(rest, id) || *id == LDV_NO_SITE)
        return ldv_fail_form(error, form);
    if (!ldv_take_number(rest, &frame))
        return ldv_span_is(ldv_span_word(rest), "-") || ldv_fail_form(error, form);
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
    parts.type = ldv_arena_string(text, fields[TYPE]);
    parts.function = stack ? stack->frame->name : ldv_arena_string(text, fields[FUNCTION]);
    parts.module = stack ? stack->frame->module : ldv_arena_string(text, fields[MODULE]);
    parts.location = *location ? ldv_arena_string(text, location) : ldv_stack_location(stack);
    parts.address = strtoull(fields[ADDRESS], NULL, 16);
    ldv_parts_describe(&parts, ldv_arena_string(text, fields[DESCRIPTION]), text);
    return ldv_ledger_declare_site(ledger, id, &parts, error);
}

void ldv_frame_table_free(ldv_frame_table *frames)
{
    ldv_names_free(&frames->ids);
    free(frames->stacks.items);
}
