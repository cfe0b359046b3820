#include "cli/interrupts.h"
#include "cli/options.h"

#include <signal.h>
#include <string.h>

static status dispatch(const settings *s)
{
    static status (*const commands[])(const settings *) = {
        [COMMAND_CHART] = run_chart, [COMMAND_SUMMARY] = run_summary, [COMMAND_TABLE] = run_table,
        [COMMAND_DIFF] = run_diff,   [COMMAND_CHECK] = run_check,     [COMMAND_PROBE] = run_probe,
    };
    if (s->help)
        print_help(stdout);
    else if (s->version)
        printf("ldvplot %s\n", ldv_version());
    else
        return s->out_dir ? run_batch(s) : commands[s->command](s);
    return fflush(stdout) == 0 ? STATUS_DONE : STATUS_UNUSABLE;
}

int main(int count, char **arguments)
{
    /* Past a file-size limit, a write must fail and be reported like any other. */
    signal(SIGXFSZ, SIG_IGN);
    watch_for_interrupts();
    if (count < 1)
        return STATUS_USAGE;
    const char *slash = strrchr(arguments[0], '/');
    if (strcmp(slash ? slash + 1 : arguments[0], "hp2ps") == 0)
        return (int)run_hp2ps(count, arguments);
    if (count == 1) {
        print_help(stderr);
        return STATUS_USAGE;
    }
    if (strcmp(arguments[1], "hp2ps") == 0)
        return (int)run_hp2ps(count - 1, arguments + 1);
    settings s;
    status result = parse_arguments(count, arguments, &s);
    if (result == STATUS_DONE)
        result = dispatch(&s);
    free_settings(&s);
    return (int)result;
}
