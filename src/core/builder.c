#include "core/builder.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "core/invariants.h"

#include <stdlib.h>
#include <string.h>

bool ldv_builder_start(ldv_builder *builder, ldv_error *error)
{
    ldv_profile *profile = calloc(1, sizeof *profile);
    *builder = (ldv_builder){.profile = profile};
    if (!profile || !ldv_guesser_start(&builder->guesser, &profile->labels))
        return ldv_fail_memory(error);
    profile->info = (ldv_profile_info){.file = "", .job = "", .date = "", .runtime = ""};
    profile->value_unit.kind = LDV_UNIT_BYTES;
    profile->time_unit.kind = LDV_UNIT_SECONDS;
    builder->writer.series = &profile->heap;
    return true;
}

void ldv_builder_set_job(ldv_builder *builder, const char *job, size_t length)
{
    ldv_profile *profile = builder->profile;
    profile->info.job = ldv_arena_copy(&profile->text, job, length);
    profile->flags = ldv_job_read_flags(profile->info.job, profile->job_form);
}

static bool add_band(ldv_builder *builder, uint32_t band, ldv_error *error)
{
    ldv_profile *profile = builder->profile;
    if (band >= LDV_MAX_LABELS)
        return ldv_fail(error, LDV_ERROR_LIMIT, "Use a coarser breakdown, or a smaller +RTS -L.",
                        "over the limit of 5 million distinct labels");
    ldv_label label = ldv_label_of_text(profile->labels.list.items[band].text);
    if (!LDV_PUSH(profile->heap.bands, label) || !ldv_writer_sync(&builder->writer) ||
        !ldv_guesser_add_band(&builder->guesser))
        return ldv_fail_memory(error);
    return true;
}

uint32_t ldv_builder_band(ldv_builder *builder, const char *label, size_t length, ldv_error *error)
{
    ldv_profile *profile = builder->profile;
    uint32_t band = ldv_names_intern(&profile->labels, label, length);
    if (band == LDV_NO_NAME)
        ldv_fail_memory(error);
    else if (band == profile->heap.bands.count && !add_band(builder, band, error))
        band = LDV_NO_NAME;
    return band;
}

uint32_t ldv_builder_guess_band(ldv_builder *builder, const char *label, size_t length,
                                ldv_error *error)
{
    uint32_t band = ldv_guesser_find(&builder->guesser, label, length);
    return band != LDV_NO_NAME ? band : ldv_builder_band(builder, label, length, error);
}

void ldv_builder_count_eras(ldv_builder *builder)
{
    ldv_profile *profile = builder->profile;
    for (size_t row = 0; row < profile->heap.times.count; row++)
        profile->heap.times.items[row] = (double)(row + 1);
    profile->info.clock = LDV_CLOCK_ERA;
    profile->time_unit = (ldv_unit){.kind = LDV_UNIT_PLAIN};
}

bool ldv_builder_fail_overflow(ldv_error *error)
{
    return ldv_fail(error, LDV_ERROR_INPUT, "No heap is that large: the file is damaged.",
                    "the census's total does not fit in 64 bits");
}

bool ldv_builder_end_census(ldv_builder *builder, double time, ldv_error *error)
{
    ldv_profile *profile = builder->profile;
    size_t count = profile->heap.times.count;
    if (count >= LDV_MAX_CENSUSES)
        return ldv_fail(error, LDV_ERROR_LIMIT, "Profile with a longer interval (+RTS -i).",
                        "over the limit of 50 million censuses");
    double so_far = count > 0 ? profile->heap.times.items[count - 1] : 0;
    builder->setback = time < so_far ? builder->setback + 1 : 0;
    builder->longest_setback = LDV_MAX(builder->longest_setback, builder->setback);
    if (time < so_far) {
        time = so_far;
        ldv_profile_warn(profile, "time-backwards",
                         "time steps back, first at census %zu, so such a census takes the "
                         "greatest time so far; the cause is clock jitter in an old GHC, the "
                         "non-moving collector, or "
                         "forkProcess, which mixes two processes in one file",
                         count + 1);
    }
    builder->has_value |= !ldv_builder_census_is_empty(builder);
    builder->finished_bands = profile->heap.bands.count;
    builder->magnitude = 0;
    ldv_guesser_end_census(&builder->guesser, builder->writer.touched.count);
    return ldv_writer_end_row(&builder->writer, time) || ldv_fail_memory(error);
}

void ldv_builder_discard_census(ldv_builder *builder)
{
    builder->magnitude = 0;
    ldv_guesser_end_census(&builder->guesser, builder->writer.touched.count);
    ldv_writer_discard_row(&builder->writer);
}

