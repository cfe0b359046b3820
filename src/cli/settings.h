/* What the command line asks for. */
#ifndef LDV_CLI_SETTINGS_H
#define LDV_CLI_SETTINGS_H

#include <ldvplot.h>

/* The exit statuses. With several inputs, the highest wins. */
typedef enum {
    STATUS_DONE,
    STATUS_FINDING,
    STATUS_USAGE,
    STATUS_UNUSABLE,
} status;

static inline status worse(status a, status b)
{
    return a > b ? a : b;
}

typedef enum {
    COMMAND_CHART,
    COMMAND_SUMMARY,
    COMMAND_TABLE,
    COMMAND_DIFF,
    COMMAND_CHECK,
    COMMAND_PROBE,
    COMMAND_HP2PS,
} command;

enum {
    FORMAT_COUNT = LDV_FORMAT_CSV + 1
};

typedef struct {
    command command;
    const char **operands;
    size_t operand_count;
    const char *output, *out_dir, *baseline;
    ldv_format formats[FORMAT_COUNT];
    size_t format_count;
    ldv_query query;
    ldv_style style;
    ldv_budget *budgets;
    size_t budget_count;
    size_t threads; /* 0 is one for each core */
    bool shared_scale, lenient, quiet, help, version;
} settings;

status run_chart(const settings *s);
status run_batch(const settings *s);
status run_summary(const settings *s);
status run_table(const settings *s);
status run_diff(const settings *s);
status run_check(const settings *s);
status run_probe(const settings *s);
status run_hp2ps(int count, char **arguments);

#endif
