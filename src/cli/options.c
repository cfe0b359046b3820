#include "cli/options.h"

enum {
    CHART = 1 << COMMAND_CHART,
    CHECK = 1 << COMMAND_CHECK,
    DRAWING = CHART | 1 << COMMAND_DIFF,
    READING = DRAWING | CHECK | 1 << COMMAND_SUMMARY | 1 << COMMAND_TABLE,
    ALL = READING | 1 << COMMAND_PROBE,
    HELP_COLUMN = 26
};

const option_spec options[OPTION_COUNT] = {
    [OPTION_OUTPUT] = {"output", 'o', READING, "FILE",
                       "its extension picks the format; - is standard output", "Output"},
    [OPTION_FORMAT] = {"format", 0, READING, "FORMAT",
                       "svg pdf png ps eps html; reports: text md json csv", NULL},
    [OPTION_OUT_DIR] = {"out-dir", 0, CHART, "DIR",
                        "a chart per profile, and index.html; --format svg,png", NULL},
    [OPTION_SHARED_SCALE] = {"shared-scale", 0, CHART, NULL,
                             "with --out-dir: the same axes on every chart", NULL},
    [OPTION_JOBS] = {"jobs", 'j', READING, "N", "threads for --out-dir (default: all cores)", NULL},
    [OPTION_VIEW] = {"view", 0, READING, "stack|share|lines|stream|waste|memory|sparks", "",
                     "What to show"},
    [OPTION_BY] = {"by", 0, READING, "cost-centre|module|type|description",
                   "traces: who owns the waste", NULL},
    [OPTION_ONLY] = {"only", 0, READING, "void|drag", "traces: which waste (default: void,drag)",
                     NULL},
    [OPTION_BANDS] = {"bands", 0, READING, "N",
                      "the rest are summed as OTHER (default 12; 0 is all)", NULL},
    [OPTION_SORT] = {"sort", 0, READING, "area|peak|growth|stddev|name",
                     "picks and orders the bands", NULL},
    [OPTION_REVERSE] = {"reverse", 0, READING, NULL, "stack them the other way up", NULL},
    [OPTION_INCLUDE] = {"include", 0, READING, "REGEX",
                        "show only these bands; totals do not change", NULL},
    [OPTION_EXCLUDE] = {"exclude", 0, READING, "REGEX", "show all but these", NULL},
    [OPTION_FROM] = {"from", 0, READING, "T", "start at a time (0.5, 200ms) or at a marker's text",
                     NULL},
    [OPTION_TO] = {"to", 0, READING, "T", "end there", NULL},
    [OPTION_SIZE] = {"size", 0, DRAWING, "WxH", "in pixels (default 1000x560)", "Appearance"},
    [OPTION_SCALE] = {"scale", 0, DRAWING, "F", "magnify everything; 2 for a sharp PNG", NULL},
    [OPTION_THEME] = {"theme", 0, DRAWING, "light|dark|print", "", NULL},
    [OPTION_TITLE] = {"title", 0, DRAWING, "TEXT", "instead of the program's command line", NULL},
    [OPTION_Y_MAX] = {"y-max", 0, DRAWING, "SIZE", "the top of the axis", NULL},
    [OPTION_NO_MARKERS] = {"no-markers", 0, DRAWING, NULL, "leave markers out", NULL},
    [OPTION_MAX_PEAK] = {"max-peak", 0, CHECK, "SIZE", "the largest census",
                         "Budgets for check (SIZE is 64MiB, 64MB, 1.5G or bytes)"},
    [OPTION_MAX_WASTE] = {"max-waste", 0, CHECK, "LIMIT",
                          "void + drag: a SIZE for its peak, P% for its share", NULL},
    [OPTION_MAX_VOID] = {"max-void", 0, CHECK, "LIMIT", "void alone", NULL},
    [OPTION_MAX_DRAG] = {"max-drag", 0, CHECK, "LIMIT", "drag alone", NULL},
    [OPTION_MAX_BAND] = {"max-band", 0, CHECK, "REGEX=LIMIT", "the sum of the bands that match",
                         NULL},
    [OPTION_BASELINE] = {"baseline", 0, CHECK, "FILE", "a profile, or a saved JSON summary", NULL},
    [OPTION_MAX_GROWTH] = {"max-growth", 0, CHECK, "P%",
                           "of the peak, over the baseline's (default 0%)", NULL},
    [OPTION_LENIENT] = {"lenient", 0, READING, NULL,
                        "a corrupt or unfinished profile does not fail", "General"},
    [OPTION_QUIET] = {"quiet", 'q', ALL, NULL, "no warnings and no progress", NULL},
    [OPTION_HELP] = {"help", 'h', ALL, NULL, "show this help", NULL},
    [OPTION_VERSION] = {"version", 0, ALL, NULL, "show the version", NULL},
};

static const char introduction[] =
    "ldvplot draws GHC heap profiles, and says who wastes the memory.\n"
    "\n"
    "  ldvplot -o out.svg run.hp                 a chart; also .pdf .png .ps .eps\n"
    "  ldvplot -o run.html run.eventlog          a page to explore\n"
    "  ldvplot --out-dir charts profiles/        many charts, and a gallery\n"
    "  ldvplot summary run.hp                    peak, waste, and what to do next\n"
    "  ldvplot table --format csv run.hp         one row per census\n"
    "  ldvplot diff -o fix.svg old.hp new.hp     two runs on one scale\n"
    "  ldvplot check --max-peak 64MiB run.hp     a gate for CI\n"
    "  ldvplot probe .                           GHC flags that record a .ldv trace\n"
    "  ldvplot --by cost-centre run.ldv          who wastes the memory\n"
    "  ldvplot hp2ps -c run.hp                   for scripts written for hp2ps\n"
    "\n"
    "Profiles are .hp, .eventlog or .ldv: plain, gzip or zstd; - is standard input.\n";

static const char conclusion[] =
    "\nExit status: 0 done; 1 broken invariants or a failed check; 2 wrong usage;\n"
    "3 unusable input or a failed write. `man ldvplot` has the details.\n";

void print_help(FILE *to)
{
    fputs(introduction, to);
    for (const option_spec *o = options; o < options + OPTION_COUNT; o++) {
        if (o->heading)
            fprintf(to, "\n%s\n", o->heading);
        int width = o->letter ? fprintf(to, "  -%c, --%s", o->letter, o->name)
                              : fprintf(to, "  --%s", o->name);
        if (o->value)
            width += fprintf(to, " %s", o->value);
        int gap = width + 2 > HELP_COLUMN ? 2 : HELP_COLUMN - width;
        fprintf(to, "%*s%s\n", *o->help ? gap : 0, "", o->help);
    }
    fputs(conclusion, to);
}
