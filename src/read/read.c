#include "read/readers.h"

#include "base/error.h"

enum {
    SNIFF = 65536 /* how far to look for a sample in text that starts with no keyword */
};

bool ldv_fail_no_census(const ldv_profile *profile, bool empty, ldv_error *error)
{
    bool delayed = profile->flags.kind == LDV_KIND_BIOGRAPHY || profile->flags.by_biography;
    if (!profile->info.complete && delayed)
        return ldv_fail(error, LDV_ERROR_NO_DATA,
                        "Let it finish, or stop it with one Ctrl-C. GHC 9.0.2 often crashes at "
                        "census 32: raise +RTS -i, or link the file from `ldvplot probe`.",
                        "no census: a -hb run writes them only at exit, and this one was killed, "
                        "crashed or is still running");
    if (!profile->info.complete)
        return ldv_fail(error, LDV_ERROR_NO_DATA,
                        "Let it finish, or stop it with one Ctrl-C. A killed run loses all of a "
                        "-hb profile, and what its eventlog had buffered: try the .hp.",
                        "no census: the run was killed, crashed or is still running, or the file "
                        "was cut short");
    if (empty)
        return ldv_fail(error, LDV_ERROR_NO_DATA, "Check the run's -h filter.",
                        "every census is empty: a filter matched nothing");
    return ldv_fail(error, LDV_ERROR_NO_DATA,
                    "Run for longer, or sample more often, as with +RTS -i0.001.",
                    "no census: the run was shorter than the sampling interval");
}

static bool mentions(const ldv_source *source, const char *text)
{
    size_t length = strlen(text), size = LDV_MIN(ldv_source_available(source), (size_t)SNIFF);
    for (size_t at = 0; at + length <= size; at++)
        if (source->at[at] == text[0] && memcmp(source->at + at, text, length) == 0)
            return true;
    return false;
}

static bool fail_unknown(const ldv_source *source, ldv_error *error)
{
    if (mentions(source, "Time and Allocation Profiling Report") ||
        mentions(source, "\"total_ticks\""))
        return ldv_fail(error, LDV_ERROR_INPUT,
                        "For a heap profile, run with +RTS -hc or +RTS -hb, and give the .hp file.",
                        "this is a .prof time profile, not a heap profile");
    if (mentions(source, "\"schema\""))
        return ldv_fail(
            error, LDV_ERROR_INPUT,
            "Only --baseline reads one, and only as plain JSON, with nothing before its {.",
            "this looks like a JSON summary, not a profile");
    if (mentions(source, "git-lfs.github.com/spec"))
        return ldv_fail(error, LDV_ERROR_INPUT, "Fetch the file with `git lfs pull`.",
                        "this is a Git LFS pointer, not the profile itself");
    return ldv_fail(
        error, LDV_ERROR_INPUT,
        "Give a .hp file (+RTS -hb, -hc, -hT...), an eventlog (+RTS -l) or a .ldv trace.",
        "not a heap profile, eventlog or trace");
}

static ldv_profile *read_text(ldv_source *source, ldv_error *error)
{
    bool emptied = *source->at == '\0';
    ldv_lines lines = ldv_lines_start(source, ldv_source_skip_blanks(source));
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
    ldv_source_has(source, SNIFF);
    if (hp || mentions(source, "BEGIN_SAMPLE"))
        return ldv_read_hp(&lines, emptied, error);
    fail_unknown(source, error);
    return NULL;
}

ldv_profile *ldv_read_any(ldv_source *source, const char *name, ldv_error *error)
{
    ldv_profile *profile = NULL;
    if (ldv_source_starts_with(source, "hdrb", 4))
        profile = ldv_read_eventlog(source, error);
    else if (ldv_source_has(source, 1))
        profile = read_text(source, error);
    else if (source->cut)
        ldv_fail(error, LDV_ERROR_INPUT, "Copy it again.", "the compressed file is cut short");
    else
        ldv_fail(error, LDV_ERROR_NO_DATA,
                 "The program may not have started, or the file was not copied whole.",
                 "the file is empty");
    if (profile)
        profile->info.file = ldv_arena_string(&profile->text, name);
    /* A fault of the stream explains any fault in what it gave. */
    if (source->error.status != LDV_OK)
        ldv_fail_as(error, &source->error);
    else if (profile && profile->text.failed)
        ldv_fail_memory(error);
    else
        return profile;
    ldv_profile_free(profile);
    return NULL;
}

static ldv_profile *read_and_close(ldv_source *source, const char *name, ldv_error *error)
{
    ldv_profile *profile = source ? ldv_read_any(source, name, error) : NULL;
    ldv_source_free(source);
    return profile;
}

ldv_profile *ldv_profile_read_file(const char *path, ldv_error *error)
{
    return read_and_close(ldv_source_open_file(path, error), path, error);
}

ldv_profile *ldv_profile_read_fd(int fd, const char *name, ldv_error *error)
{
    return read_and_close(ldv_source_open_fd(fd, error), name, error);
}

ldv_profile *ldv_profile_read_memory(const void *data, size_t size, const char *name,
                                     ldv_error *error)
{
    return read_and_close(ldv_source_open_memory(data, size, error), name, error);
}
