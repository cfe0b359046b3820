#include "report/summary.h"

#include "present/waste_words.h"

#include <string.h>

/* Under this peak, the runtime's own buffers outweigh whatever the program keeps. */
#define SMALL_HEAP ((int64_t)256 << 10)

/* Text from a profile goes into a command only if a shell could not take it for more than a word.
 */
static const char *shell_word(ldv_arena *arena, const char *text, size_t length,
                              const char *otherwise)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-/";
    bool safe = length > 0 && length < 80 && text[0] != '-' && strspn(text, plain) >= length;
    return safe ? ldv_arena_copy(arena, text, length) : otherwise;
}

static const char *rerun(ldv_document *document, const ldv_analysis *analysis, const char *flags)
{
    const char *job = analysis->profile->info.job;
    return ldv_arena_printf(&document->arena, "./%s +RTS %s",
                            shell_word(&document->arena, job, strcspn(job, " "), "PROGRAM"), flags);
}

static void advise_probe(ldv_document *document)
{
    ldv_document_prose(document, "Next, see what the program really reads, and who allocated the "
                                 "rest. The probe tells in one run:");
    ldv_document_commands(document, "ghc -O -rtsopts Main.hs $(ldvplot probe .)\n"
                                    "./Main +RTS -hT\n"
                                    "ldvplot summary Main.ldv");
}

static void advise_on_trace(ldv_document *document, const ldv_analysis *analysis)
{
    ldv_arena *arena = &document->arena;
    const char *file = analysis->profile->info.file;
    bool wasteful = ldv_waste_matters(analysis);
    ldv_document_prose(document, wasteful ? "Next, see when each owner's waste builds up:"
                                          : "Next, see how each owner's part of the heap changes:");
    ldv_document_commands(document,
                          ldv_arena_printf(arena, "ldvplot --by owner%s -o who.svg %s",
                                           wasteful ? " --only void,drag" : "",
                                           shell_word(arena, file, strlen(file), "TRACE")));
}

static const char *meaning_of(ldv_state state, ldv_basis basis)
{
    static const char *const meanings[LDV_STATE_COUNT] = {
        [LDV_VOID] =
            "VOID is the largest state: this data stays alive, and is not seen to be read at all.",
        [LDV_DRAG] =
            "DRAG is the largest state: this data stays alive after its last read. That usually "
            "means a reference that outlives its need, such as a CAF, a cache or a closure's "
            "environment.",
        [LDV_LAG] = "LAG is the largest state: data is allocated long before its first use. That "
                    "usually means thunks piling up, as in a lazy fold or a lazy map, or an input "
                    "that is read whole before it is processed.",
        [LDV_USE] = "USE is the largest state: this data is needed again. To shrink it, "
                    "look for a more compact representation.",
        [LDV_INHERENT_USE] = "INHERENT_USE is the largest state: arrays, ByteString and Text "
                             "payloads, mutable variables and stacks, whose use cannot be seen.",
    };
    if (basis == LDV_BASIS_RUNTIME && ldv_state_is_in(state, LDV_VOID_AND_DRAG))
        return "The largest state is drag or void, but that is no proof that the data is unneeded. "
               "GHC records a use only "
               "when it enters a closure, so a map or a list that is read all the time is counted "
               "here too.";
    return meanings[state];
}

static void advise_on_biography(ldv_document *document, const ldv_analysis *analysis)
{
    const ldv_band *bands = analysis->census.figures.bands;
    ldv_state top = 0;
    for (ldv_state state = 1; state < LDV_STATE_COUNT; state++)
        if (bands[state].share > bands[top].share)
            top = state;
    ldv_document_prose(document, meaning_of(top, analysis->waste.basis));
    if (analysis->census.figures.peak < SMALL_HEAP) {
        ldv_document_prose(document, "The heap is small. Next, keep it so, with a budget in CI:");
        ldv_document_commands(document, "ldvplot check --max-peak 1MiB PROFILE");
    } else if (ldv_is_observed(analysis)) {
        advise_on_trace(document, analysis);
    } else if (ldv_state_is_in(top, LDV_VOID_AND_DRAG)) {
        advise_probe(document);
    } else {
        ldv_document_prose(document, "Next, find out who allocated it:");
        ldv_document_commands(document,
                              rerun(document, analysis, top == LDV_LAG ? "-hc -hblag" : "-hc"));
    }
}

void ldv_summary_advice(ldv_document *document, const ldv_analysis *analysis)
{
    const ldv_profile *profile = analysis->profile;
    if (profile->violations.count > 0)
        return; /* the violation's own message says what to do */
    if (ldv_is_biography(analysis)) {
        advise_on_biography(document, analysis);
    } else if (profile->heap.times.count == 0) {
        ldv_document_prose(document, "There is no heap profile here. Next, record one:");
        ldv_document_commands(document, rerun(document, analysis, "-hT -l"));
    } else if (profile->flags.by_biography) {
        ldv_document_prose(document, "Next, see what still refers to this data:");
        ldv_document_commands(document, rerun(document, analysis, "-hr"));
    } else {
        advise_probe(document);
    }
}
