#include "analysis/next_steps.h"

#include "base/text.h"
#include "core/deaths.h"
#include "core/job_text.h"
#include "core/sample_checks.h"

#include <string.h>

#define SHORT_RUN 4.0 /* seconds, in which the default interval gives few censuses */
#define PROBE "add `$(ldvplot probe .)` to the ghc command that links the program"

/* Text from a profile goes into a command only if a shell could not take it for more than a word.
 */
static bool is_plain(const char *text, size_t length)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-/=+,";
    return length > 0 && length < 200 && strspn(text, plain) >= length;
}

static const char *shell_word(const char *text, const char *otherwise)
{
    return is_plain(text, strlen(text)) && *text != '-' ? text : otherwise;
}

static const char *program_of(const ldv_analysis *analysis, ldv_arena *arena)
{
    const ldv_profile *profile = analysis->profile;
    return shell_word(profile->job_is_title ? "" : ldv_job_program(profile->info.job, arena),
                      "PROGRAM");
}

/* Flags that name an output, or choose a collector under which a census is wrong or the probe
 * cannot work. */
static bool is_dropped(const char *word, const char *added)
{
    static const char *const prefixes[] = {
        "-h", "-ol", "-po", "-c", "-w", "-M", "-G1", "-xn", "--nonmoving", "--no-automatic-heap"};
    for (size_t i = 0; i < LDV_COUNT(prefixes); i++)
        if (ldv_text_starts_with(word, prefixes[i]))
            return true;
    /* -V0 would turn off the timer that a new interval needs. */
    return word[1] == 'V' ? strstr(added, "-i") != NULL
                          : word[1] != '-' && strstr(added, (char[]){'-', word[1], '\0'});
}

const char *ldv_rerun(const ldv_analysis *analysis, const char *flags, ldv_arena *arena)
{
    const ldv_profile *profile = analysis->profile;
    const char *program = program_of(analysis, arena), *kept = "";
    /* The .hp file of a build without profiling names the program, and nothing else. */
    bool has_arguments =
        !profile->deaths && !profile->is_eventlog && !strstr(profile->info.job, "+RTS");
    if (has_arguments && !strstr(flags, "-i") && analysis->census.figures.censuses > 0 &&
        profile->info.clock != LDV_CLOCK_ERA &&
        profile->heap.times.items[profile->heap.times.count - 1] < SHORT_RUN)
        kept = ldv_arena_printf(arena, " -i%s", ldv_shorter_interval(profile).s);
    for (ldv_job_walk walk = ldv_job_walk_start(profile->info.job, profile->job_form);
         !profile->job_is_title && ldv_job_walk_next(&walk);) {
        has_arguments |= walk.role == LDV_WORD_ARGUMENT;
        if (walk.role == LDV_WORD_FLAG && *walk.word == '-' && strlen(kept) < 200 &&
            is_plain(walk.word, walk.length) && !is_dropped(walk.word, flags))
            kept = ldv_arena_printf(arena, "%s %.*s", kept, (int)walk.length, walk.word);
    }
    return ldv_arena_printf(arena, "%s%s%s +RTS %s%s", strchr(program, '/') ? "" : "./", program,
                            has_arguments ? " ARGS" : "", flags, kept);
}

/* The runtime names its outputs after the program, in the folder where it runs. */
static const char *run_and_summarise(ldv_analysis *analysis, const char *flags,
                                     const char *extension)
{
    ldv_arena *arena = &analysis->arena;
    const char *program = program_of(analysis, arena), *slash = strrchr(program, '/');
    return ldv_arena_printf(arena, "%s\nldvplot summary %s.%s", ldv_rerun(analysis, flags, arena),
                            shell_word(slash ? slash + 1 : program, "PROGRAM"), extension);
}

static const char *on_this_file(ldv_analysis *analysis, const char *arguments)
{
    return ldv_arena_printf(&analysis->arena, "ldvplot %s %s", arguments,
                            shell_word(analysis->profile->info.file, "FILE"));
}

static bool has_cost_centres(const ldv_profile *profile)
{
    for (size_t site = 0; profile->deaths && site < profile->deaths->sites.count; site++)
        if (profile->deaths->sites.items[site].parts.stack)
            return true;
    return false;
}

static bool has_named_bands(const ldv_profile *profile)
{
    for (size_t band = 0; band < profile->heap.bands.count; band++)
        if (profile->heap.bands.items[band].parts)
            return true;
    return false;
}

static bool omits_stacks_when_profiled(const ldv_profile *profile)
{
    return ldv_text_starts_with(profile->info.runtime, "GHC-9.0") ||
           ldv_text_starts_with(profile->info.runtime, "GHC-8");
}

/* The flag for a heap profile that this build can make, and the probe can trace. */
static const char *heap_flag(const ldv_profile *profile)
{
    ldv_kind kind = profile->info.kind;
    bool is_ordinary = profile->estimate
                           ? !has_cost_centres(profile)
                           : kind == LDV_KIND_CLOSURE_TYPE || kind == LDV_KIND_INFO_TABLE ||
                                 kind == LDV_KIND_NONE || kind == LDV_KIND_UNKNOWN;
    return is_ordinary ? "-hT" : "-hc";
}

