#include "cli/hp2ps_flags.h"

#include "cli/messages.h"

#include <math.h>
#include <string.h>

/* hp2ps's page is 648 x 432 points. The chart is laid out half as large again, and scaled to it. */
#define PAGE_WIDTH 648.0
enum {
    LAYOUT_WIDTH = 972,
    LAYOUT_HEIGHT = 648,
    USUAL_BANDS = 20,
    NARROWEST_EPS = 144
};

static const char *read_width(request *r, const char *rest)
{
    double width;
    const char *unit = ldv_parse_number(rest, &width);
    double points = !unit                           ? 0
                    : strcmp(unit, "in") == 0       ? 72
                    : strcmp(unit, "mm") == 0       ? 72 / 25.4
                    : !*unit || !strcmp(unit, "pt") ? 1
                                                    : 0;
    r->format = LDV_FORMAT_EPS;
    r->s.style.scale = points > 0 ? width * points / LAYOUT_WIDTH : 0;
    return points > 0 && width * points > NARROWEST_EPS ? "" : NULL;
}

static bool read_number(const char *text, double *value)
{
    *value = 0;
    const char *rest = *text ? ldv_parse_number(text, value) : text;
    return rest && !*rest;
}

static const char *read_most(request *r, const char *rest)
{
    return read_number(rest, &r->most) && r->most == floor(r->most) ? "" : NULL;
}

static const char *read_threshold(request *r, const char *rest)
{
    return read_number(rest, &r->threshold) && r->threshold <= 5 ? "" : NULL;
}

static const char *read_name_order(request *r, const char *rest)
{
    r->by_name = *rest == '-' ? -1 : 1;
    return rest + (*rest == '-' || *rest == '+');
}

/* Defines the reader of a flag that has no value. */
#define SWITCH(name, field, setting)                                                               \
    static const char *name(request *r, const char *rest)                                          \
    {                                                                                              \
        r->field = (setting);                                                                      \
        return rest;                                                                               \
    }

SWITCH(use_colour, s.style.theme, LDV_THEME_LIGHT)
SWITCH(use_deviation, by_deviation, true)
SWITCH(show_all, most, 0)
SWITCH(fit_key, s.style.height, 0)
SWITCH(reuse_aux, reuses, true)
SWITCH(hide_marks, s.style.no_markers, true)
SWITCH(ask_help, s.help, true)

const hp2ps_flag hp2ps_flags[] = {
    {'c', "", use_colour, "draw in colour"},
    {'d', "", use_deviation, "order the bands by standard deviation"},
    {'e', "<w>[in|mm|pt]", read_width,
     "write EPS that is w wide, in points unless a unit is given"},
    {'i', "[+|-]", read_name_order,
     "order the bands by name, the last on top; -i- turns that over"},
    {'l', "", show_all, "the same as -m0"},
    {'m', "<n>", read_most, "draw at most n bands (default 20); 0 draws all, with no key"},
    {'M', "", fit_key, "let the page grow to fit the key"},
    {'p', "", reuse_aux, "reuse the ranges and the order in file.aux"},
    {'t', "<f>", read_threshold, "put the smallest f% of the heap in OTHER (default 1, up to 5)"},
    {'y', "", hide_marks, "leave the marks out"},
    {'b', "", NULL, "does nothing, since the title always fits"},
    {'s', "", NULL, "does nothing, since the title always fits"},
    {'g', "", NULL, "does nothing, since the page is always upright"},
    {'?', "", ask_help, "show the help"},
    {0},
};

static bool read_flag(request *r, const char *text)
{
    while (*text) {
        const hp2ps_flag *flag = hp2ps_flags;
        while (flag->letter && flag->letter != *text)
            flag++;
        text = !flag->letter ? NULL : flag->read ? flag->read(r, text + 1) : text + 1;
        if (!text)
            return false;
        /* hp2ps reads on only after -p. */
        if (*text && flag->read != reuse_aux) {
            say_warning(stderr, NULL,
                        "as in hp2ps, flags do not combine: only the first letter counts");
            break;
        }
    }
    return true;
}

bool read_request(request *r, int count, char **arguments)
{
    *r = (request){
        .s = {.query = ldv_query_default(),
              .style = {.width = LAYOUT_WIDTH,
                        .height = LAYOUT_HEIGHT,
                        .scale = PAGE_WIDTH / LAYOUT_WIDTH,
                        .theme = LDV_THEME_PRINT,
                        .every_band = true},
              .lenient = true},
        .format = LDV_FORMAT_PS,
        .most = USUAL_BANDS,
        .threshold = 1,
    };
    r->s.query.show_arguments = true; /* as hp2ps does */
    int at = 1;
    for (; at < count && arguments[at][0] == '-'; at++) {
        if (!read_flag(r, strcmp(arguments[at], "--help") ? arguments[at] + 1 : "?")) {
            say_usage("See `ldvplot hp2ps --help`.",
                      "%s is not a flag of hp2ps, or its value is out of range", arguments[at]);
            return false;
        }
    }
    r->file = at < count ? arguments[at] : NULL;
    if (at + 1 < count)
        say_warning(stderr, NULL, "as in hp2ps, what follows the file's name is ignored");
    if (r->reuses && !r->file)
        say_warning(stderr, NULL, "-p is ignored: standard input has no .aux file");
    r->s.style.no_legend = r->most == 0;
    if (r->most > USUAL_BANDS && r->format == LDV_FORMAT_PS)
        r->s.style.height = 0;
    return true;
}

void print_hp2ps_help(void)
{
    fputs("usage: ldvplot hp2ps [flags] [file[.hp]]\n\n"
          "Writes file.ps and file.aux here, or reads standard input and writes standard\n"
          "output.\n\n",
          stdout);
    for (const hp2ps_flag *flag = hp2ps_flags; flag->letter; flag++)
        printf("  -%c%-13s %s\n", flag->letter, flag->value, flag->help);
}
