/* Which run of a baseline an input is compared with. */
#include "analysis/baseline.h"

#include "base/error.h"
#include "core/job_text.h"

#include <string.h>

#define SAVE_ALL                                                                                   \
    "Save the baseline again, as the JSON summary of all the profiles that are checked."

/* How many whole path components two paths have in common at their ends. */
static size_t shared_components(const char *a, const char *b)
{
    const char *x = a + strlen(a), *y = b + strlen(b);
    size_t shared = 0;
    while (x > a && y > b && x[-1] == y[-1]) {
        x--, y--;
        shared += (x == a || x[-1] == '/') && (y == b || y[-1] == '/');
    }
    return shared + (x == a && y == b);
}

/* The entry whose path ends most like the input's, unless it is more likely another input's. */
static const ldv_baseline_run *find_by_name(const ldv_gate *gate, const char *file,
                                            ldv_error *error)
{
    const ldv_baseline *baseline = gate->baseline;
    const ldv_baseline_run *best = NULL;
    size_t most = 0;
    for (size_t i = 0; i < baseline->runs.count; i++) {
        size_t shared = shared_components(baseline->runs.items[i].file, file);
        if (shared >= most)
            best = shared > most ? &baseline->runs.items[i] : NULL;
        most = LDV_MAX(most, shared);
    }
    if (!best) {
        ldv_fail(error, LDV_ERROR_NO_DATA, SAVE_ALL, "%s profile of the baseline has this name",
                 most > 0 ? "more than one" : "no");
        return NULL;
    }
    for (size_t i = 0; i < gate->input_count; i++) {
        const char *other = gate->inputs[i];
        if (strcmp(other, file) == 0 || shared_components(best->file, other) < most)
            continue;
        ldv_fail(error, LDV_ERROR_NO_DATA, SAVE_ALL,
                 "no profile of the baseline is surely this one: its %s fits %s at least as well",
                 best->file, other);
        return NULL;
    }
    return best;
}

static bool check_program(const ldv_baseline_run *run, const ldv_analysis *analysis,
                          ldv_error *error)
{
    ldv_arena arena = {0};
    const char *program = ldv_job_program(analysis->profile->info.job, &arena);
    bool ok =
        (!arena.failed || ldv_fail_memory(error)) &&
        (!*program || !*run->program || strcmp(program, run->program) == 0 ||
         ldv_fail(error, LDV_ERROR_NO_DATA, SAVE_ALL,
                  "the baseline is a run of %s, and this is one of %s", run->program, program));
    ldv_arena_free(&arena);
    return ok;
}

const ldv_baseline_run *ldv_baseline_find(const ldv_gate *gate, const ldv_analysis *analysis,
                                          ldv_error *error)
{
    const ldv_baseline *baseline = gate->baseline;
    /* One run and one input are plainly meant for each other, whatever their names. */
    bool paired = baseline->runs.count == 1 && gate->input_count <= 1;
    const ldv_baseline_run *run = paired || !baseline->is_summary
                                      ? baseline->runs.items
                                      : find_by_name(gate, analysis->profile->info.file, error);
    if (!run || (!paired && !baseline->is_summary && !check_program(run, analysis, error)) ||
        !ldv_terms_check(&run->terms, analysis, error))
        return NULL;
    if (run->is_grouped == (analysis->selected != NULL))
        return run;
    ldv_fail(error, LDV_ERROR_NO_DATA, SAVE_ALL,
             "the baseline was saved with other options: only one of the two is grouped by owner");
    ldv_in_field(error, "by");
    return NULL;
}
