#include "frames.h"

#include "pace.h"
#include "pointers.h"

/* The runtime's own frames that have the same type as compiled ones. Not every GHC has them all. */
/* clang-format off */
#define RUNTIME_FRAMES(X)                                                                          \
    X(ap_v) X(ap_f) X(ap_d) X(ap_l) X(ap_n) X(ap_p) X(ap_pv) X(ap_pp) X(ap_ppv) X(ap_ppp)          \
    X(ap_pppv) X(ap_pppp) X(ap_ppppp) X(ap_pppppp) X(ret_v) X(ret_f) X(ret_d) X(ret_l) X(ret_n)    \
    X(ret_p) X(block_async) X(block_async_void) X(block_putmvar) X(block_readmvar)                 \
    X(block_takemvar) X(block_throwto) X(enter) X(forceIO) X(gc_prim_p_ll) X(gc_prim_pp_ll)        \
    X(keepAlive_frame) X(maskAsyncExceptionszh_ret) X(maskUninterruptiblezh_ret)                   \
    X(unmaskAsyncExceptionszh_ret) X(noDuplicate) X(orig_thunk_info_frame) X(prompt_frame)         \
    X(raise_ret) X(restore_cccs) X(restore_cccs_eval)
/* clang-format on */
#define DECLARE_FRAME(name) extern const StgInfoTable ghc_frame_##name PRIVATE(stg_##name##_info);
#define LIST_FRAME(name) &ghc_frame_##name,
RUNTIME_FRAMES(DECLARE_FRAME)

/* The start of IndexTable, which only a profiled build declares. */
struct call {
    const CostCentre *centre;
    const CostCentreStack *callee;
    const struct call *next;
};

static struct {
    /* Every cost-centre stack, in order of address. */
    const CostCentreStack **stacks;
    size_t stack_count, stack_capacity;

    /* The frames of the chunk in hand, newest first. NULL for a frame that has no name. */
    struct named_frame {
        const StgWord *start;
        struct holder *holder;
    } * list;
    size_t capacity;

    held_visitor *visit;
    struct holder *holder;
} frames;

/* Returns the array with room for one more, or NULL. */
static void *with_room(void *array, size_t count, size_t *capacity, size_t size)
{
    if (count < *capacity)
        return array;
    void *larger = realloc(array, (2 * count + 64) * size);
    if (larger)
        *capacity = 2 * count + 64;
    return larger;
}

static void list_stack(const CostCentreStack *stack)
{
    const CostCentreStack **stacks = with_room(frames.stacks, frames.stack_count,
                                               &frames.stack_capacity, sizeof(CostCentreStack *));
    if (stacks) {
        frames.stacks = stacks;
        stacks[frames.stack_count++] = stack;
    }
}

static int compare_words(const void *a, const void *b)
{
    StgWord first = *(const StgWord *)a, second = *(const StgWord *)b;
    return (first > second) - (first < second);
}

void begin_frames(void)
{
    extern const CostCentreStack ghc_main_stack PRIVATE(CCS_MAIN);
    if (!profiling_words)
        return;
    list_stack(&ghc_main_stack);
    for (size_t i = 0; i < frames.stack_count; i++)
        for (const struct call *call = (void *)frames.stacks[i]->indexTable; call;
             call = call->next)
            if (call->callee->prevStack == frames.stacks[i]) /* and so no recursion */
                list_stack(call->callee);
    charge_steps(16 * frames.stack_count);
    if (frames.stacks)
        qsort(frames.stacks, frames.stack_count, sizeof(CostCentreStack *), compare_words);
}

void end_frames(void)
{
    free(frames.stacks);
    free(frames.list);
    memset(&frames, 0, sizeof frames);
}

/* A profiled frame saves its cost-centre stack in a word that no table points out. */
static const CostCentreStack *stack_among(const StgWord *start, const StgWord *end)
{
    for (const StgWord *word = start; word < end && frames.stacks; word++) {
        const CostCentreStack **found = bsearch(word, frames.stacks, frames.stack_count,
                                                sizeof(CostCentreStack *), compare_words);
        if (found)
            return *found;
    }
    return NULL;
}

/* What profiling adds to a thread comes last, and starts with its cost-centre stack. */
static const CostCentreStack *current_stack(const StgClosure *thread)
{
    const StgWord *added = (const StgWord *)((const StgTSO *)body_of(thread) + 1);
    return stack_among(added, added + 1);
}

