#include "analysis/baseline.h"

#include "base/error.h"
#include "base/open.h"
#include "core/job_text.h"
#include "read/readers.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool read_profile(ldv_baseline *baseline, ldv_input *input, const ldv_query *query,
                         const ldv_extras *extras, ldv_error *error)
{
    ldv_extras own = extras ? *extras : (ldv_extras){0};
    if (!own.messages && query)
        own.messages = query->markers;
    ldv_profile *profile = ldv_read_any(input, "", &own, error);
    ldv_analysis *analysis = profile ? ldv_analysis_new(profile, query, error) : NULL;
    bool ok = analysis != NULL;
    if (ok) {
        const ldv_figures *figures = &analysis->heap.figures;
        int64_t size = ldv_source_size(analysis->source, &analysis->shown);
        ldv_baseline_run run = {
            .file = baseline->file,
            .program = ldv_job_program(profile->info.job, &baseline->text),
            .terms = ldv_terms_of(analysis, &baseline->text),
            .peak = figures->censuses > 0 ? figures->peak : -1,
            .heap_size = analysis->source == &ldv_source_memory ? size : -1,
            .is_grouped = analysis->selected != NULL,
            .peaks = ldv_peaks_of(analysis, &baseline->text),
            .sound = ldv_profile_is_sound(profile, NULL),
            .whole = profile->info.complete && !profile->damaged &&
                     !ldv_profile_has_warning(profile, "many-missing"),
        };
        ok = LDV_PUSH(baseline->runs, run) || ldv_fail_memory(error);
    }
    ldv_analysis_free(analysis);
    ldv_profile_free(profile);
    return ok;
}

static bool starts_json(ldv_input *input)
{
    ldv_input_has(input, 256);
    return input->at[strspn(input->at, " \t\r\n")] == '{';
}

static ldv_baseline *read_baseline(const char *path, bool only_summary, const ldv_query *query,
                                   const ldv_extras *extras, ldv_error *error)
{
    ldv_input *input =
        path ? ldv_input_open_file(path, error) : ldv_input_open_fd(STDIN_FILENO, error);
    if (!input)
        return NULL;
    ldv_baseline *baseline = calloc(1, sizeof *baseline);
    if (baseline)
        baseline->file = ldv_arena_string(&baseline->text, path ? path : "-");
    bool ok = !baseline            ? ldv_fail_memory(error)
              : starts_json(input) ? ldv_baseline_parse_summary(baseline, input, error)
              : only_summary
                  ? ldv_fail(error, LDV_ERROR_ARGUMENT, NULL, "this is not a JSON summary")
                  : read_profile(baseline, input, query, extras, error);
    ldv_input_free(input);
    if (baseline && ok && (!baseline->text.failed || ldv_fail_memory(error)))
        return baseline;
    ldv_baseline_free(baseline);
    return NULL;
}

ldv_baseline *ldv_baseline_read_file(const char *path, const ldv_query *query, ldv_error *error)
{
    return read_baseline(path, false, query, NULL, error);
}

ldv_baseline *ldv_baseline_read_file_with(const char *path, const ldv_query *query,
                                          const ldv_extras *extras, ldv_error *error)
{
    return read_baseline(path, false, query, extras, error);
}

ldv_baseline *ldv_baseline_read_summary(const char *path, ldv_error *error)
{
    return read_baseline(path, true, NULL, NULL, error);
}

void ldv_baseline_free(ldv_baseline *baseline)
{
    if (!baseline)
        return;
    free(baseline->runs.items);
    ldv_arena_free(&baseline->text);
    free(baseline);
}
