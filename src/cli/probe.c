/* ldvplot probe: hands out the trace recorder. */
#include "cli/allocation.h"
#include "cli/messages.h"
#include "cli/outputs.h"

#include <stdlib.h>
#include <string.h>

extern const unsigned char ldv_probe_source[], ldv_probe_flags[];

static bool write_all(const char *path, const char *first, const unsigned char *second,
                      ldv_error *error)
{
    ldv_sink *sink = open_output(path, error);
    if (sink)
        ldv_sink_printf(sink, "%s%s", first, (const char *)second);
    return close_output(sink, true, error);
}

status run_probe(const settings *s)
{
    const char *folder = s->operands[0];
    if (!*folder || *folder == '-' || strpbrk(folder, " \t\n*?["))
        return say_usage("Give a relative path, such as . or cbits.",
                         "a shell would take \"%s\" apart inside $(...)", folder);
    char *path =
        format_string("%s%sldv_probe.c", folder, folder[strlen(folder) - 1] == '/' ? "" : "/");
    char *lead = format_string("%s ", path);
    ldv_error error;
    status result = STATUS_DONE;
    if (!make_parents(path, &error) || !write_all(path, "", ldv_probe_source, &error))
        result = say_error(stderr, path, &error);
    else if (!write_all("-", lead, ldv_probe_flags, &error))
        result = say_error(stderr, "-", &error);
    free(path);
    free(lead);
    return result;
}