/* The flag that makes a profile like this one again. */
static const char *same_flag(const ldv_profile *profile)
{
    static const char *const flags[] = {
        [LDV_KIND_MODULE] = "-hm",   [LDV_KIND_DESCRIPTION] = "-hd", [LDV_KIND_TYPE] = "-hy",
        [LDV_KIND_RETAINER] = "-hr", [LDV_KIND_BIOGRAPHY] = "-hb",   [LDV_KIND_INFO_TABLE] = "-hi",
        [LDV_KIND_ERA] = "-he"};
    ldv_kind kind = profile->info.kind;
    return !profile->estimate && kind < LDV_COUNT(flags) && flags[kind] ? flags[kind]
                                                                        : heap_flag(profile);
}

bool ldv_lacks_stacks(const ldv_profile *profile)
{
    return omits_stacks_when_profiled(profile) && strcmp(heap_flag(profile), "-hc") == 0 &&
           !strstr(profile->info.job, " -xt");
}

static const char *own_extension(const ldv_profile *profile)
{
    return profile->deaths ? "ldv" : profile->is_eventlog ? "eventlog" : "hp";
}

static const char *again(ldv_analysis *analysis, const char *more)
{
    const ldv_profile *profile = analysis->profile;
    const char *extension = own_extension(profile);
    return run_and_summarise(analysis,
                             ldv_arena_printf(&analysis->arena, "%s %s%s", same_flag(profile), more,
                                              *extension == 'e' ? " -l" : ""),
                             extension);
}

static const char *how_to_mend(ldv_code code)
{
    switch (code) {
    case LDV_FOUND_THUNKS:
        return "Evaluate the value where it is stored: with a strict field or a bang, `foldl'`, "
               "`modifyIORef'` or the `Strict` module of the container.";
    case LDV_FOUND_GROWS:
        return "Bound what the holder keeps, or keep only the part that is needed.";
    case LDV_FOUND_WASTE:
        return "Let go of this data once it is done with, or do not build it.";
    default:
        return "If the program keeps only slices of these arrays, copy the slices, so that the "
               "rest can be freed.";
    }
}

static void advise_on_data(ldv_finding *finding, ldv_code code, bool is_named,
                           ldv_analysis *analysis)
{
    const ldv_profile *profile = analysis->profile;
    if (!profile->estimate) {
        finding->advice = "To see what is read and what keeps it alive, " PROBE ", and run:";
        finding->commands = run_and_summarise(analysis, heap_flag(profile), "ldv");
    } else if (!is_named && !has_cost_centres(profile)) {
        finding->advice = "To see which function allocates it, build with the probe and `-prof "
                          "-fprof-auto`, and run:";
        finding->commands = run_and_summarise(
            analysis, omits_stacks_when_profiled(profile) ? "-hc -xt" : "-hc", "ldv");
    } else {
        finding->advice = ldv_arena_printf(&analysis->arena,
                                           "%s This chart shows it over time:", how_to_mend(code));
        finding->commands = on_this_file(
            analysis, code == LDV_FOUND_WASTE ? "--by owner --only void,drag -o waste.svg"
                      : analysis->holders && code != LDV_FOUND_THUNKS ? "--by holder -o holders.svg"
                                                                      : "--by owner -o owners.svg");
    }
}

void ldv_advise(ldv_finding *finding, ldv_code code, bool is_named, ldv_analysis *analysis)
{
    switch (code) {
    case LDV_FOUND_OUTSIDE_CENSUS:
        finding->advice = "The usual cause is small pinned arrays, such as ByteStrings, each of "
                          "which keeps a whole block alive. Copy long-lived ones to "
                          "`ShortByteString`. This chart shows the gap:";
        finding->commands = on_this_file(analysis, "--view memory -o memory.svg");
        break;
    case LDV_FOUND_CONCENTRATED:
        finding->advice = "A flame graph shows how it is divided:";
        finding->commands = on_this_file(analysis, "--view flame --at all -o flame.svg");
        break;
    case LDV_FOUND_NO_COST_CENTRES:
        finding->advice = "Build with `-prof -fprof-late` (`-fprof-auto` before GHC 9.4), and run:";
        finding->commands =
            run_and_summarise(analysis, "-hc -L200", analysis->profile->deaths ? "ldv" : "hp");
        break;
    case LDV_FOUND_NO_INFO_TABLES:
        if (has_named_bands(analysis->profile)) {
            finding->advice = "The libraries were built without a map of their info tables, but "
                              "the executable's symbols name most of them:";
            const char *program = program_of(analysis, &analysis->arena);
            finding->commands = on_this_file(
                analysis, ldv_arena_printf(&analysis->arena, "summary --binary %s", program));
            break;
        }
        finding->advice = "Build with `-finfo-table-map -fdistinct-constructor-tables`, and give "
                          "the eventlog, since only that has the names:";
        finding->commands = run_and_summarise(analysis, "-hi -l", "eventlog");
        break;
    case LDV_FOUND_NAMES_CUT:
        finding->advice = "Run again with room for longer names:";
        finding->commands = again(
            analysis, ldv_arena_printf(&analysis->arena, "-L%zu",
                                       8 * LDV_MIN(ldv_job_name_limit(analysis->profile->info.job,
                                                                      analysis->profile->job_form),
                                                   (size_t)100000)));
        break;
    case LDV_FOUND_FEW_CENSUSES:
        finding->advice =
            "Take them more often, and give the program more work if there are still too few:";
        finding->commands =
            again(analysis, ldv_short_printf("-i%s", ldv_shorter_interval(analysis->profile).s).s);
        break;
    default:
        advise_on_data(finding, code, is_named, analysis);
    }
}
