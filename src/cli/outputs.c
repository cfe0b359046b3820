#include "cli/outputs.h"

#include "cli/allocation.h"
#include "cli/interrupts.h"
#include "cli/messages.h"
#include "cli/words.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    char s[sizeof FORMATS + 1];
} format_list;

static format_list list_formats(unsigned allowed)
{
    format_list list = {{0}};
    for (size_t format = 0, used = 0; format < FORMAT_COUNT; format++)
        if (allowed & 1U << format)
            used += (size_t)snprintf(list.s + used, sizeof list.s - used, "%s%s", used ? "|" : "",
                                     word_at(FORMATS, format).s);
    return list;
}

bool check_format(ldv_format format, unsigned allowed)
{
    if (!(allowed & 1U << format))
        say_usage(NULL, "this command writes %s, not %s", list_formats(allowed).s,
                  word_at(FORMATS, format).s);
    return allowed & 1U << format;
}

/* A device, a pipe or an open descriptor, whose name says nothing of a format. */
static bool is_stream(const char *path)
{
    struct stat about;
    return strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0 ||
           (stat(path, &about) == 0 && !S_ISREG(about.st_mode) && !S_ISDIR(about.st_mode));
}

bool choose_destination(const settings *s, unsigned allowed, ldv_format usual, destination *to)
{
    *to = (destination){s->output ? s->output : "-", s->format_count > 0 ? s->formats[0] : usual};
    const char *slash = strrchr(to->path, '/'), *dot = strrchr(slash ? slash : to->path, '.');
    const char *extension = !dot ? "" : strcasecmp(dot, ".txt") == 0 ? "text" : dot + 1;
    int named = find_word(FORMATS, extension, strlen(extension));
    if (named >= 0 && s->format_count > 0 && to->format != (ldv_format)named) {
        say_usage(NULL, "--format %s contradicts the extension of %s",
                  word_at(FORMATS, to->format).s, to->path);
        return false;
    }
    if (named >= 0) {
        to->format = (ldv_format)named;
    } else if (s->format_count == 0 && !is_stream(to->path)) {
        if (dot)
            choose_word(list_formats(allowed).s, extension, strlen(extension),
                        "extension for the output");
        else
            say_usage("Add one, such as .svg, or give --format.", "%s has no extension", to->path);
        return false;
    }
    return check_format(to->format, allowed);
}

bool is_same_file(const char *input_path, const char *output_path)
{
    struct stat in, out;
    return stat(output_path, &out) == 0 && S_ISREG(out.st_mode) &&
           (strcmp(input_path, "-") == 0 ? fstat(STDIN_FILENO, &in) : stat(input_path, &in)) == 0 &&
           in.st_dev == out.st_dev && in.st_ino == out.st_ino;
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
    return is_stream(path) ? ldv_sink_new_file(path, error) : new_watched_sink(path, error);
}

bool close_output(ldv_sink *sink, bool written, ldv_error *error)
{
    bool ok = sink && written && ldv_sink_commit(sink, error);
    free_watched_sink(sink);
    return ok;
}

bool write_chart(const run *r, const ldv_style *style, ldv_chart **chart, const destination *to,
                 const char **failed_path, ldv_error *error)
{
    bool page = to->format == LDV_FORMAT_HTML;
    *failed_path = ldv_profile_get_info(r->profile)->file;
    if (!page && !*chart && !(*chart = ldv_chart_new(r->analysis, style, error)))
        return false;
    ldv_sink *sink = open_output(to->path, error);
    bool written = sink && (page ? ldv_write_page(r->analysis, style, sink, error)
                                 : ldv_chart_write(*chart, to->format, sink, error));
    if (close_output(sink, written, error))
        return true;
    if (error->status == LDV_ERROR_IO)
        *failed_path = to->path;
    return false;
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
