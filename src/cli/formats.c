#include "cli/formats.h"

#include "cli/messages.h"
#include "cli/paths.h"

#include <string.h>
#include <strings.h>

const choice format_choices[] = {
    {"svg", LDV_FORMAT_SVG, FOR_DRAWING},
    {"pdf", LDV_FORMAT_PDF, FOR_DRAWING},
    {"png", LDV_FORMAT_PNG, FOR_DRAWING},
    {"ps", LDV_FORMAT_PS, FOR_DRAWING},
    {"eps", LDV_FORMAT_EPS, FOR_DRAWING},
    {"html", LDV_FORMAT_HTML, FOR_DRAWING},
    {"text", LDV_FORMAT_TEXT, FOR_SUMMARY | FOR_TABLE | FOR_DIFF | FOR_CHECK},
    {"md", LDV_FORMAT_MARKDOWN, FOR_SUMMARY | FOR_DIFF | FOR_CHECK},
    {"json", LDV_FORMAT_JSON, FOR_SUMMARY | FOR_TABLE | FOR_DIFF | FOR_CHECK},
    {"csv", LDV_FORMAT_CSV, FOR_TABLE},
    {"folded", LDV_FORMAT_FOLDED, FOR_DRAWING},
    {0},
};

_Static_assert(sizeof format_choices / sizeof *format_choices <= MOST_FORMATS + 1,
               "a list of formats must fit in the settings");

const char *format_word(ldv_format format)
{
    return choice_of(format_choices, format)->word;
}

bool is_picture(ldv_format format)
{
    return format == LDV_FORMAT_SVG || format == LDV_FORMAT_PDF || format == LDV_FORMAT_PNG ||
           format == LDV_FORMAT_PS || format == LDV_FORMAT_EPS;
}

static status read_extension(settings *s)
{
    const char *slash = strrchr(s->output, '/'), *dot = strrchr(slash ? slash : s->output, '.');
    const char *extension = !dot ? "" : strcasecmp(dot, ".txt") == 0 ? "text" : dot + 1;
    const choice *named = find_choice(format_choices, extension, strlen(extension));
    if (named && s->format_count > 0 && s->formats[0] != named->value)
        return say_usage(NULL, "--format %s contradicts the extension of %s",
                         format_word(s->formats[0]), s->output);
    if (named) {
        s->formats[0] = named->value;
        s->format_count = 1;
    }
    if (s->format_count > 0 || is_stream(s->output))
        return STATUS_DONE;
    return dot ? refuse_choice(format_choices, s->command->bit, extension, strlen(extension),
                               "extension for the output")
               : say_usage("Add one, such as .svg, or give --format.", "%s has no extension",
                           s->output);
}

status settle_formats(settings *s)
{
    if (s->output && read_extension(s) != STATUS_DONE)
        return STATUS_USAGE;
    if (s->format_count == 0)
        s->formats[s->format_count++] = s->command->usual_format;
    for (size_t i = 0; i < s->format_count; i++)
        if (!is_offered(choice_of(format_choices, s->formats[i]), s->command->bit))
            return say_usage(NULL, "this command writes %s, not %s",
                             list_choices(format_choices, s->command->bit, "|").s,
                             format_word(s->formats[i]));
    /* Folded text is a flame graph, so that view need not be asked for too. */
    for (size_t i = 0; i < s->format_count; i++)
        if (s->formats[i] == LDV_FORMAT_FOLDED && s->query.view == LDV_VIEW_STACK)
            s->query.view = LDV_VIEW_FLAME;
    return STATUS_DONE;
}
