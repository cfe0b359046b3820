#include "pointers.h"

/* Which words of a frame, or of a function's arguments, are pointers: those whose bit is clear. */
struct layout {
    size_t words;
    StgWord few;
    const StgWord *many; /* in place of `few` */
};

static struct layout small_layout(StgWord bitmap)
{
    return (struct layout){.words = BITMAP_SIZE(bitmap), .few = BITMAP_BITS(bitmap)};
}

static struct layout large_layout(const void *start)
{
    const StgLargeBitmap *bitmap = start;
    return (struct layout){.words = bitmap->size, .many = bitmap->bitmap};
}

static struct layout bytecode_layout(const StgClosure *code)
{
    return large_layout(((StgBCO *)body_of(UNTAG_CONST_CLOSURE(code)))->bitmap);
}

static struct layout argument_layout(const StgClosure *function)
{
    const StgInfoTable *info = UNTAG_CONST_CLOSURE(function)->header.info;
    const StgFunInfoExtraRev *extra = (const StgFunInfoExtraRev *)table_start(info) - 1;
    switch (extra->fun_type) {
    case ARG_GEN:
        return small_layout(extra->b.bitmap);
    case ARG_GEN_BIG:
        return large_layout((const char *)info + (int32_t)extra->b.bitmap_offset);
    case ARG_BCO:
        return bytecode_layout(function);
    default:
        return small_layout(stg_arg_bitmaps[extra->fun_type]);
    }
}

/* Returns the end of the words. */
static const StgWord *visit_words(const void *start, struct layout layout, pointer_visitor *visit)
{
    const StgWord *bits = layout.many ? layout.many : &layout.few;
    const size_t width = 8 * sizeof *bits;
    for (size_t i = 0; i < layout.words; i++)
        if (!(bits[i / width] >> i % width & 1))
            visit(((StgClosure *const *)start)[i]);
    return (const StgWord *)start + layout.words;
}

const StgWord *visit_frame(const StgWord *frame, pointer_visitor *visit)
{
    const StgInfoTable *info = ((const StgClosure *)frame)->header.info;
    const StgInfoTable *table = table_of(info);
    switch (table->type) {
    case RET_FUN: {
        const StgRetFun *call = (const StgRetFun *)frame;
        visit(call->fun);
        return visit_words(call->payload, argument_layout(call->fun), visit);
    }
    case RET_BCO: {
        const StgClosure *code = ((StgClosure *const *)frame)[1];
        visit(code);
        return visit_words(frame + 2, bytecode_layout(code), visit);
    }
    case RET_BIG: {
        const char *bitmap = (const char *)info + (int32_t)table->layout.large_bitmap_offset;
        return visit_words(frame + 1, large_layout(bitmap), visit);
    }
    default:
        return visit_words(frame + 1, small_layout(table->layout.bitmap), visit);
    }
}

static void visit_frames(const void *start, const void *end, pointer_visitor *visit)
{
    for (const StgWord *frame = start; frame < (const StgWord *)end;)
        frame = visit_frame(frame, visit);
}

static void visit_application(const StgClosure *function, const void *arguments, size_t words,
                              pointer_visitor *visit)
{
    struct layout layout = argument_layout(function);
    layout.words = words;
    visit(function);
    visit_words(arguments, layout, visit);
}

static void visit_row(const void *first, size_t count, pointer_visitor *visit)
{
    for (size_t i = 0; i < count; i++)
        visit(((StgClosure *const *)first)[i]);
}

/* An entry is a TVar, its old value and its new one. A threaded runtime adds a count. */
static void visit_transaction(const StgTRecChunk *chunk, pointer_visitor *visit)
{
    const size_t pointers = 3, entry_words = pointers + (rtsSupportsBoundThreads() != 0);
    visit((StgClosure *)chunk->prev_chunk);
    for (size_t i = 0; i < chunk->next_entry_idx; i++)
        visit_row((const StgWord *)chunk->entries + i * entry_words, pointers, visit);
}

void visit_thread_state(const StgClosure *thread, pointer_visitor *visit)
{
    const StgTSO *state = body_of(thread);
    visit((StgClosure *)state->trec);
    visit((StgClosure *)state->blocked_exceptions);
    visit((StgClosure *)state->bq);
#if __GLASGOW_HASKELL__ >= 906
    visit((StgClosure *)state->label);
#endif
}

struct fields elements_of(const StgClosure *closure)
{
    uint32_t type = table_of(closure->header.info)->type;
    const StgMutArrPtrs *array = body_of(closure);
    const StgSmallMutArrPtrs *small = body_of(closure);
    if (is_array(type))
        return (struct fields){array->payload, array->ptrs};
    if (is_small_array(type))
        return (struct fields){small->payload, small->ptrs};
    return (struct fields){NULL, 0};
}

/* Those that hold a piece of a stack, or arguments. */
static void visit_suspension(uint32_t type, const void *body, pointer_visitor *visit)
{
    if (type == PAP) {
        const StgPAP *partial = body;
        visit_application(partial->fun, partial->payload, partial->n_args, visit);
    } else if (type == AP) {
        const StgAP *call = body;
        visit_application(call->fun, call->payload, call->n_args, visit);
    } else if (type == AP_STACK) {
        const StgAP_STACK *frozen = body;
        visit(frozen->fun);
        visit_frames(frozen->payload, frozen->payload + frozen->size, visit);
    } else if (type == STACK) {
        const StgStack *chunk = body;
        visit_frames(chunk->sp, chunk->stack + chunk->stack_size, visit);
#if defined(CONTINUATION)
    } else if (type == CONTINUATION) {
        const StgContinuation *captured = body;
        visit_frames(captured->stack, captured->stack + captured->stack_size, visit);
#endif
    }
}

void visit_pointers(const StgClosure *closure, pointer_visitor *visit)
{
    const StgInfoTable *table = table_of(closure->header.info);
    const StgClosure *body = body_of(closure);
    if (is_plain(closure->header.info)) {
        struct fields fields = plain_fields(closure, table);
        visit_row(fields.first, fields.count, visit);
        return;
    }
    switch (table->type) {
    case PRIM:
    case MUT_PRIM:
        visit_row(body->payload, table->layout.payload.ptrs, visit);
        break;
    case IND:
    case BLACKHOLE:
    case MUT_VAR_CLEAN:
    case MUT_VAR_DIRTY:
        visit_row(body->payload, 1, visit);
        break;
    case TVAR:
        visit_row(body->payload, 2, visit);
        break;
    case MVAR_CLEAN:
    case MVAR_DIRTY:
    case BCO:
        visit_row(body->payload, 3, visit);
        break;
    case BLOCKING_QUEUE:
        visit_row(body->payload, 4, visit);
        break;
    case THUNK_SELECTOR:
        visit(((const StgSelector *)body)->selectee);
        break;
    case TREC_CHUNK:
        visit_transaction((const StgTRecChunk *)body, visit);
        break;
    case TSO:
        visit_thread_state(closure, visit);
        visit((StgClosure *)((const StgTSO *)body)->stackobj);
        break;
    default:
        visit_suspension(table->type, body, visit);
    }
}
