#include "cli/help.h"

#include "cli/command_table.h"
#include "cli/options.h"

#include <string.h>

enum {
    HELP_COLUMN = 26,
    LINE_WIDTH = 80
};

static void print_option(FILE *to, const option_row *o, command_set asked)
{
    int width =
        o->letter ? fprintf(to, "  -%c, --%s", o->letter, o->name) : fprintf(to, "  --%s", o->name);
    word_list choices = o->choices ? list_choices(o->choices, asked, "|") : (word_list){{0}};
    const char *value = o->value ? o->value : choices.s;
    /* Too many choices for a line break after a bar. */
    while (width + 1 + (int)strlen(value) > LINE_WIDTH) {
        int fits = LINE_WIDTH - width - 1;
        while (value[fits - 1] != '|')
            fits--;
        fprintf(to, " %.*s\n%*s", fits, value, width, "");
        value += fits;
    }
    if (takes_value(o))
        width += fprintf(to, " %s", value);
    if (width + 2 + (int)strlen(o->help) > LINE_WIDTH) {
        fputc('\n', to);
        width = 0;
    }
    fprintf(to, "%*s%s\n", width + 2 > HELP_COLUMN ? 2 : HELP_COLUMN - width, "", o->help);
}

static void print_options(FILE *to, command_set asked, bool only_common)
{
    const section *current = NULL;
    for (const option_row *o = options; o->name; o++) {
        if (!(o->commands & asked) || (only_common && !o->common))
            continue;
        if (o->section != current) {
            current = o->section;
            fprintf(to, "\n%s\n", current->heading);
            if (current->note)
                fprintf(to, "%s\n", current->note);
        }
        print_option(to, o, asked);
    }
}

void print_overview(FILE *to)
{
    fputs("ldvplot draws GHC heap profiles, and says who wastes the memory.\n\n", to);
    for (const command *c = commands; c->name; c++)
        for (size_t i = 0; i < sizeof c->examples / sizeof *c->examples; i++)
            if (c->examples[i].arguments)
                fprintf(to, "  ldvplot %-33s %s\n", c->examples[i].arguments,
                        c->examples[i].result);
    fputs("\nProfiles are .hp, .eventlog or .ldv: plain, gzip or zstd; - is standard input.\n", to);
    print_options(to, FOR_ALL, true);
    fputs("\nEach command lists all its options: `ldvplot chart --help`, `ldvplot check -h`.\n"
          "Exit status: 0 done; 1 a corrupt profile or a failed check; 2 wrong usage;\n"
          "3 unusable input or a failed write. `man ldvplot` has the details.\n",
          to);
}

void print_command_help(FILE *to, const command *c)
{
    for (size_t i = 0; i < sizeof c->forms / sizeof *c->forms && c->forms[i]; i++)
        fprintf(to, "%-6s ldvplot %s\n", i == 0 ? "usage:" : "", c->forms[i]);
    fprintf(to, "\n%s\n", c->about);
    print_options(to, c->bit, false);
}
