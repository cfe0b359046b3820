#include "generate.h"

#include "cli/command_table.h"
#include "cli/hp2ps_flags.h"
#include "cli/options.h"

#include <stdio.h>

/* Escapes text for roff. What stands between backquotes is bold. */
static void put(const char *text)
{
    bool bold = false;
    for (const char *at = text; *at; at++) {
        if ((at == text || at[-1] == '\n') && (*at == '.' || *at == '\''))
            fputs("\\&", stdout);
        if (*at == '`') {
            bold = !bold;
            fputs(bold ? "\\fB" : "\\fR", stdout);
        } else if (*at == '-' || *at == '\\') {
            fputs(*at == '-' ? "\\-" : "\\e", stdout);
        } else {
            putchar(*at);
        }
    }
}

static void put_line(const char *text)
{
    put(text);
    putchar('\n');
}

void man_synopsis(void)
{
    for (const command *c = commands; c->name; c++) {
        for (size_t i = 0; i < sizeof c->forms / sizeof *c->forms && c->forms[i]; i++) {
            put("`ldvplot` ");
            put_line(c->forms[i]);
        }
    }
}

void man_commands(void)
{
    for (const command *c = commands; c->name; c++) {
        printf(".TP\n.B %s\n", c->name);
        put_line(c->about);
    }
}

/* Says which commands take a choice, for each run of choices that only some take. */
static void put_choice_takers(const option_row *o)
{
    word_list words = {{0}};
    for (const choice *c = o->choices; c && c->word; c++) {
        if (!c->commands)
            continue;
        add_word(&words, ", ", c->word);
        if (c[1].commands != c->commands) {
            puts(".br");
            put(words.s);
            printf(": for %s.\n", list_commands(c->commands, ", ").s);
            words = (word_list){{0}};
        }
    }
}

static void put_option(const option_row *o)
{
    puts(".TP");
    if (o->letter)
        printf("\\fB\\-%c\\fR, ", o->letter);
    fputs("\\fB\\-\\-", stdout);
    put(o->name);
    fputs(o->value ? " \\fI" : o->choices ? " \\fR" : "", stdout);
    if (takes_value(o))
        put(o->value ? o->value : list_choices(o->choices, FOR_ALL, "|").s);
    puts("\\fR");
    put_line(o->manual);
    if (o->repeats)
        puts("It may be repeated.");
    if ((o->commands & FOR_READING) != FOR_READING)
        printf("It applies to %s.\n", list_commands(o->commands, ", ").s);
    put_choice_takers(o);
}

void man_options(void)
{
    for (const option_row *o = options; o->name; o++) {
        if (o == options || o->section != o[-1].section) {
            printf(".SS %s\n", o->section->heading);
            if (o->section->note)
                put_line(o->section->note);
        }
        put_option(o);
    }
}

void man_hp2ps(void)
{
    for (const hp2ps_flag *flag = hp2ps_flags; flag->letter; flag++) {
        printf(".TP\n\\fB\\-%c\\fR", flag->letter);
        put_line(flag->value);
        put_line(flag->help);
    }
}