/* The compiled code that the frame returns to, or NULL if it is the runtime's. */
static const StgInfoTable *code_of(const StgWord *frame)
{
    static const StgInfoTable *const runtimes[] = {RUNTIME_FRAMES(LIST_FRAME)};
    const StgInfoTable *info = ((const StgClosure *)frame)->header.info;
    uint32_t type = table_of(info)->type;
    if (type == RET_FUN)
        return UNTAG_CLOSURE(((const StgRetFun *)frame)->fun)->header.info;
    for (size_t i = 0; i < sizeof runtimes / sizeof(StgInfoTable *); i++)
        if (runtimes[i] == info)
            return NULL;
    return type == RET_SMALL || type == RET_BIG ? info : NULL;
}

/* Threads that differ only in their numbers have one label, with a # for each number. */
static void copy_label(const StgClosure *thread, char label[LABEL_SIZE])
{
    size_t length = 0;
#if __GLASGOW_HASKELL__ >= 906
    const StgClosure *array = (StgClosure *)((const StgTSO *)body_of(thread))->label;
    const StgArrBytes *bytes = array ? body_of(array) : NULL;
    const char *text = bytes ? (const char *)bytes->payload : NULL;
    for (size_t i = 0; bytes && i < bytes->bytes && length < LABEL_SIZE - 1; i++) {
        bool starts_character = (text[i] & 0xc0) != 0x80;
        if (starts_character && length + 4 >= LABEL_SIZE)
            break;
        if (text[i] < '0' || text[i] > '9')
            label[length++] = text[i];
        else if (length == 0 || label[length - 1] != '#')
            label[length++] = '#';
    }
#endif
    (void)thread;
    label[length] = '\0';
}

static struct holder *frame_holder(const StgInfoTable *info, const CostCentreStack *stack,
                                   const char *label)
{
    struct holder_name name = {.kind = HOLDER_STACK, .info = info, .stack = stack};
    return labelled_holder(root_holder(name), label);
}

static void ignore_pointer(const StgClosure *pointer)
{
    (void)pointer;
}

static void visit_with_holder(const StgClosure *pointer)
{
    frames.visit(pointer, frames.holder);
}

/* Returns how many there are. A profiled frame that saved no cost-centre stack has its callee's. */
static size_t list_frames(const StgStack *chunk, const CostCentreStack *stack, const char *label)
{
    size_t count = 0;
    for (const StgWord *frame = chunk->sp, *end; frame < chunk->stack + chunk->stack_size;
         frame = end) {
        struct named_frame *list = with_room(frames.list, count, &frames.capacity, sizeof *list);
        if (!list)
            break;
        frames.list = list;
        end = visit_frame(frame, ignore_pointer);
        charge_steps(2 + (uint64_t)(end - frame));
        const CostCentreStack *saved = stack_among(frame + 1, end);
        stack = saved ? saved : stack;
        const StgInfoTable *info = profiling_words ? &stg_STACK_info : code_of(frame);
        list[count++] = (struct named_frame){frame, info ? frame_holder(info, stack, label) : NULL};
    }
    return count;
}

/* One of the runtime's frames takes the name of its caller, or else of the oldest that has one. */
struct holder *visit_chunk(const StgClosure *thread, const StgClosure *chunk, held_visitor *visit)
{
    char label[LABEL_SIZE];
    copy_label(thread, label);
    size_t count = list_frames(body_of(chunk), current_stack(thread), label);
    frames.visit = visit;
    frames.holder = NULL;
    for (size_t i = count; i-- > 0 && !frames.holder;)
        frames.holder = frames.list[i].holder;
    if (!frames.holder)
        frames.holder = frame_holder(NULL, NULL, label);
    while (count-- > 0) {
        if (frames.list[count].holder)
            frames.holder = frames.list[count].holder;
        visit_frame(frames.list[count].start, visit_with_holder);
    }
    return frames.holder;
}

const StgClosure *chunk_below(const StgClosure *chunk)
{
    const StgStack *words = body_of(chunk);
    const StgUnderflowFrame *last =
        (const StgUnderflowFrame *)(words->stack + words->stack_size) - 1;
    bool continues = (const StgWord *)last >= words->sp &&
                     last->info == (const StgInfoTable *)&stg_stack_underflow_frame_info;
    return continues ? (const StgClosure *)last->next_chunk : NULL;
}
