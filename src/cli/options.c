#include "cli/options.h"

#include "cli/formats.h"
#include "cli/idle.h"
#include "cli/values.h"

static const section output = {"Output", NULL};
static const section showing = {"What to show", NULL};
static const section appearance = {"Appearance", NULL};
static const section budgets = {
    "Budgets for check",
    "A SIZE is in bytes, or has a unit: 64MB is decimal, and 64MiB or 64M binary.\n"
    "A LIMIT is either a SIZE, which limits the peak, or a percentage, which limits\n"
    "the share of heap-time (size multiplied by how long it lasted).\n"
    "A figure that equals its budget passes."};
static const section general = {"General", NULL};

/* clang-format off */
static const choice views[] = {
    {"stack", LDV_VIEW_STACK, FOR_READING},
    {"share", LDV_VIEW_SHARE, FOR_DRAWING},
    {"lines", LDV_VIEW_LINES, FOR_DRAWING},
    {"stream", LDV_VIEW_STREAM, FOR_DRAWING},
    {"flame", LDV_VIEW_FLAME, FOR_DRAWING},
    {"waste", LDV_VIEW_WASTE, FOR_SHOWING},
    {"memory", LDV_VIEW_MEMORY, FOR_READING},
    {"sparks", LDV_VIEW_SPARKS, FOR_SHOWING},
    {"ticky", LDV_VIEW_TICKY, FOR_SHOWING},
    {0},
};

static const choice groupings[] = {
    {"owner", LDV_BY_OWNER, 0},
    {"cost-centre", LDV_BY_COST_CENTRE, 0},
    {"function", LDV_BY_FUNCTION, 0},
    {"module", LDV_BY_MODULE, 0},
    {"package", LDV_BY_PACKAGE, 0},
    {"type", LDV_BY_TYPE, 0},
    {"description", LDV_BY_DESCRIPTION, 0},
    {"closure", LDV_BY_CLOSURE, 0},
    {"location", LDV_BY_LOCATION, 0},
    {"holder", LDV_BY_HOLDER, 0},
    {0},
};

static const choice states[] = {
    {"void", LDV_ONLY_VOID, 0},
    {"drag", LDV_ONLY_DRAG, 0},
    {"lag", LDV_ONLY_LAG, 0},
    {"use", LDV_ONLY_USE, 0},
    {"inherent", LDV_ONLY_INHERENT, 0},
    {"all", LDV_ALL_STATES, 0},
    {0},
};

static const choice sorts[] = {
    {"area", LDV_SORT_AREA, 0},
    {"peak", LDV_SORT_PEAK, 0},
    {"growth", LDV_SORT_GROWTH, 0},
    {"stddev", LDV_SORT_STDDEV, 0},
    {"name", LDV_SORT_NAME, 0},
    {0},
};

static const choice themes[] = {
    {"light", LDV_THEME_LIGHT, 0},
    {"dark", LDV_THEME_DARK, 0},
    {"print", LDV_THEME_PRINT, 0},
    {0},
};

