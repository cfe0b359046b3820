/* Copies a template from standard input, and fills in each line that is a @NAME@. */
#include "generate.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *line;
    void (*print)(void);
} parts[] = {
    {"@MAN_SYNOPSIS@\n", man_synopsis},   {"@MAN_COMMANDS@\n", man_commands},
    {"@MAN_OPTIONS@\n", man_options},     {"@MAN_HP2PS@\n", man_hp2ps},
    {"@BASH_COMMANDS@\n", bash_commands}, {"@BASH_OPTIONS@\n", bash_options},
    {"@BASH_VALUES@\n", bash_values},     {"@ZSH_COMMANDS@\n", zsh_commands},
    {"@ZSH_OPTIONS@\n", zsh_options},     {"@FISH@\n", fish},
};

static bool fill_in(const char *line)
{
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        if (strcmp(line, parts[i].line) == 0) {
            parts[i].print();
            return true;
        }
    }
    fprintf(stderr, "the template names an unknown part: %s", line);
    return false;
}

int main(void)
{
    char *line = NULL;
    size_t size = 0;
    bool ok = true;
    while (ok && getline(&line, &size, stdin) >= 0)
        ok = *line == '@' ? fill_in(line) : fputs(line, stdout) >= 0;
    free(line);
    return ok && feof(stdin) && fflush(stdout) == 0 && !ferror(stdout) ? EXIT_SUCCESS
                                                                       : EXIT_FAILURE;
}
