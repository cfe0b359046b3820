#include "threads.h"

#include "claims.h"
#include "frames.h"
#include "pointers.h"
#include "run.h"

/* A frame often points both to a variable and to the value that it has just read from it. The
 * variable is the holder then, so the surroundings of the frames are first scouted for variables.
 */
enum {
    SCOUTED_CLOSURES = 128, /* from each pointer */
    SCOUTED_POINTERS = 256, /* of each holder */
    MOST_FINDS = 4096,
};

static struct {
    const StgClosure *queue[SCOUTED_CLOSURES];
    size_t queued;
    struct find {
        const StgClosure *variable;
        struct holder *frame;
    } finds[MOST_FINDS];
    size_t find_count;
} scout;

static struct holder *thread_holder;

static void queue_for_scout(const StgClosure *pointer)
{
    const StgClosure *closure = UNTAG_CONST_CLOSURE(pointer);
    if (scout.queued < SCOUTED_CLOSURES && is_in_heap(closure) &&
        !(Bdescr((StgPtr)closure)->flags & BF_COMPACT))
        scout.queue[scout.queued++] = closure;
}

static void scout_from(const StgClosure *pointer, struct holder *frame)
{
    if (frame->scouted_era != run.era)
        frame->scouted = 0;
    frame->scouted_era = run.era;
    if (frame->scouted == SCOUTED_POINTERS)
        return;
    frame->scouted++;
    scout.queued = 0;
    queue_for_scout(pointer);
    for (size_t i = 0; i < scout.queued && scout.find_count < MOST_FINDS; i++) {
        const StgClosure *closure = scout.queue[i];
        uint32_t type = table_of(closure->header.info)->type;
        if (is_plain(closure->header.info) || type == PAP)
            visit_pointers(closure, queue_for_scout);
        else if (is_variable(type) && reserve_closure(closure))
            scout.finds[scout.find_count++] = (struct find){closure, frame};
    }
}

/* A finished thread is only data, kept by whoever has its ThreadId. */
static void for_each_thread(void (*act)(const StgClosure *thread))
{
    for (const generation *gen = g0; gen; gen = next_generation(gen)) {
        for (const StgClosure *thread = (StgClosure *)gen->threads; is_in_heap(thread);) {
            const StgTSO *state = body_of(thread);
            if (state->what_next != ThreadComplete && state->what_next != ThreadKilled)
                act(thread);
            thread = (StgClosure *)state->global_link;
        }
    }
}

static const StgClosure *top_chunk(const StgClosure *thread)
{
    return (StgClosure *)((const StgTSO *)body_of(thread))->stackobj;
}

static void reserve_thread(const StgClosure *thread)
{
    reserve_closure(thread);
    for (const StgClosure *chunk = top_chunk(thread); chunk; chunk = chunk_below(chunk))
        reserve_closure(chunk);
}

void reserve_threads(void)
{
    for_each_thread(reserve_thread);
}

static const StgClosure *bottom_chunk(const StgClosure *thread)
{
    const StgClosure *chunk = top_chunk(thread);
    for (const StgClosure *below; (below = chunk_below(chunk));)
        chunk = below;
    return chunk;
}

/* The middle of a deep stack is a recursion, which has little that its ends have not. */
static void scout_thread(const StgClosure *thread)
{
    const StgClosure *bottom = bottom_chunk(thread);
    visit_chunk(thread, bottom, scout_from);
    if (bottom != top_chunk(thread))
        visit_chunk(thread, top_chunk(thread), scout_from);
}

static void claim_for_thread(const StgClosure *pointer)
{
    claim(pointer, thread_holder);
}

static struct holder *claim_chunk(const StgClosure *thread, const StgClosure *chunk)
{
    struct holder *holder = visit_chunk(thread, chunk, claim);
    claim_alone(chunk, holder);
    return holder;
}

/* The oldest frames come first, since they will keep their data longest. */
static void claim_from_thread(const StgClosure *thread)
{
    const StgClosure *bottom = bottom_chunk(thread);
    thread_holder = claim_chunk(thread, bottom);
    for (const StgClosure *chunk = top_chunk(thread); chunk != bottom; chunk = chunk_below(chunk))
        claim_chunk(thread, chunk);
    claim_alone(thread, thread_holder);
    visit_thread_state(thread, claim_for_thread);
}

void claim_from_threads(void)
{
    begin_frames();
    scout.find_count = 0;
    for_each_thread(scout_thread);
    for (size_t i = 0; i < scout.find_count; i++)
        claim_reserved(scout.finds[i].variable, scout.finds[i].frame);
    for_each_thread(claim_from_thread);
    end_frames();
}
