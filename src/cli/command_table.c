#include "cli/command_table.h"

#include <strings.h>

const command commands[] = {
    {
        .name = "chart",
        .bit = FOR_CHART,
        .run = run_chart,
        .least = 1,
        .most = 1,
        .wanted = "one profile",
        .usual_format = LDV_FORMAT_SVG,
        .forms = {"[-o OUT] [options] PROFILE", "--out-dir DIR [options] PATH..."},
        .about = "Draws a chart or a page, or one for each profile of a batch.\n"
                 "It is what runs when no command is named.",
        .examples = {{"-o out.svg run.hp", "a chart; also .pdf .png .ps .eps"},
                     {"-o run.html run.eventlog", "a page to explore"},
                     {"--by holder run.ldv", "what keeps the memory alive"},
                     {"--out-dir charts profiles/", "many charts, and a gallery"}},
    },
    {
        .name = "summary",
        .bit = FOR_SUMMARY,
        .run = run_summary,
        .least = 1,
        .most = SIZE_MAX,
        .wanted = "one or more profiles",
        .usual_format = LDV_FORMAT_TEXT,
        .forms = {"summary [options] PATH..."},
        .about = "Says what is wrong with a profile, and what to do next.\n"
                 "It also gives the peak, the waste and the largest bands.",
        .examples = {{"summary run.hp", "what is wrong, and what to do next"}},
    },
    {
        .name = "table",
        .bit = FOR_TABLE,
        .run = run_table,
        .least = 1,
        .most = 1,
        .wanted = "one profile",
        .usual_format = LDV_FORMAT_TEXT,
        .forms = {"table [options] PROFILE"},
        .about = "Writes one row for each census.",
        .examples = {{"table --format csv run.hp", "one row per census"}},
    },
    {
        .name = "diff",
        .bit = FOR_DIFF,
        .run = run_diff,
        .least = 2,
        .most = 2,
        .wanted = "two profiles, BEFORE and AFTER",
        .usual_format = LDV_FORMAT_TEXT,
        .forms = {"diff [options] BEFORE AFTER"},
        .about = "Puts two runs on one scale, and says what changed: as text, a chart or a page.\n"
                 "BEFORE may be a saved JSON summary.",
        .examples = {{"diff -o fix.svg old.hp new.hp", "two runs on one scale"}},
    },
    {
        .name = "check",
        .bit = FOR_CHECK,
        .run = run_check,
        .least = 1,
        .most = SIZE_MAX,
        .wanted = "one or more profiles",
        .usual_format = LDV_FORMAT_TEXT,
        .forms = {"check [budgets] [options] PATH..."},
        .about = "Checks that profiles keep within the budgets that are given.\n"
                 "A corrupt or unfinished profile fails.\n"
                 "A budget that cannot be judged is an error.",
        .examples = {{"check --fail-on grows run.hp", "a gate for CI"}},
    },
    {
        .name = "probe",
        .bit = FOR_PROBE,
        .run = run_probe,
        .least = 1,
        .most = 1,
        .wanted = "one folder, such as .",
        .forms = {"probe DIR"},
        .about = "Writes the trace recorder to DIR, and prints the GHC flags that link it.",
        .examples = {{"probe .", "GHC flags that record a .ldv trace"}},
    },
    {
        .name = "hp2ps",
        .bit = FOR_HP2PS,
        .run_unparsed = run_hp2ps,
        .forms = {"hp2ps [flags] [file[.hp]]"},
        .about = "Takes the flags and file names of hp2ps.\n"
                 "A link to ldvplot that is named hp2ps does the same.",
        .examples = {{"hp2ps -c run.hp", "for scripts written for hp2ps"}},
    },
    {0},
};

const command *find_command(const char *name)
{
    for (const command *c = commands; c->name; c++)
        if (strcasecmp(c->name, name) == 0)
            return c;
    return NULL;
}

word_list list_commands(command_set which, const char *separator)
{
    word_list list = {{0}};
    for (const command *c = commands; c->name; c++)
        if (c->bit & which)
            add_word(&list, separator, c->name);
    return list;
}
