#include "cli/arguments.h"
#include "cli/command_table.h"
#include "cli/help.h"
#include "cli/interrupts.h"

#include <signal.h>
#include <string.h>

static status dispatch(const settings *s)
{
    if (s->help && s->command_is_named)
        print_command_help(stdout, s->command);
    else if (s->help)
        print_overview(stdout);
    else if (s->version)
        printf("ldvplot %s\n", ldv_version());
    else
        return s->command->run(s);
    return fflush(stdout) == 0 ? STATUS_DONE : STATUS_UNUSABLE;
}

/* The command of exactly this name, if it reads its own flags. */
static const command *find_unparsed(const char *name)
{
    const command *c = find_command(name);
    return c && c->run_unparsed && strcmp(c->name, name) == 0 ? c : NULL;
}

static status start(int count, char **arguments)
{
    if (count < 1)
        return STATUS_USAGE;
    const char *slash = strrchr(arguments[0], '/');
    const command *linked = find_unparsed(slash ? slash + 1 : arguments[0]);
    if (linked)
        return linked->run_unparsed(count, arguments);
    if (count == 1) {
        print_overview(stderr);
        return STATUS_USAGE;
    }
    const command *named = find_unparsed(arguments[1]);
    if (named)
        return named->run_unparsed(count - 1, arguments + 1);
    settings s;
    status result = parse_arguments(count, arguments, &s);
    if (result == STATUS_DONE)
        result = dispatch(&s);
    free_settings(&s);
    return result;
}

int main(int count, char **arguments)
{
    /* Past a file-size limit, a write must fail and be reported like any other. */
    signal(SIGXFSZ, SIG_IGN);
    watch_for_interrupts();
    return (int)start(count, arguments);
}
