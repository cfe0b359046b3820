#include "cli/arguments.h"

#include "cli/allocation.h"
#include "cli/command_table.h"
#include "cli/formats.h"
#include "cli/messages.h"
#include "cli/options.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    OPERAND = 1,     /* as getopt returns one */
    FIRST_LONG = 256 /* the code of the first option */
};

typedef struct {
    struct option *long_options;
    char *letters;
    const char **given; /* for each option, its value; "" for a switch, and NULL if it is absent */
} parser;

static parser new_parser(void)
{
    size_t count = 0;
    while (options[count].name)
        count++;
    parser p = {checked(calloc(count + 1, sizeof *p.long_options)),
                checked(calloc(2 * count + 3, 1)), checked(calloc(count + 1, sizeof *p.given))};
    char *end = stpcpy(p.letters, "-:");
    for (size_t i = 0; i < count; i++) {
        const option_row *o = &options[i];
        p.long_options[i] = (struct option){
            o->name, takes_value(o) ? required_argument : no_argument, NULL, FIRST_LONG + (int)i};
        if (o->letter)
            *end++ = o->letter;
        if (o->letter && takes_value(o))
            *end++ = ':';
    }
    return p;
}

static const option_row *option_of(int code)
{
    for (const option_row *o = options; code && o->name; o++)
        if (code == FIRST_LONG + (o - options) || code == o->letter)
            return o;
    return NULL;
}

static status refuse_option(const char *argument, int code)
{
    const option_row *o = option_of(code);
    if (o)
        return say_usage(NULL, "--%s %s", o->name,
                         takes_value(o) ? "needs a value" : "takes no value");
    const char *bare = argument + strspn(argument, "-");
    guess g = {.text = bare, .length = strcspn(bare, "=")};
    for (o = options; o->name; o++)
        weigh_word(&g, o->name);
    char hint[64];
    if (g.nearest)
        snprintf(hint, sizeof hint, "Did you mean --%s?", g.nearest);
    return say_usage(g.nearest ? hint : NULL, "unknown option %.*s", (int)strcspn(argument, "="),
                     argument);
}

static status add_operand(settings *s, const char *text)
{
    const command *named = s->command_is_named || s->operand_count > 0 ? NULL : find_command(text);
    /* A folder of profiles may well be called chart, so that word counts only as the first. */
    if (!named || (named == commands && optind != 2 && !s->help)) {
        s->operands[s->operand_count++] = text;
        return STATUS_DONE;
    }
    s->command = named;
    s->command_is_named = true;
    return named->run ? STATUS_DONE : say_usage(NULL, "%s must be the first argument", named->name);
}

static status add_option(parser *p, settings *s, const option_row *o, char *value)
{
    const char *earlier = p->given[o - options], *text = takes_value(o) ? value : "";
    if (earlier && !o->repeats && strcmp(earlier, text) != 0)
        return say_usage("Only one of them could count.",
                         "--%s is given twice, as \"%s\" and \"%s\"", o->name, earlier, text);
    p->given[o - options] = text;
    return o->set(s, o, value);
}

static status read_arguments(parser *p, int count, char **arguments, settings *s)
{
    for (int code, at = optind;
         (code = getopt_long(count, arguments, p->letters, p->long_options, NULL)) != -1;
         at = optind) {
        const option_row *o = option_of(code);
        status result = code == OPERAND ? add_operand(s, optarg)
                        : o             ? add_option(p, s, o, optarg)
                                        : refuse_option(arguments[at], optopt);
        if (result != STATUS_DONE)
            return result;
    }
    while (optind < count)
        s->operands[s->operand_count++] = arguments[optind++];
    return STATUS_DONE;
}

static status check_operands(const settings *s)
{
    const command *c = s->command;
    size_t count = s->operand_count, from_stdin = s->baseline && strcmp(s->baseline, "-") == 0;
    for (size_t i = 0; i < count; i++)
        from_stdin += strcmp(s->operands[i], "-") == 0;
    if (from_stdin > 1)
        return say_usage(NULL, "standard input can be read only once");
    if (count >= c->least && (count <= c->most || s->out_dir))
        return STATUS_DONE;
    if (c->bit != FOR_CHART)
        return say_usage(NULL, "%s takes %s", c->name, c->wanted);
    return count == 0
               ? say_usage(NULL, "no profile given: name one, or - for standard input")
               : say_usage("To draw several, give --out-dir DIR.", "one chart takes %s", c->wanted);
}

