#include "cli/outputs.h"

#include "cli/allocation.h"
#include "cli/interrupts.h"
#include "cli/messages.h"
#include "cli/paths.h"
#include "cli/protection.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define RELOAD_SECONDS 2.0

destination asked_destination(const settings *s)
{
    return (destination){
        s->output ? s->output : "-", s->formats[0], {.reload = s->watches ? RELOAD_SECONDS : 0}};
}

bool check_destination(const settings *s, const destination *to, const input_list *inputs)
{
    if (strcmp(to->path, "-") == 0) {
        bool garbles =
            (to->format == LDV_FORMAT_PNG || to->format == LDV_FORMAT_PDF) && isatty(STDOUT_FILENO);
        if (garbles)
            say_usage("Give -o FILE, or redirect the output.",
                      "will not write binary data to a terminal");
        return !garbles;
    }
    bool clashes = s->baseline && is_same_file(s->baseline, to->path);
    for (size_t i = 0; i < s->operand_count; i++)
        clashes |= is_same_file(s->operands[i], to->path);
    for (size_t i = 0; inputs && i < inputs->count; i++)
        clashes |= is_same_file(inputs->items[i].path, to->path);
    if (clashes)
        say_usage("Give another name with -o.", "%s is an input, and is never overwritten",
                  to->path);
    return !clashes;
}

ldv_sink *open_output(const char *path, ldv_error *error)
{
    if (strcmp(path, "-") == 0)
        return ldv_sink_new_fd(STDOUT_FILENO, error);
    if (!spares_profile(path, error))
        return NULL;
    return is_stream(path) ? ldv_sink_new_file(path, error) : new_tracked_sink(path, error);
}

bool close_output(ldv_sink *sink, bool written, ldv_error *error)
{
    return sink && close_outputs(&(output_set){.sinks = {sink}, .count = 1}, written, error);
}

ldv_sink *add_output(output_set *set, const char *path, ldv_error *error)
{
    ldv_sink *sink = open_output(path, error);
    set->failed_path = path;
    if (sink) {
        set->paths[set->count] = path;
        set->sinks[set->count++] = sink;
    }
    return sink;
}

bool close_outputs(output_set *set, bool written, ldv_error *error)
{
    size_t done = 0;
    while (written && done < set->count && ldv_sink_prepare(set->sinks[done], error))
        done++;
    if (written && done == set->count)
        done = commit_tracked_sinks(set->sinks, set->count, error);
    if (written && done < set->count)
        set->failed_path = set->paths[done];
    bool ok = written && done == set->count;
    while (set->count > 0)
        free_tracked_sink(set->sinks[--set->count]);
    return ok;
}

bool add_chart(output_set *set, const run *r, const ldv_style *style, ldv_chart **chart,
               const destination *to, ldv_error *error)
{
    bool page = to->format == LDV_FORMAT_HTML;
    bool folded = to->format == LDV_FORMAT_FOLDED;
    if (page || folded || *chart || (*chart = ldv_chart_new(r->analysis, style, error))) {
        ldv_sink *sink = add_output(set, to->path, error);
        if (!sink)
            return false;
        if (page     ? ldv_write_page_with(r->analysis, style, &to->page, sink, error)
            : folded ? ldv_write_folded(r->analysis, sink, error)
                     : ldv_chart_write(*chart, to->format, sink, error))
            return ldv_sink_prepare(sink, error);
    }
    if (error->status != LDV_ERROR_IO)
        set->failed_path = ldv_profile_get_info(r->profile)->file;
    return false;
}

bool write_chart(const run *r, const ldv_style *style, const destination *to,
                 const char **failed_path, ldv_error *error)
{
    ldv_chart *chart = NULL;
    output_set out = {.failed_path = ldv_profile_get_info(r->profile)->file};
    bool written = close_outputs(&out, add_chart(&out, r, style, &chart, to, error), error);
    *failed_path = out.failed_path;
    ldv_chart_free(chart);
    return written;
}

bool make_parents(const char *path, ldv_error *error)
{
    char *copy = format_string("%s", path);
    bool ok = true;
    for (char *slash = copy; ok && (slash = strchr(slash + 1, '/'));) {
        struct stat about;
        *slash = '\0';
        if (stat(copy, &about) != 0 && mkdir(copy, 0777) != 0 && errno != EEXIST)
            ok = fail(error, NULL, "cannot make the folder %s: %s", copy, strerror(errno));
        *slash = '/';
    }
    free(copy);
    return ok;
}
