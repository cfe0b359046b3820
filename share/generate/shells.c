#include "generate.h"

#include "cli/command_table.h"
#include "cli/hp2ps_flags.h"
#include "cli/options.h"

#include <stdio.h>
#include <string.h>

/* The command that runs when none is named is not offered. */
static word_list command_names(void)
{
    return list_commands(~commands->bit, " ");
}

/* Text for the inside of single quotes, with a backslash before each of `special`. */
static void put_quoted(const char *text, const char *special)
{
    for (; *text; text++) {
        if (*text == '\'')
            fputs("'\\''", stdout);
        else
            printf("%s%c", strchr(special, *text) ? "\\" : "", *text);
    }
}

/* The table of flags for the hp2ps command, and an empty one for any other. */
static const hp2ps_flag *flags_of(const command *c)
{
    static const hp2ps_flag none = {0};
    return c->bit == FOR_HP2PS ? hp2ps_flags : &none;
}

void bash_commands(void)
{
    printf("    commands='%s'\n", command_names().s);
}

void bash_options(void)
{
    for (const command *c = commands; c->name; c++) {
        printf("    %s) options='", c->name);
        for (const option_row *o = options; o->name; o++)
            if (o->commands & c->bit)
                printf(" --%s", o->name);
        for (const hp2ps_flag *flag = flags_of(c); flag->letter; flag++)
            printf(" -%c", flag->letter);
        puts("' ;;");
    }
}

void bash_values(void)
{
    static const char *const paths[] = {
        [COMPLETE_NOTHING] = "", [COMPLETE_FILE] = "paths=-f ", [COMPLETE_FOLDER] = "paths=-d "};
    for (const command *c = commands; c->name; c++) {
        for (const option_row *o = options; o->name; o++) {
            if (!(o->commands & c->bit) || !takes_value(o))
                continue;
            printf("    %s:--%s", c->name, o->name);
            if (o->letter)
                printf(" | %s:-%c", c->name, o->letter);
            if (o->choices)
                printf(") words='%s' ;;\n", list_choices(o->choices, c->bit, " ").s);
            else
                printf(") %s;;\n", paths[o->completes]);
        }
    }
}

void zsh_commands(void)
{
    printf("names=(%s)\n", command_names().s);
}

static void zsh_option(const command *c, const option_row *o)
{
    static const char *const paths[] = {
        [COMPLETE_NOTHING] = " ", [COMPLETE_FILE] = "_files", [COMPLETE_FOLDER] = "_files -/"};
    printf("  %s", o->repeats ? "\\*" : "");
    if (o->letter)
        printf("{-%c%s,", o->letter, takes_value(o) ? "+" : "");
    printf("--%s%s%s'[", o->name, takes_value(o) ? "=" : "", o->letter ? "}" : "");
    put_quoted(o->help, "[]\\");
    putchar(']');
    if (o->choices)
        printf(":%s:(%s)", o->name, list_choices(o->choices, c->bit, " ").s);
    else if (o->value)
        printf(":%s:%s", o->value, paths[o->completes]);
    puts("'");
}

void zsh_options(void)
{
    for (const command *c = commands; c->name; c++) {
        printf("%s) specs=(\n", c->name);
        for (const option_row *o = options; o->name; o++)
            if (o->commands & c->bit)
                zsh_option(c, o);
        for (const hp2ps_flag *flag = flags_of(c); flag->letter; flag++) {
            printf("  '-%c[", flag->letter);
            put_quoted(flag->help, "[]\\");
            puts("]'");
        }
        puts(") ;;");
    }
}

static void fish_start(const command *c, const char *help)
{
    printf("complete -c ldvplot -n '%s__fish_seen_subcommand_from %s' -d '",
           c == commands ? "not " : "", c == commands ? command_names().s : c->name);
    put_quoted(help, "\\");
    putchar('\'');
}

static void fish_option(const command *c, const option_row *o)
{
    static const char *const paths[] = {[COMPLETE_NOTHING] = " -x",
                                        [COMPLETE_FILE] = " -r",
                                        [COMPLETE_FOLDER] =
                                            " -x -a '(__fish_complete_directories)'"};
    fish_start(c, o->help);
    printf(" -l %s", o->name);
    if (o->letter)
        printf(" -s %c", o->letter);
    if (o->choices)
        printf(" -x -a '%s'", list_choices(o->choices, c->bit, " ").s);
    puts(o->value ? paths[o->completes] : "");
}

void fish(void)
{
    printf("complete -c ldvplot -n __fish_use_subcommand -a '%s'\n", command_names().s);
    for (const command *c = commands; c->name; c++) {
        for (const option_row *o = options; o->name; o++)
            if (o->commands & c->bit)
                fish_option(c, o);
        for (const hp2ps_flag *flag = flags_of(c); flag->letter; flag++) {
            fish_start(c, flag->help);
            printf(" -s '%c'\n", flag->letter);
        }
    }
}
