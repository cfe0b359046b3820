#include "cli/arguments.h"
#include "cli/command_table.h"
#include "cli/crashes.h"
#include "cli/help.h"
#include "cli/interrupts.h"
#include "cli/messages.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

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
    return finish_printing();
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

/* A closed standard descriptor would go to the next file opened, and messages would land in that.
 * It is filled with one that is open the wrong way, so that using it still fails. */
static bool fill_standard_descriptors(ldv_error *error)
{
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0 &&
            open("/dev/null", fd == STDIN_FILENO ? O_WRONLY : O_RDONLY) < 0)
            return fail(error, NULL, "cannot open: %s", strerror(errno));
    return true;
}

int main(int count, char **arguments)
{
    ldv_error error;
    if (!fill_standard_descriptors(&error))
        return (int)say_error(stderr, "/dev/null", &error);
    /* Past a file-size limit, a write must fail and be reported like any other. */
    signal(SIGXFSZ, SIG_IGN);
    handle_interrupts();
    handle_crashes();
    return (int)start(count, arguments);
}
