/* Reads a saved JSON summary as a baseline. */
#include "analysis/baseline.h"

#include "base/error.h"
#include "core/job_text.h"

#include <errno.h>
#include <jansson.h>
#include <string.h>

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
                     !strcmp(code, "sample-cut") || !strcmp(code, "many-missing")))
            return true;
    }
    return false;
}

/* NULL if there is no such string. */
static const char *copy_member(ldv_baseline *baseline, const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? ldv_arena_string(&baseline->text, text) : NULL;
}

/* A summary from release 0.1.0 has no `query`, and its terms are known only as far as its job
 * tells. */
static ldv_terms saved_terms(ldv_baseline *baseline, const json_t *profile, const char *job)
{
    const json_t *query = json_object_get(profile, "query");
    ldv_terms terms = {
        .filter = copy_member(baseline, profile, "filter"),
        .unit = copy_member(baseline, profile, "unit"),
        .clock = copy_member(baseline, profile, "clock"),
        .basis = copy_member(baseline, json_object_get(profile, "waste"), "basis"),
    };
    for (ldv_term term = 0; query && term < LDV_TERM_COUNT; term++) {
        const char *value = copy_member(baseline, query, ldv_term_names[term]);
        terms.query[term] = value ? value : "";
    }
    if (!terms.filter)
        terms.filter = query  ? ""
                       : *job ? ldv_job_filter(job, LDV_JOB_REGROUPED, &baseline->text)
                              : NULL;
    if (!terms.basis && json_object_get(profile, "waste"))
        terms.basis = ldv_basis_name(LDV_BASIS_RUNTIME);
    return terms;
}

static bool is_size(double value)
{
    return value >= 0 && value < 0x1p63;
}

static double number_in(const json_t *object, const char *key)
{
    double value = json_number_value(json_object_get(object, key));
    return is_size(value) ? value : 0;
}

static ldv_figures saved_bands(ldv_baseline *baseline, const json_t *list)
{
    ldv_band *bands = ldv_arena_array(&baseline->text, json_array_size(list), sizeof *bands);
    size_t count = 0;
    for (; bands && count < json_array_size(list); count++) {
        const json_t *band = json_array_get(list, count);
        const char *name = copy_member(baseline, band, "name"),
                   *location = copy_member(baseline, band, "location");
        bands[count] =
            (ldv_band){name ? name : "", location ? location : "", (int64_t)number_in(band, "peak"),
                       .area = json_number_value(json_object_get(band, "area")),
                       .share = number_in(band, "share")};
    }
    return (ldv_figures){.bands = bands, .band_count = count};
}

static void add_figures(ldv_baseline *baseline, ldv_baseline_run *run, const json_t *profile)
{
    const json_t *waste = json_object_get(profile, "waste"),
                 *owners = json_object_get(profile, "owners");
    run->figures = saved_bands(baseline, json_object_get(profile, "bands"));
    run->figures.peak = run->peak;
    run->figures.area = json_number_value(json_object_get(profile, "area"));
    bool is_observed =
        run->terms.basis && strcmp(run->terms.basis, ldv_basis_name(LDV_BASIS_OBSERVED)) == 0;
    run->waste = (ldv_waste){json_number_value(json_object_get(waste, "area")),
                             number_in(waste, "share"),
                             (int64_t)number_in(waste, "peak"),
                             json_is_true(json_object_get(waste, "trusted")),
                             is_observed ? LDV_BASIS_OBSERVED : LDV_BASIS_RUNTIME,
                             number_in(waste, "margin"),
                             number_in(waste, "unobserved")};
    bool of_owners = owners && !run->is_grouped;
    ldv_figures named = of_owners ? saved_bands(baseline, owners) : run->figures;
    run->peaks = ldv_peaks_of_bands(&named, of_owners ? LDV_OF_OWNERS : run->kind, &baseline->text);
}

static bool add_saved_run(ldv_baseline *baseline, json_t *profile, ldv_error *error)
{
    const char *file = "", *job = "", *kind = "biography";
    double peak, censuses = 1, heap_size = 0;
    int complete = true;
    json_t *violations = NULL, *warnings = NULL, *culprits = NULL;
    errno = 0;
    if (json_unpack(profile, "{s?s s?s s?s s:{s:F} s?{s?F} s?F s?b s?o s?o s?o}", "file", &file,
                    "job", &job, "kind", &kind, "peak", "bytes", &peak, "memory", "heap_size",
                    &heap_size, "censuses", &censuses, "complete", &complete, "violations",
                    &violations, "warnings", &warnings, "culprits", &culprits) != 0 ||
        !is_size(peak) || !is_size(heap_size))
        return errno == ENOMEM ? ldv_fail_memory(error)
                               : ldv_fail(error, LDV_ERROR_INPUT, SAVE_ONE,
                                          "a profile of the summary has no peak");
    ldv_baseline_run run = {
        .file = ldv_arena_string(&baseline->text, file),
        .program = ldv_job_program(job, &baseline->text),
        .terms = saved_terms(baseline, profile, job),
        .peak = censuses > 0 ? (int64_t)peak : -1,
        .heap_size = heap_size > 0 ? (int64_t)heap_size : -1,
        .is_grouped = culprits && strcmp(kind, "biography") != 0,
        .sound = json_array_size(violations) == 0,
        .whole = complete && !reports_loss(warnings),
        .job = ldv_job_without_arguments(ldv_arena_string(&baseline->text, job), LDV_JOB_AS_TYPED,
                                         &baseline->text),
        .kind = ldv_arena_string(&baseline->text, kind),
    };
    add_figures(baseline, &run, profile);
    return LDV_PUSH(baseline->runs, run) || ldv_fail_memory(error);
}

bool ldv_baseline_parse_summary(ldv_baseline *baseline, ldv_input *input, ldv_error *error)
{
    json_error_t fault;
    errno = 0;
    json_t *root = json_load_callback(feed_json, input, 0, &fault);
    baseline->is_summary = true;
    /* Jansson can take a failed allocation for bad syntax, or drop a character and go on. */
    if (errno == ENOMEM || input->error.status != LDV_OK) {
        json_decref(root);
        return input->error.status != LDV_OK ? ldv_fail_as(error, &input->error)
                                             : ldv_fail_memory(error);
    }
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
