#include "core/labels.h"

#include "base/limits.h"
#include "base/text.h"
#include "core/closures.h"

#include <stdlib.h>
#include <string.h>

ldv_label ldv_label_of_parts(const ldv_parts *parts, ldv_arena *arena)
{
    ldv_label label = ldv_label_of_text(parts->stack ? ldv_stack_name(arena, parts->stack)
                                                     : ldv_closure_name(parts, arena));
    label.location = parts->location;
    label.parts = parts;
    return label;
}

/* A slash may also be part of an operator. The two that are common start with one, or are "</>". */
static size_t frame_length(const char *text)
{
    size_t operator= ldv_text_starts_with(text, "</>") ? 3 : strspn(text, "/");
    if (operator> 1 && * text == '/' && text[operator])
        operator--;
    return operator+ strcspn(text + operator, "/");
}

const ldv_stack *ldv_stack_of_text(const char *text, ldv_arena *arena)
{
    const ldv_stack *innermost = NULL, **link = &innermost;
    for (size_t depth = 1; *text; depth++) {
        size_t length = depth < LDV_MAX_STACK_DEPTH ? frame_length(text) : strlen(text);
        length += text[length] && !text[length + 1]; /* no name is empty */
        ldv_frame *frame = ldv_arena_array(arena, 1, sizeof *frame);
        ldv_stack *stack = ldv_arena_array(arena, 1, sizeof *stack);
        if (!frame || !stack)
            return NULL;
        *frame = (ldv_frame){ldv_arena_copy(arena, text, length), "", "", false};
        frame->is_caf = ldv_text_ends_with(frame->name, ".CAF");
        if (frame->is_caf)
            frame->module = ldv_arena_copy(arena, text, length - strlen(".CAF"));
        stack->frame = frame;
        *link = stack;
        link = &stack->caller;
        text += length + (text[length] != '\0');
    }
    return innermost;
}

ldv_parts ldv_parts_of_label(const ldv_label *label, ldv_kind kind, ldv_arena *arena)
{
    if (label->parts)
        return *label->parts;
    ldv_parts parts = ldv_no_parts;
    parts.location = label->location;
    if (kind == LDV_KIND_COST_CENTRE && (parts.stack = ldv_stack_of_text(label->bare, arena))) {
        parts.function = parts.stack->frame->name;
        parts.module = parts.stack->frame->module;
    } else if (kind == LDV_KIND_MODULE) {
        parts.module = label->bare;
    } else if (kind == LDV_KIND_TYPE) {
        parts.type = label->bare;
    } else if (kind == LDV_KIND_DESCRIPTION || kind == LDV_KIND_CLOSURE_TYPE) {
        ldv_parts_describe(&parts, label->bare, arena);
        parts.closure = ldv_closure_of_description(label->bare);
    } else if (kind == LDV_KIND_INFO_TABLE) {
        parts.address = strtoull(label->bare, NULL, 16);
    }
    return parts;
}