/* "ldvplot sumary run.hp" would otherwise be taken for two profiles. */
static status check_command(const settings *s)
{
    const char *first = !s->command_is_named && s->operand_count > 1 ? s->operands[0] : ".";
    if (strpbrk(first, "./") || find_command(first) || access(first, F_OK) == 0)
        return STATUS_DONE;
    guess g = {.text = first, .length = strlen(first)};
    for (const command *c = commands + 1; c->name; c++)
        weigh_word(&g, c->name);
    word_list known = list_commands(~commands->bit, "|");
    return g.nearest ? refuse_word(&g, "command", &known) : STATUS_DONE;
}

/* Refuses an option, or one `value` of it (which may be NULL), that only `takers` take. */
static status refuse_for_command(const settings *s, const option_row *o, const char *value,
                                 command_set takers)
{
    char what[64], hint[sizeof(word_list) + 64];
    snprintf(what, sizeof what, "--%s%s%s", o->name, value ? " " : "", value ? value : "");
    if (!s->command_is_named)
        return say_usage(NULL, "%s applies only to `ldvplot %s`", what,
                         list_commands(takers, "|").s);
    snprintf(hint, sizeof hint, "It would change nothing there. It is for: %s.",
             list_commands(takers, ", ").s);
    return say_usage(hint, "%s does not apply to %s", what, s->command->name);
}

static status check_options(const parser *p, const settings *s)
{
    for (const option_row *o = options; o->name; o++)
        if (p->given[o - options] && !(o->commands & s->command->bit))
            return refuse_for_command(s, o, NULL, o->commands);
    if (s->output && s->out_dir)
        return say_usage(NULL, "give either -o or --out-dir");
    if (!s->out_dir && s->format_count > 1)
        return say_usage(NULL, "a list of formats needs --out-dir");
    return STATUS_DONE;
}

static status check_effects(const parser *p, const settings *s)
{
    for (const option_row *o = options; o->name; o++) {
        const char *text = p->given[o - options];
        const choice *c = text && o->choices ? find_choice(o->choices, text, strlen(text)) : NULL;
        if (c && !is_offered(c, s->command->bit))
            return refuse_for_command(s, o, c->word, c->commands);
        const char *reason = text && o->idle ? o->idle(s) : NULL;
        if (reason)
            return say_usage(NULL, "--%s %s", o->name, reason);
    }
    return STATUS_DONE;
}

/* Without --only, these queries count a trace's void and drag, and all others its whole heap. */
static bool is_about_waste(const ldv_query *query)
{
    ldv_grouping by = query->by;
    return query->view == LDV_VIEW_WASTE || by == LDV_BY_STATE || by == LDV_BY_COST_CENTRE ||
           by == LDV_BY_MODULE || by == LDV_BY_TYPE || by == LDV_BY_DESCRIPTION;
}

static status settle(const parser *p, settings *s)
{
    if (!s->states_are_chosen && !is_about_waste(&s->query))
        s->query.only = LDV_ALL_STATES;
    if (s->baseline && !has_budget(s, LDV_BUDGET_GROWTH))
        s->budgets[s->budget_count++] = (ldv_budget){.kind = LDV_BUDGET_GROWTH, .is_percent = true};
    if (check_command(s) || check_options(p, s) || check_operands(s) ||
        (s->command->bit & FOR_READING && settle_formats(s)) || check_effects(p, s))
        return STATUS_USAGE;
    ldv_error error;
    return ldv_query_is_valid(&s->query, &error) ? STATUS_DONE : say_error(stderr, NULL, &error);
}

status parse_arguments(int count, char **arguments, settings *s)
{
    *s = (settings){
        .command = commands,
        .query = ldv_query_default(),
        .operands = checked(calloc((size_t)count + 1, sizeof *s->operands)),
        .groups = checked(calloc((size_t)count + 1, sizeof *s->groups)),
        .budgets = checked(calloc((size_t)count + 1, sizeof *s->budgets)),
    };
    parser p = new_parser();
    status result = read_arguments(&p, count, arguments, s);
    if (result == STATUS_DONE && !s->help && !s->version)
        result = settle(&p, s);
    free(p.long_options);
    free(p.letters);
    free(p.given);
    return result;
}

void free_settings(settings *s)
{
    free(s->operands);
    free(s->groups);
    free(s->budgets);
}
