/* What is known of a band, or of a site of a trace, and the names that are made from it. */
#ifndef LDV_CORE_PARTS_H
#define LDV_CORE_PARTS_H

#include "base/memory.h"
#include "base/pattern.h"

/* A cost centre. */
typedef struct {
    const char *name, *module, *location;
    bool is_caf; /* it stands for the constants of its module */
} ldv_frame;

/* Stacks may share their callers. The root, MAIN, is left out unless it is the whole stack. */
typedef struct ldv_stack {
    const ldv_frame *frame; /* the innermost */
    const struct ldv_stack *caller;
} ldv_stack;

typedef enum {
    LDV_CLOSURE_UNKNOWN,
    LDV_CLOSURE_CONSTRUCTOR,
    LDV_CLOSURE_FUNCTION,
    LDV_CLOSURE_THUNK,
    LDV_CLOSURE_PARTIAL_APPLICATION,
    LDV_CLOSURE_BYTE_ARRAY,
    LDV_CLOSURE_ARRAY,
    LDV_CLOSURE_MUTABLE,
    LDV_CLOSURE_STACK,
    LDV_CLOSURE_THREAD,
    LDV_CLOSURE_COMPACT,
    LDV_CLOSURE_OTHER,
    LDV_CLOSURE_COUNT,
} ldv_closure;

/* Text is raw bytes. A part that the input does not give is empty, and only `stack` and `holder`
 * are ever NULL.
 */
typedef struct {
    const ldv_stack *stack;
    const char *function, *module, *type, *description, *location;
    const char *package;
    const char *constructor; /* its name alone, where the description also has its module */
    ldv_closure closure;
    uint64_t address;                /* of its info table, or 0 */
    const struct ldv_holder *holder; /* what keeps it alive, in a trace that says */
} ldv_parts;

extern const ldv_parts ldv_no_parts;

/* A band of a series. It does not own its text. */
typedef struct {
    const char *name;
    const char *bare; /* the name without the "(123)" that numbers a stack or a retainer set */
    const char *location;
    const ldv_parts *parts; /* NULL where the input gives only a name */
} ldv_label;

/* The calls with an arena keep their results in it, and set its `failed` if there is no memory. */

/* The text is copied. */
const ldv_frame *ldv_frame_new(ldv_arena *arena, const char *name, const char *module,
                               const char *location);
const ldv_stack *ldv_stack_push(ldv_arena *arena, const ldv_frame *frame, const ldv_stack *caller);

/* "inner/caller/outer", with an ellipsis for the frames past LDV_MAX_STACK_DEPTH. */
const char *ldv_stack_name(ldv_arena *arena, const ldv_stack *stack);

/* Its innermost frames. */
const ldv_stack *ldv_stack_cut(ldv_arena *arena, const ldv_stack *stack, size_t depth);

/* True for a function with a name: no lambda, CAF or part of the runtime. */
bool ldv_frame_is_function(const ldv_frame *frame);

/* The innermost such frame, or NULL. */
const ldv_frame *ldv_stack_function(const ldv_stack *stack);

/* The place of the innermost frame, or "". What the optimiser has made has none, and takes that of
 * its nearest caller, as long as the calls stay within its module. */
const char *ldv_stack_location(const ldv_stack *stack);

/* "", if GHC has written "<built-in>", a lone colon or the like for want of a place in the source.
 */
const char *ldv_real_location(const char *location);

ldv_label ldv_label_of_text(const char *name);

/* True if the name matches, with or without its number, or else the location. */
bool ldv_label_matches(const ldv_label *label, ldv_pattern *pattern, bool by_location);

/* Sets a band apart from its namesakes, as a .hp file numbers its stacks. */
void ldv_label_number(ldv_arena *arena, ldv_label *label, uint32_t number);

/* What GHC writes in place of the end that +RTS -L has cut off. */
#define LDV_CUT_MARK "..."

/* True if +RTS -L has cut the end off this stack's name. */
bool ldv_label_is_cut(const ldv_label *label);

/* The bare name, cut as GHC would in a run whose cut names are `length` bytes long. */
const char *ldv_label_cut(ldv_arena *arena, const ldv_label *label, size_t length);

#endif