const option_row options[] = {
    {"output", 'o', FOR_READING, &output, .common = true,
     .value = "FILE", .completes = COMPLETE_FILE, TO_PATH(output),
     .help = "write here, in the format that its extension names",
     .manual = "Write to this file, whose extension picks the format.\n"
               "`-` is standard output."},
    {"format", 0, FOR_READING, &output, .common = true,
     .choices = format_choices, .set = set_formats,
     .help = "the format, if the output's name does not say",
     .manual = "Write in this format, where the output has no extension that names one.\n"
               "With `--out-dir`, it may be a list such as svg,png."},
    {"watch", 0, FOR_CHART, &output, .common = true,
     TO_SWITCH(watches), .idle = idle_watch,
     .help = "draw again whenever the profile changes, until Ctrl-C",
     .manual = "Write the chart or the page again whenever the profile changes, until interrupted.\n"
               "The profile need not exist yet, and a reading that fails leaves the last output in place.\n"
               "The input and the output must both be files.\n"
               "With `--from -5min`, it shows the last five minutes of a running program.\n"
               "GHC writes a -hb profile only at exit.\n"
               "It writes an eventlog only when its buffer is full, unless the program is run with\n"
               "`+RTS --eventlog-flush-interval=1`, which needs GHC 9.2 or later."},
    {"out-dir", 0, FOR_CHART, &output, .common = true,
     .value = "DIR", .completes = COMPLETE_FOLDER, TO_PATH(out_dir),
     .help = "draw each profile into DIR, and list all in index.html",
     .manual = "Draw a chart for each profile, and write the gallery DIR/index.html."},
    {"shared-scale", 0, FOR_CHART, &output,
     TO_SWITCH(shared_scale), .idle = idle_shared_scale,
     .help = "give every chart of --out-dir the same axes",
     .manual = "Give every chart of a batch the same axes."},
    {"jobs", 'j', FOR_CHART, &output,
     .value = "N", TO_COUNT(threads), .idle = idle_without_batch,
     .help = "threads for --out-dir (default: all cores)",
     .manual = "The number of threads for a batch.\n"
               "The default is one for each core."},

    {"view", 0, FOR_READING, &showing, .common = true,
     .choices = views, TO_ENUM(query.view), .idle = idle_view,
     .help = "what is shown, and how",
     .manual = "`stack`, the default, piles the bands up, and `share` stretches the pile to 100%.\n"
               "`lines` draws each band by itself, and `stream` centres the pile.\n"
               "`flame` shows the heap at one moment as a tree.\n"
               "`waste` adds up a biography's void and drag as the run goes on.\n"
               "`memory`, `sparks` and `ticky` show an eventlog's counters: the size of the heap,\n"
               "what became of the sparks, and what each ticky counter allocated."},
    {"by", 0, FOR_READING, &showing, .common = true,
     .choices = groupings, TO_ENUM(query.by), .idle = idle_grouping,
     .help = "sum the bands that have this in common",
     .manual = "Sum the bands that have the same module, type or other property.\n"
               "Those that lack the property are summed as (none).\n"
               "A trace then shows who allocated the data, in place of its five states.\n"
               "An `owner` is a cost-centre stack or, in a build without them, a closure and its place in the source.\n"
               "A `holder` is what keeps the data alive."},
    {"depth", 0, FOR_READING, &showing,
     .value = "N", TO_COUNT(query.depth), .idle = idle_depth,
     .help = "keep N frames of a stack, or N parts of a module name",
     .manual = "Keep the N innermost frames of each stack.\n"
               "With `--by module`, keep the first N parts of each module's name."},
    {"group", 0, FOR_READING, &showing, .repeats = true,
     .value = "NAME=REGEX", .set = add_group, .idle = idle_grouping,
     .help = "sum the bands that match as NAME; may be repeated",
     .manual = "Sum the bands whose name or location matches as NAME.\n"
               "A band that matches several groups joins the first."},
    {"only", 0, FOR_READING, &showing,
     .choices = states, .set = set_only, .idle = idle_grouping,
     .help = "count only these states of a trace, as in void,drag",
     .manual = "Count only the data of a trace that is in these states, which commas separate.\n"
               "The default is void,drag with `--by cost-centre`, `module`, `type` or `description`, and otherwise all.\n"
               "It implies `--by owner` if `--by` is not given."},
    {"bands", 0, FOR_SHOWING, &showing, .common = true,
     .value = "N", .set = set_bands, .target = offsetof(settings, query.bands), .idle = idle_band_count,
     .help = "show N bands and OTHER (default 12; 0 shows all)",
     .manual = "Show N bands, and the sum of the rest as OTHER.\n"
               "The default is 12, and 0 shows every band.\n"
               "Without this option, a band that is too thin to see gets no row in the legend."},
    {"sort", 0, FOR_SHOWING, &showing,
     .choices = sorts, TO_ENUM(query.sort), .idle = idle_order,
     .help = "choose and order the bands by this (default area)",
     .manual = "Rank the bands by this, which decides both those that are shown and their order.\n"
               "The default is `area`, which is a band's size multiplied by how long it lasted.\n"
               "A biography's order is fixed."},
    {"reverse", 0, FOR_SHOWING, &showing,
     TO_SWITCH(query.reverse), .idle = idle_order,
     .help = "stack the bands the other way up",
     .manual = "Stack the same bands the other way up."},
    {"include", 0, FOR_SHOWING, &showing, .common = true,
     .value = "REGEX", TO_TEXT(query.include), .idle = idle_filter,
     .help = "show only these bands; totals do not change",
     .manual = "Show only the bands whose name or location matches this POSIX extended regular expression.\n"
               "Totals do not change."},
    {"exclude", 0, FOR_SHOWING, &showing,
     .value = "REGEX", TO_TEXT(query.exclude), .idle = idle_filter,
     .help = "show all but these bands",
     .manual = "Show all but the bands that match.\n"
               "Totals do not change."},
    {"from", 0, FOR_READING, &showing, .common = true,
     .value = "T", TO_TEXT(query.from), .idle = idle_window,
     .help = "start at a marker or a time; -5min counts from the end",
     .manual = "Start at a time (0.5, 200ms, 2min), or at the first marker with this text.\n"
               "A negative time counts back from the end of each run, so -5min gives the last five minutes.\n"
               "The end is the last census or, in a view of counters, their last point.\n"
               "Every figure then describes only that part of the run."},
    {"to", 0, FOR_READING, &showing, .common = true,
     .value = "T", TO_TEXT(query.to), .idle = idle_window,
     .help = "end at a time or a marker",
     .manual = "End at a time, or at the first marker with this text after the start.\n"
               "A negative time counts back from the end."},
    {"at", 0, FOR_DRAWING, &showing,
     .value = "WHEN", TO_TEXT(query.at),
     .help = "a flame graph's moment: peak, end, all, time or marker",
     .manual = "The moment of a flame graph: `peak` (the default), `end`, a time, or a marker's text.\n"
               "A negative time counts back from the end.\n"
               "`all` shows the whole run, as each band's size multiplied by how long it lasted."},
    {"markers", 0, FOR_READING, &showing,
     .value = "REGEX", TO_TEXT(query.markers), .idle = idle_markers,
     .help = "show the markers and traceEvent messages that match",
     .manual = "Show only the markers that match.\n"
               "An eventlog's traceEvent messages that match are markers too."},
    {"binary", 0, FOR_READING, &showing, .repeats = true,
     .value = "FILE", .completes = COMPLETE_FILE, .set = add_binary, .idle = idle_binary,
     .help = "name addresses from this executable's symbols",
     .manual = "Name the addresses of a -hi profile or a trace from this executable's symbols.\n"
               "To compare two builds with `diff` or `--baseline`, give one for each run, the earlier first."},

    {"size", 0, FOR_DRAWING, &appearance, .common = true,
     .value = "WxH", .set = set_size, .idle = idle_without_chart,
     .help = "the size in pixels (default 1000x560)",
     .manual = "The size in pixels, or in points for PDF and PostScript.\n"
               "The default is 1000x560, and taller if the legend needs it."},
    {"scale", 0, FOR_DRAWING, &appearance,
     .value = "F", TO_FACTOR(style.scale), .idle = idle_without_picture,
     .help = "magnify everything; 2 for a sharp PNG",
     .manual = "Magnify everything in a picture."},
    {"theme", 0, FOR_DRAWING, &appearance, .common = true,
     .choices = themes, .set = set_theme, .target = offsetof(settings, style.theme), .idle = idle_without_chart,
     .help = "the colours",
     .manual = "The colours.\n"
               "`print` uses greys and patterns.\n"
               "Without this option, a page follows the reader's dark mode."},
    {"title", 0, FOR_DRAWING, &appearance, .common = true,
     .value = "TEXT", TO_TEXT(style.title), .idle = idle_without_chart,
     .help = "show this in place of the program's name and RTS flags",
     .manual = "Show this instead of the profiled program's name and RTS flags.\n"
               "In a batch, it is also the title of the gallery."},
    {"y-max", 0, FOR_DRAWING, &appearance,
     .value = "SIZE", TO_BYTES(style.y_max), .idle = idle_without_value_axis,
     .help = "the top of the axis, such as 64MiB",
     .manual = "The top of the value axis."},
    {"bare", 0, FOR_DRAWING, &appearance,
     TO_SWITCH(style.bare), .idle = idle_without_picture,
     .help = "draw only the axes, the bands and the legend",
     .manual = "Draw only the axes, the bands and the legend, for a figure that gets its own caption."},
    {"no-markers", 0, FOR_DRAWING, &appearance,
     TO_SWITCH(style.no_markers), .idle = idle_without_time_axis,
     .help = "leave markers out",
     .manual = "Leave markers out."},

    {"fail-on", 0, FOR_CHECK, &budgets,
     .value = "CODES", TO_BUDGET(LDV_BUDGET_FINDINGS),
     .help = "findings that fail the check, such as grows,thunks",
     .manual = "Fail if the profile has a finding with one of these codes, such as `grows,thunks`.\n"
               "It is an error if the profile could show none of them."},
    {"max-peak", 0, FOR_CHECK, &budgets,
     .value = "SIZE", TO_BUDGET(LDV_BUDGET_PEAK),
     .help = "limit the largest census",
     .manual = "Limit the largest census or, with `--view memory`, the largest size of the heap."},
    {"max-waste", 0, FOR_CHECK, &budgets,
     .value = "LIMIT", TO_BUDGET(LDV_BUDGET_WASTE),
     .help = "limit the sum of void and drag",
     .manual = "Limit the sum of VOID and DRAG."},
    {"max-void", 0, FOR_CHECK, &budgets,
     .value = "LIMIT", TO_BUDGET(LDV_BUDGET_VOID),
     .help = "limit void alone",
     .manual = "Limit VOID alone."},
    {"max-drag", 0, FOR_CHECK, &budgets,
     .value = "LIMIT", TO_BUDGET(LDV_BUDGET_DRAG),
     .help = "limit drag alone",
     .manual = "Limit DRAG alone."},
    {"max-band", 0, FOR_CHECK, &budgets,
     .value = "REGEX=LIMIT", TO_BUDGET(LDV_BUDGET_BAND),
     .help = "limit the sum of the bands that match",
     .manual = "Limit the sum of the bands that match."},
    {"baseline", 0, FOR_CHECK, &budgets,
     .value = "FILE", .completes = COMPLETE_FILE, TO_PATH(baseline),
     .help = "compare the peak with a profile or a JSON summary",
     .manual = "Compare the peak with that of a profile, or of a saved JSON summary."},
    {"max-growth", 0, FOR_CHECK, &budgets,
     .value = "P%", TO_BUDGET(LDV_BUDGET_GROWTH), .idle = idle_without_baseline,
     .help = "how far the peak may pass the baseline's (default 0%)",
     .manual = "Fail if the peak is more than this percentage above the baseline's.\n"
               "The default is 0%."},

    {"show-arguments", 0, FOR_DRAWING | FOR_SUMMARY, &general,
     TO_SWITCH(query.show_arguments),
     .help = "show the profiled program's own arguments",
     .manual = "Show the profiled program's own arguments.\n"
               "They may hold a password, so by default no output has them."},
    {"cabal", 0, FOR_PROBE, &general,
     TO_SWITCH(cabal),
     .help = "print the probe's flags for cabal, not for ghc",
     .manual = "With `probe`, print flags for `cabal run` or `cabal build` instead of GHC's.\n"
               "They change no file of the package."},
    {"lenient", 0, FOR_READING, &general, .common = true,
     TO_SWITCH(lenient),
     .help = "a corrupt or unfinished profile does not fail",
     .manual = "Broken invariants and an unfinished run do not fail the command."},
    {"quiet", 'q', FOR_ALL, &general, .common = true,
     TO_SWITCH(quiet),
     .help = "no warnings and no progress",
     .manual = "Show no warnings and no progress."},
    {"help", 'h', FOR_ALL, &general, .common = true,
     TO_SWITCH(help),
     .help = "show the help",
     .manual = "Show the common options or, after a command, all that it takes."},
    {"version", 0, FOR_ALL, &general, .common = true,
     TO_SWITCH(version),
     .help = "show the version",
     .manual = "Show the version."},
    {0},
};
/* clang-format on */