bool ldv_builder_add_marker(ldv_builder *builder, double time, const char *text, size_t length,
                            ldv_error *error)
{
    ldv_profile *profile = builder->profile;
    ldv_marker marker = {time, length > 0 ? ldv_arena_copy(&profile->text, text, length) : ""};
    ldv_numbered_marker numbered = {marker, builder->markers.count};
    return LDV_PUSH(builder->markers, numbered) || ldv_fail_memory(error);
}

/* A band beside the states, such as PINNED, leaves a biography one, if it is clearly that. */
static bool is_biography(const ldv_series *heap, bool stated)
{
    size_t states = 0;
    for (size_t band = 0; band < heap->bands.count; band++)
        states += ldv_state_named(heap->bands.items[band].name) != LDV_STATE_COUNT;
    return states == heap->bands.count || states == LDV_STATE_COUNT || (stated && states > 0);
}

static bool is_stack(const char *label)
{
    return ldv_label_of_text(label).bare != label || strcmp(label, "MAIN") == 0;
}

static bool is_address(const char *label)
{
    return ldv_text_starts_with(label, "0x");
}

static bool is_number(const char *label)
{
    return *label && label[strspn(label, "0123456789")] == '\0';
}

/* A constructor with its package, or one of the runtime's own closure types. */
static bool is_closure_type(const char *label)
{
    return strchr(label, ':') || label[strspn(label, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_012")] == '\0';
}

static bool all_labels(const ldv_series *heap, bool (*test)(const char *))
{
    for (size_t band = 0; band < heap->bands.count; band++)
        if (!test(heap->bands.items[band].name))
            return false;
    return heap->bands.count > 0;
}

static ldv_kind settle_kind(const ldv_profile *profile)
{
    const ldv_series *heap = &profile->heap;
    ldv_kind stated = profile->flags.kind;
    if (stated != LDV_KIND_UNKNOWN && stated != LDV_KIND_BIOGRAPHY)
        return stated;
    if (heap->bands.count == 0)
        return profile->flags.asks_for_profile ? stated : LDV_KIND_NONE;
    return is_biography(heap, stated == LDV_KIND_BIOGRAPHY) ? LDV_KIND_BIOGRAPHY
           : all_labels(heap, is_stack)                     ? LDV_KIND_COST_CENTRE
           : all_labels(heap, is_address)                   ? LDV_KIND_INFO_TABLE
           : all_labels(heap, is_number)                    ? LDV_KIND_ERA
           : all_labels(heap, is_closure_type)              ? LDV_KIND_CLOSURE_TYPE
                                                            : LDV_KIND_UNKNOWN;
}

static int compare_markers(const void *left, const void *right)
{
    const ldv_numbered_marker *a = left, *b = right;
    if (a->marker.time != b->marker.time)
        return a->marker.time < b->marker.time ? -1 : 1;
    return a->number < b->number ? -1 : a->number > b->number;
}

static void sort_markers(ldv_builder *builder)
{
    ldv_profile *profile = builder->profile;
    size_t count = builder->markers.count;
    ldv_marker *sorted = ldv_arena_array(&profile->text, count, sizeof *sorted);
    if (!sorted || count == 0)
        return;
    qsort(builder->markers.items, count, sizeof *builder->markers.items, compare_markers);
    for (size_t i = 0; i < count; i++)
        sorted[i] = builder->markers.items[i].marker;
    profile->info.markers = sorted;
    profile->info.marker_count = count;
}

ldv_profile *ldv_builder_finish(ldv_builder *builder, ldv_error *error)
{
    ldv_profile *profile = builder->profile;
    profile->heap.bands.count = builder->finished_bands;
    if (!builder->has_value)
        ldv_series_free(&profile->heap);
    ldv_profile_info *info = &profile->info;
    info->kind = settle_kind(profile);
    sort_markers(builder);
    if ((builder->has_value && !ldv_enforce_invariants(profile, builder->has_negative)) ||
        profile->text.failed) {
        ldv_fail_memory(error);
        return NULL;
    }
    info->violations = profile->violations.items;
    info->violation_count = profile->violations.count;
    info->warnings = profile->warnings.items;
    info->warning_count = profile->warnings.count;
    ldv_names_forget(&profile->labels);
    builder->profile = NULL;
    return profile;
}

void ldv_builder_free(ldv_builder *builder)
{
    ldv_profile_free(builder->profile);
    ldv_writer_free(&builder->writer);
    ldv_guesser_free(&builder->guesser);
    free(builder->markers.items);
    *builder = (ldv_builder){0};
}
