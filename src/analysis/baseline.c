#include "analysis/baseline.h"

#include "analysis/analysis.h"
#include "base/error.h"
#include "base/open.h"
#include "base/text.h"
#include "read/readers.h"

#include <jansson.h>
#include <stdlib.h>
#include <unistd.h>

#define SAVE_ONE "A baseline is a profile, or the JSON summary of one."

static size_t feed_json(void *buffer, size_t size, void *context)
{
    ldv_input *input = context;
    ldv_input_has(input, 1);
    size = LDV_MIN(size, ldv_input_available(input));
    memcpy(buffer, input->at, size);
    input->at += size;
    return size;
}

static bool reports_loss(const json_t *warnings)
{
    for (size_t i = 0; i < json_array_size(warnings); i++) {
        const char *code = json_string_value(json_object_get(json_array_get(warnings, i), "code"));
        if (code && (!strcmp(code, "damaged") || !strcmp(code, "start-lost") ||
                     !strcmp(code, "sample-cut")))
            return true;
    }
    return false;
}

static bool add_saved_run(ldv_baseline *baseline, json_t *profile, ldv_error *error)
{
    const char *file = "";
    double peak, censuses = 1;
    int complete = true;
    json_t *violations = NULL, *warnings = NULL;
    if (json_unpack(profile, "{s?s s:{s:F} s?F s?b s?o s?o}", "file", &file, "peak", "bytes", &peak,
                    "censuses", &censuses, "complete", &complete, "violations", &violations,
                    "warnings", &warnings) != 0 ||
        !(peak >= 0 && peak < 0x1p63))
        return ldv_fail(error, LDV_ERROR_INPUT, SAVE_ONE, "a profile of the summary has no peak");
    ldv_baseline_run run = {ldv_arena_string(&baseline->text, file), (int64_t)peak, censuses > 0,
                            json_array_size(violations) == 0, complete && !reports_loss(warnings)};
    return LDV_PUSH(baseline->runs, run) || ldv_fail_memory(error);
}

static bool read_summary(ldv_baseline *baseline, ldv_input *input, ldv_error *error)
{
    json_error_t fault;
    json_t *root = json_load_callback(feed_json, input, 0, &fault);
    if (!root) {
        ldv_fail(error, LDV_ERROR_INPUT, SAVE_ONE, "the JSON is not valid: %s", fault.text);
        return ldv_at_line(error, (uint64_t)LDV_MAX(fault.line, 0));
    }
    const json_t *profiles = json_object_get(root, "profiles");
    double schema = json_number_value(json_object_get(root, "schema"));
    bool ok = schema == 1 && json_array_size(profiles) > 0;
    if (schema > 1)
        ldv_fail(error, LDV_ERROR_INPUT, "Use a newer ldvplot.",
                 "this release reads only schema 1 of the summary");
    else if (!ok)
        ldv_fail(error, LDV_ERROR_INPUT, SAVE_ONE, "this JSON is not a summary of any profile");
    for (size_t i = 0; ok && i < json_array_size(profiles); i++)
        ok = add_saved_run(baseline, json_array_get(profiles, i), error);
    json_decref(root);
    return ok;
}

static bool read_profile(ldv_baseline *baseline, ldv_input *input, const ldv_query *query,
                         ldv_error *error)
{
    ldv_profile *profile = ldv_read_any(input, "", error);
    ldv_analysis *analysis = profile ? ldv_analysis_new(profile, query, error) : NULL;
    bool ok = analysis != NULL;
    if (ok) {
        const ldv_figures *figures = &analysis->heap.figures;
        ldv_baseline_run run = {"", figures->peak, figures->censuses > 0,
                                ldv_profile_is_sound(profile, NULL),
                                profile->info.complete && !profile->damaged};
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

ldv_baseline *ldv_baseline_read_file(const char *path, const ldv_query *query, ldv_error *error)
{
    ldv_input *input =
        path ? ldv_input_open_file(path, error) : ldv_input_open_fd(STDIN_FILENO, error);
    if (!input)
        return NULL;
    ldv_baseline *baseline = calloc(1, sizeof *baseline);
    bool ok = !baseline            ? ldv_fail_memory(error)
              : starts_json(input) ? read_summary(baseline, input, error)
                                   : read_profile(baseline, input, query, error);
    ldv_input_free(input);
    if (ok)
        return baseline;
    ldv_baseline_free(baseline);
    return NULL;
}

void ldv_baseline_free(ldv_baseline *baseline)
{
    if (!baseline)
        return;
    free(baseline->runs.items);
    ldv_arena_free(&baseline->text);
    free(baseline);
}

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

const ldv_baseline_run *ldv_baseline_find(const ldv_baseline *baseline, const char *file,
                                          ldv_error *error)
{
    const ldv_baseline_run *best = baseline->runs.count == 1 ? baseline->runs.items : NULL;
    size_t most = 0;
    for (size_t i = 0; baseline->runs.count > 1 && i < baseline->runs.count; i++) {
        size_t shared = shared_components(baseline->runs.items[i].file, file);
        if (shared >= most)
            best = shared > most ? &baseline->runs.items[i] : NULL;
        most = LDV_MAX(most, shared);
    }
    if (!best)
        ldv_fail(error, LDV_ERROR_NO_DATA, SAVE_ONE, "%s profile of the baseline has this name",
                 most > 0 ? "more than one" : "no");
    else if (!best->measured)
        ldv_fail(error, LDV_ERROR_NO_DATA, SAVE_ONE, "the baseline has no census");
    return best && best->measured ? best : NULL;
}
