/* What the command line asks for. */
#ifndef LDV_CLI_SETTINGS_H
#define LDV_CLI_SETTINGS_H

#include <ldvplot.h>

/* The exit statuses. With several inputs, the highest wins. */
typedef enum {
    STATUS_DONE,
    STATUS_FAILED,
    STATUS_USAGE,
    STATUS_UNUSABLE,
} status;

static inline status worse(status a, status b)
{
    return a > b ? a : b;
}

/* A bit for each command. */
typedef unsigned command_set;

enum {
    FOR_CHART = 1 << 0,
    FOR_SUMMARY = 1 << 1,
    FOR_TABLE = 1 << 2,
    FOR_DIFF = 1 << 3,
    FOR_CHECK = 1 << 4,
    FOR_PROBE = 1 << 5,
    FOR_HP2PS = 1 << 6,
    FOR_DRAWING = FOR_CHART | FOR_DIFF,
    FOR_SHOWING = FOR_DRAWING | FOR_SUMMARY | FOR_TABLE,
    FOR_READING = FOR_SHOWING | FOR_CHECK,
    FOR_ALL = FOR_READING | FOR_PROBE, /* hp2ps has flags of its own */
};

typedef struct settings settings;

/* A row of the table of commands. */
typedef struct {
    const char *name;
    command_set bit;
    ldv_format usual_format;
    status (*run)(const settings *s);
    status (*run_unparsed)(int count, char **arguments); /* instead, if it reads its own flags */
    size_t least, most;                                  /* operands */
    const char *wanted;                                  /* the same, in words */
    const char *forms[2];                                /* how it is called, after "ldvplot" */
    const char *about;                                   /* a sentence on each line */
    struct {
        const char *arguments, *result;
    } examples[4];
} command;

enum {
    MOST_FORMATS = 16
};

struct settings {
    const command *command;
    bool command_is_named, states_are_chosen;
    const char **operands;
    size_t operand_count;
    const char *output, *out_dir, *baseline;
    ldv_format formats[MOST_FORMATS];
    size_t format_count;
    ldv_query query;
    ldv_style style;
    const char *binaries[2]; /* the second is for the second run of a diff */
    size_t binary_count;
    ldv_group *groups;
    ldv_budget *budgets;
    size_t budget_count;
    size_t threads; /* 0 is one for each core */
    bool watches;   /* the output is written again whenever the input changes */
    bool shared_scale, cabal, lenient, quiet, help, version;
};

static inline bool has_budget(const settings *s, ldv_budget_kind kind)
{
    for (size_t i = 0; i < s->budget_count; i++)
        if (s->budgets[i].kind == kind)
            return true;
    return false;
}

status run_chart(const settings *s);
status run_batch(const settings *s);
status run_summary(const settings *s);
status run_table(const settings *s);
status run_diff(const settings *s);
status run_check(const settings *s);
status run_probe(const settings *s);
status run_hp2ps(int count, char **arguments);

#endif
