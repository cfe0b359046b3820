#include "read/readers.h"

#include "base/error.h"
#include "base/open.h"
#include "read/addresses.h"
#include "read/retainer_sets.h"

enum {
    SNIFF = 65536 /* how far to look for a sample in text that starts with no keyword */
};

static bool mentions(const ldv_input *input, const char *text)
{
    size_t length = strlen(text), size = LDV_MIN(ldv_input_available(input), (size_t)SNIFF);
    for (size_t at = 0; at + length <= size; at++)
        if (input->at[at] == text[0] && memcmp(input->at + at, text, length) == 0)
            return true;
    return false;
}

static bool fail_unknown(const ldv_input *input, ldv_error *error)
{
    if (mentions(input, "Time and Allocation Profiling Report") ||
        mentions(input, "\"total_ticks\""))
        return ldv_fail(error, LDV_ERROR_INPUT,
                        "For a heap profile, run with +RTS -hc or +RTS -hb, and give the .hp file.",
                        "this is a .prof time profile, not a heap profile");
    if (mentions(input, "\"schema\""))
        return ldv_fail(
            error, LDV_ERROR_INPUT,
            "One can only be a baseline, and only as plain JSON, with nothing before its {.",
            "this looks like a JSON summary, not a profile");
    if (mentions(input, "git-lfs.github.com/spec"))
        return ldv_fail(error, LDV_ERROR_INPUT, "Fetch the file with `git lfs pull`.",
                        "this is a Git LFS pointer, not the profile itself");
    return ldv_fail(
        error, LDV_ERROR_INPUT,
        "Give a .hp file (+RTS -hb, -hc, -hT...), an eventlog (+RTS -l) or a .ldv trace.",
        "not a heap profile, eventlog or trace");
}

static ldv_profile *read_text(ldv_input *input, ldv_error *error)
{
    bool emptied = *input->at == '\0';
    ldv_lines lines = ldv_lines_start(input, ldv_input_skip_blanks(input));
    bool found = ldv_lines_next(&lines);
    while (found && *ldv_span_trim(lines.line).at == '#')
        found = ldv_lines_next(&lines);
    if (!found) {
        if (lines.error.status != LDV_OK)
            ldv_fail_as(error, &lines.error);
        else
            ldv_fail(error, LDV_ERROR_NO_DATA, NULL, "the file is empty, apart from blanks");
        return NULL;
    }
    ldv_span rest = lines.line, word = ldv_span_word(&rest);
    bool trace = ldv_span_is(word, "LDV_TRACE"), hp = ldv_span_is(word, "JOB");
    ldv_lines_unread(&lines);
    if (trace)
        return ldv_read_trace(&lines, error);
    ldv_input_has(input, SNIFF);
    if (hp || mentions(input, "BEGIN_SAMPLE"))
        return ldv_read_hp(&lines, emptied, error);
    fail_unknown(input, error);
    return NULL;
}

static bool read_extras(ldv_profile *profile, const ldv_extras *extras, ldv_error *error)
{
    return (!extras->executable || ldv_name_addresses(profile, extras->executable, error) ||
            ldv_in_field(error, "binary")) &&
           (!extras->prof || profile->info.kind != LDV_KIND_RETAINER ||
            ldv_name_retainer_sets(profile, extras->prof, error));
}

ldv_profile *ldv_read_any(ldv_input *input, const char *name, const ldv_extras *extras,
                          ldv_error *error)
{
    ldv_profile *profile = NULL;
    if (ldv_input_starts_with(input, "hdrb", 4))
        profile = ldv_read_eventlog(input, extras->messages, error);
    else if (ldv_input_has(input, 1))
        profile = read_text(input, error);
    else if (input->cut)
        ldv_fail(error, LDV_ERROR_INPUT, "Copy it again.", "the compressed file is cut short");
    else
        ldv_fail(
            error, LDV_ERROR_NO_DATA,
            "GHC leaves an empty .hp when it refuses its flags, as it does -hb with -N2 or more, "
            "or with -hr: see what the program printed. Or the file was not copied whole.",
            "the file is empty");
    if (profile)
        profile->info.file = ldv_arena_string(&profile->text, name);
    /* A fault of the stream explains any fault in what it gave. */
    if (input->error.status != LDV_OK)
        ldv_fail_as(error, &input->error);
    else if (profile && profile->text.failed)
        ldv_fail_memory(error);
    else if (!profile || read_extras(profile, extras, error))
        return profile;
    ldv_profile_free(profile);
    return NULL;
}

static ldv_profile *read_and_close(ldv_input *input, const char *name, const ldv_extras *extras,
                                   ldv_error *error)
{
    ldv_profile *profile =
        input ? ldv_read_any(input, name, extras ? extras : &(ldv_extras){0}, error) : NULL;
    ldv_input_free(input);
    return profile;
}

ldv_profile *ldv_profile_read_file_with(const char *path, const ldv_extras *extras,
                                        ldv_error *error)
{
    return read_and_close(ldv_input_open_file(path, error), path, extras, error);
}

ldv_profile *ldv_profile_read_fd_with(int fd, const char *name, const ldv_extras *extras,
                                      ldv_error *error)
{
    return read_and_close(ldv_input_open_fd(fd, error), name, extras, error);
}

ldv_profile *ldv_profile_read_file(const char *path, ldv_error *error)
{
    return ldv_profile_read_file_with(path, NULL, error);
}

ldv_profile *ldv_profile_read_fd(int fd, const char *name, ldv_error *error)
{
    return ldv_profile_read_fd_with(fd, name, NULL, error);
}

ldv_profile *ldv_profile_read_memory(const void *data, size_t size, const char *name,
                                     ldv_error *error)
{
    return read_and_close(ldv_input_open_memory(data, size, error), name, NULL, error);
}
