/* From the command line to settings. */
#include "cli/options.h"

#include "cli/allocation.h"
#include "cli/messages.h"
#include "cli/words.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    OPERAND = 1,     /* as getopt returns one */
    FIRST_LONG = 256 /* the code of option 0 */
};

static option_id option_of(int code)
{
    option_id id = 0;
    while (id < OPTION_COUNT && code != FIRST_LONG + (int)id &&
           !(code && code == options[id].letter))
        id++;
    return id;
}

static status refuse_option(const char *argument, int code)
{
    option_id id = option_of(code);
    if (id < OPTION_COUNT)
        return say_usage(NULL, "--%s %s", options[id].name,
                         options[id].value ? "needs a value" : "takes no value");
    char names[OPTION_COUNT * sizeof(word)], *end = names;
    for (id = 0; id < OPTION_COUNT; id++)
        end += snprintf(end, sizeof(word), "%s|", options[id].name);
    const char *bare = argument + strspn(argument, "-");
    word nearest = nearest_word(names, bare, strcspn(bare, "="));
    char hint[64];
    snprintf(hint, sizeof hint, "Did you mean --%s?", nearest.s);
    return say_usage(*nearest.s ? hint : NULL, "unknown option %.*s", (int)strcspn(argument, "="),
                     argument);
}

static void add_operand(settings *s, const char *text, bool may_be_command)
{
    int named = may_be_command ? find_word(COMMANDS, text, strlen(text)) : -1;
    if (named > COMMAND_CHART && s->command == COMMAND_CHART && s->operand_count == 0)
        s->command = (command)named;
    else
        s->operands[s->operand_count++] = text;
}

static status read_arguments(int count, char **arguments, settings *s, bool *given)
{
    struct option long_options[OPTION_COUNT + 1] = {{0}};
    char letters[2 * OPTION_COUNT + 3] = "-:", *end = letters + 2;
    for (int id = 0; id < OPTION_COUNT; id++) {
        const option_spec *o = &options[id];
        long_options[id] = (struct option){o->name, o->value ? required_argument : no_argument,
                                           NULL, FIRST_LONG + id};
        if (o->letter)
            end += snprintf(end, 3, "%c%s", o->letter, o->value ? ":" : "");
    }
    for (int code, at = optind;
         (code = getopt_long(count, arguments, letters, long_options, NULL)) != -1; at = optind) {
        option_id id = option_of(code);
        if (code == OPERAND)
            add_operand(s, optarg, true);
        else if (id == OPTION_COUNT)
            return refuse_option(arguments[at], optopt);
        else if (!(given[id] = set_option(s, id, optarg)))
            return STATUS_USAGE;
        if (s->command == COMMAND_HP2PS)
            return say_usage(NULL, "hp2ps must be the first argument");
    }
    while (optind < count)
        add_operand(s, arguments[optind++], false);
    return STATUS_DONE;
}

static status check_operands(const settings *s)
{
    static const struct {
        size_t least, most;
        const char *wanted;
    } needs[] = {
        [COMMAND_CHART] = {1, 1, "one profile"},
        [COMMAND_SUMMARY] = {1, SIZE_MAX, "one or more profiles"},
        [COMMAND_TABLE] = {1, 1, "one profile"},
        [COMMAND_DIFF] = {2, 2, "two profiles, BEFORE and AFTER"},
        [COMMAND_CHECK] = {1, SIZE_MAX, "one or more profiles"},
        [COMMAND_PROBE] = {1, 1, "one folder, such as ."},
    };
    size_t count = s->operand_count, from_stdin = s->baseline && strcmp(s->baseline, "-") == 0;
    for (size_t i = 0; i < count; i++)
        from_stdin += strcmp(s->operands[i], "-") == 0;
    if (from_stdin > 1)
        return say_usage(NULL, "standard input can be read only once");
    if (count >= needs[s->command].least && (count <= needs[s->command].most || s->out_dir))
        return STATUS_DONE;
    if (s->command != COMMAND_CHART)
        return say_usage(NULL, "%s takes %s", word_at(COMMANDS, s->command).s,
                         needs[s->command].wanted);
    return count == 0
               ? say_usage(NULL, "no profile given: name one, or - for standard input")
               : say_usage("To draw several, give --out-dir DIR.", "one chart takes one profile");
}

/* "ldvplot sumary run.hp" would otherwise be taken for two profiles. */
static status check_command(const settings *s)
{
    const char *first = s->command == COMMAND_CHART && s->operand_count > 1 ? s->operands[0] : ".";
    if (strpbrk(first, "./") || access(first, F_OK) == 0 ||
        !*nearest_word(COMMANDS, first, strlen(first)).s)
        return STATUS_DONE;
    choose_word(strchr(COMMANDS, '|') + 1, first, strlen(first), "command");
    return STATUS_USAGE;
}

static status check_options(const settings *s, const bool *given)
{
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        if (!given[id] || options[id].commands & 1U << s->command)
            continue;
        if (s->command == COMMAND_CHART)
            return say_usage(NULL, "--%s applies only to `ldvplot check`", options[id].name);
        return say_usage(NULL, "--%s does not apply to %s", options[id].name,
                         word_at(COMMANDS, s->command).s);
    }
    if (s->output && s->out_dir)
        return say_usage(NULL, "give either -o or --out-dir");
    if (!s->out_dir && (s->shared_scale || s->format_count > 1))
        return say_usage(NULL, "%s needs --out-dir",
                         s->shared_scale ? "--shared-scale" : "a list of formats");
    if (given[OPTION_MAX_GROWTH] && !s->baseline)
        return say_usage(NULL, "--max-growth needs --baseline FILE");
    if (s->style.y_max > 0 && s->query.view == LDV_VIEW_SHARE)
        return say_usage(NULL, "--y-max does not apply to the share view");
    ldv_error error;
    return ldv_query_is_valid(&s->query, &error) ? STATUS_DONE : say_error(stderr, NULL, &error);
}

status parse_arguments(int count, char **arguments, settings *s)
{
    *s = (settings){
        .query = ldv_query_default(),
        .operands = checked(calloc((size_t)count + 1, sizeof *s->operands)),
        .budgets = checked(calloc((size_t)count + 1, sizeof *s->budgets)),
    };
    bool given[OPTION_COUNT] = {0};
    status result = read_arguments(count, arguments, s, given);
    if (result != STATUS_DONE || s->help || s->version)
        return result;
    if (given[OPTION_ONLY] && !given[OPTION_BY])
        s->query.by = LDV_BY_COST_CENTRE;
    if (s->baseline && !given[OPTION_MAX_GROWTH])
        s->budgets[s->budget_count++] = (ldv_budget){.kind = LDV_BUDGET_GROWTH, .is_percent = true};
    return check_command(s) || check_options(s, given) || check_operands(s) ? STATUS_USAGE
                                                                            : STATUS_DONE;
}

void free_settings(settings *s)
{
    free(s->operands);
    free(s->budgets);
}
