/* ldvplot probe: hands out the trace recorder. */
#include "cli/allocation.h"
#include "cli/messages.h"
#include "cli/outputs.h"
#include "cli/paths.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

extern const unsigned char ldv_probe_source[], ldv_probe_flags[], ldv_probe_compiler[];

static status write_text(const char *path, const char *text)
{
    ldv_error error;
    ldv_sink *sink = make_parents(path, &error) ? open_output(path, &error) : NULL;
    if (sink)
        ldv_sink_printf(sink, "%s", text);
    return close_output(sink, true, &error) ? STATUS_DONE : say_error(stderr, path, &error);
}

static status print_and_free(char *line)
{
    status result = write_text("-", line);
    free(line);
    return result;
}

static bool splits_in_a_shell(const char *path)
{
    return strpbrk(path, " \t\n*?[") != NULL;
}

static status refuse_folder(const char *folder, const char *advice)
{
    return say_usage(advice, "a shell would take \"%s\" apart inside $(...)", folder);
}

static status say_system_error(const char *path)
{
    ldv_error error;
    fail(&error, NULL, "%s", strerror(errno));
    return say_error(stderr, path, &error);
}

/* Whoever may read the file may run it. */
static status make_executable(const char *path)
{
    struct stat file;
    if (stat(path, &file) != 0 || chmod(path, file.st_mode | (file.st_mode & 0444) >> 2) != 0)
        return say_system_error(path);
    return STATUS_DONE;
}

/* Cabal's --ghc-options would reach libraries too, and before 3.8 every dependency. So cabal gets
 * a compiler that knows when it links a program. The path is absolute, since cabal runs it from
 * each package's folder. */
static status offer_to_cabal(const char *folder)
{
    char *absolute = realpath(folder, NULL);
    if (!absolute)
        return say_system_error(folder);
    char *compiler = format_string("%s/ghc-with-probe", absolute);
    status result = splits_in_a_shell(absolute)
                        ? refuse_folder(absolute, "Give a folder elsewhere, such as /tmp/probe.")
                        : write_text(compiler, (const char *)ldv_probe_compiler);
    if (result == STATUS_DONE)
        result = make_executable(compiler);
    if (result == STATUS_DONE)
        result = print_and_free(
            format_string("--with-compiler=%s --builddir=%s/ldv-dist\n", compiler, absolute));
    free(compiler);
    free(absolute);
    return result;
}

status run_probe(const settings *s)
{
    const char *folder = s->operands[0];
    if (!*folder || *folder == '-' || splits_in_a_shell(folder))
        return refuse_folder(folder, "Give a relative path, such as . or cbits.");
    char *path = join_path(folder, "ldv_probe.c");
    status result = write_text(path, (const char *)ldv_probe_source);
    if (result == STATUS_DONE)
        result = s->cabal
                     ? offer_to_cabal(folder)
                     : print_and_free(format_string("%s %s", path, (const char *)ldv_probe_flags));
    free(path);
    return result;
}
