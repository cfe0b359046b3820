/* ldvplot hp2ps: hp2ps's flags and file names, translated into the normal options. */
#include "cli/allocation.h"
#include "cli/aux_file.h"
#include "cli/messages.h"
#include "cli/outputs.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* hp2ps's page is 648 x 432 points. The chart is laid out half as large again, and scaled to it. */
#define PAGE_WIDTH 648.0
enum {
    LAYOUT_WIDTH = 972,
    LAYOUT_HEIGHT = 648,
    USUAL_BANDS = 20,
    NARROWEST_EPS = 144
};

static const char usage[] =
    "usage: ldvplot hp2ps [flags] [file[.hp]]\n"
    "Writes file.ps and file.aux here, or reads standard input and writes standard output.\n"
    "  -c             colour\n"
    "  -d             order the bands by standard deviation\n"
    "  -e<w>[in|mm|pt]  EPS, w wide\n"
    "  -i, -i+, -i-   order the bands by name: greatest, or smallest, on top\n"
    "  -m<n>          at most n bands, OTHER included (default 20); -m0 or -l: all, with no key\n"
    "  -M             let the page grow to fit the key\n"
    "  -p             reuse the ranges and the order in file.aux\n"
    "  -t<f>          bands that add up to under f% join OTHER (default 1, at most 5)\n"
    "  -y             no marks\n"
    "  -b, -s, -g     accepted; the title and the page always fit\n";

typedef struct {
    settings s;
    ldv_format format;
    const char *file;
    bool by_deviation, reuses;
    int by_name; /* 1 puts the greatest on top, -1 the smallest */
    double most, threshold;
} request;

static bool read_width(request *r, const char *text)
{
    double width;
    const char *unit = ldv_parse_number(text, &width);
    double points = !unit                           ? 0
                    : strcmp(unit, "in") == 0       ? 72
                    : strcmp(unit, "mm") == 0       ? 72 / 25.4
                    : !*unit || !strcmp(unit, "pt") ? 1
                                                    : 0;
    r->format = LDV_FORMAT_EPS;
    r->s.style.scale = points > 0 ? width * points / LAYOUT_WIDTH : 0;
    return points > 0 && width * points > NARROWEST_EPS;
}

static bool read_number(const char *text, double *value)
{
    *value = 0;
    const char *rest = *text ? ldv_parse_number(text, value) : text;
    return rest && !*rest;
}

static bool read_flag(request *r, const char *flag)
{
    ldv_style *style = &r->s.style;
    for (; *flag == 'p'; flag++)
        r->reuses = true;
    const char *rest = *flag ? flag + 1 : flag;
    if (*flag == 'e')
        return read_width(r, rest);
    if (*flag == 'm')
        return read_number(rest, &r->most) && r->most == floor(r->most);
    if (*flag == 't')
        return read_number(rest, &r->threshold) && r->threshold <= 5;
    if (*flag == 'i') {
        r->by_name = *rest == '-' ? -1 : 1;
        rest += *rest == '-' || *rest == '+';
    }
    if (!strchr("bcdgilsyM?", *flag))
        return false;
    style->theme = *flag == 'c' ? LDV_THEME_LIGHT : style->theme;
    style->height = *flag == 'M' ? 0 : style->height;
    style->no_markers |= *flag == 'y';
    r->most = *flag == 'l' ? 0 : r->most;
    r->by_deviation |= *flag == 'd';
    r->s.help |= *flag == '?';
    if (*rest)
        say_warning(stderr, NULL,
                    "as in hp2ps, flags do not combine: only the first letter counts");
    return true;
}

static bool read_request(request *r, int count, char **arguments)
{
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
    r->s.style.no_legend = r->most == 0;
    if (r->most > USUAL_BANDS && r->format == LDV_FORMAT_PS)
        r->s.style.height = 0;
    return true;
}

typedef struct {
    const ldv_band *band;
    double key;
    size_t place; /* in the order before */
} ranked;

static int by_key(const void *left, const void *right)
{
    const ranked *a = left, *b = right;
    return a->key != b->key      ? (a->key < b->key ? -1 : 1)
           : a->place < b->place ? -1
                                 : a->place > b->place;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const ranked *)a)->band->name, ((const ranked *)b)->band->name);
}

static void sort_stably(ranked *bands, size_t count)
{
    for (size_t i = 0; i < count; i++)
        bands[i].place = i;
    qsort(bands, count, sizeof *bands, by_key);
}

/* hp2ps takes the mean over all samples, the empty ones at the ends too, but the deviation only
 * over those that list the band. A biography lists its bands even where they are 0. */
static double deviation(const ldv_band *band, const ldv_figures *figures,
                        const ldv_profile_info *info)
{
    double mean = band->sum / (double)(figures->censuses + 1 + info->complete);
    double listed = (double)(info->kind == LDV_KIND_BIOGRAPHY ? figures->censuses : band->present);
    return band->sum_of_squares - 2 * mean * band->sum + listed * mean * mean;
}

static void reorder(const request *r, const run *loaded, const aux_file *aux, ranked *bands,
                    size_t count)
{
    for (size_t i = 0; r->by_deviation && i < count; i++)
        bands[i].key = deviation(bands[i].band, ldv_analysis_get_figures(loaded->analysis),
                                 ldv_profile_get_info(loaded->profile));
    sort_stably(bands, count);
    if (r->by_name)
        qsort(bands, count, sizeof *bands, by_name);
    for (size_t i = 0; i < count; i++)
        bands[i].key = r->by_name < 0 ? -(double)i : (double)i;
    sort_stably(bands, count);
    for (size_t i = 0; i < count; i++)
        bands[i].key = aux_order(aux, bands[i].band->name);
    sort_stably(bands, count);
}

/* Lists the bands that hp2ps would draw, top first. */
static size_t choose_bands(const request *r, const run *loaded, const aux_file *aux,
                           const char **names)
{
    const ldv_figures *figures = ldv_analysis_get_figures(loaded->analysis);
    size_t count = figures->band_count, traces = 0;
    ranked *bands = checked(calloc(count + 1, sizeof *bands));
    double total = 0, smallest = 0;
    for (size_t i = 0; i < count; i++) {
        bands[i] = (ranked){&figures->bands[i], figures->bands[i].sum, 0};
        total += figures->bands[i].sum;
    }
    qsort(bands, count, sizeof *bands, by_name);
    sort_stably(bands, count);
    while (traces < count && smallest + bands[traces].key < total * r->threshold / 100)
        smallest += bands[traces++].key;
    reorder(r, loaded, aux, bands + traces, count - traces);
    size_t kept = count - traces;
    if (r->most > 0 && (double)(kept + (smallest > 0)) > r->most)
        kept = (size_t)r->most - 1;
    for (size_t i = 0; i < kept; i++)
        names[i] = bands[count - 1 - i].band->name;
    free(bands);
    return kept;
}

static status draw(request *r, run *loaded, const aux_file *aux, const char *ps_path,
                   const char *aux_path)
{
    ldv_query query = r->s.query;
    const char **names =
        checked(calloc(ldv_analysis_get_figures(loaded->analysis)->band_count + 1, sizeof *names));
    query.order = names;
    query.order_count = choose_bands(r, loaded, aux, names);
    r->s.style.at_least = aux->ranges;

    ldv_error error;
    ldv_chart *chart = NULL;
    const char *failed_path = NULL;
    run chosen = {loaded->profile, ldv_analysis_new(loaded->profile, &query, &error)};
    bool ok =
        chosen.analysis && write_chart(&chosen, &r->s.style, &chart,
                                       &(destination){ps_path, r->format}, &failed_path, &error);
    if (ok && aux_path) {
        ldv_extent own = ldv_chart_extent(chosen.analysis);
        ldv_extent ranges = {fmax(own.value, aux->ranges.value),
                             fmax(own.duration, aux->ranges.duration)};
        failed_path = aux_path;
        ok = write_aux(aux_path, ranges, names, query.order_count,
                       ldv_analysis_get_column(chosen.analysis, query.order_count) != NULL, &error);
    }
    ldv_chart_free(chart);
    ldv_analysis_free(chosen.analysis);
    free(names);
    return ok ? say_findings(stderr, &r->s, loaded->profile)
              : say_error(stderr, failed_path, &error);
}

static status convert(request *r, const char *hp_path, const char *ps_path, const char *aux_path)
{
    ldv_error error;
    aux_file aux = {0};
    run loaded = {0};
    status result;
    if (aux_path && (is_same_file(hp_path, ps_path) || is_same_file(hp_path, aux_path)))
        result = say_usage(NULL, "%s is an input, and is never overwritten", hp_path);
    else if (r->reuses && aux_path && !read_aux(&aux, aux_path, &error))
        result = say_error(stderr, aux_path, &error);
    else if (!load_run(&loaded, &r->s, hp_path, &error))
        result = say_error(stderr, hp_path, &error);
    else
        result = draw(r, &loaded, &aux, ps_path, aux_path);
    free_run(&loaded);
    free_aux(&aux);
    return result;
}

status run_hp2ps(int count, char **arguments)
{
    request r = {
        .s = {.query = ldv_query_default(),
              .style = {.width = LAYOUT_WIDTH,
                        .height = LAYOUT_HEIGHT,
                        .scale = PAGE_WIDTH / LAYOUT_WIDTH,
                        .theme = LDV_THEME_PRINT},
              .lenient = true},
        .format = LDV_FORMAT_PS,
        .most = USUAL_BANDS,
        .threshold = 1,
    };
    if (!read_request(&r, count, arguments))
        return STATUS_USAGE;
    if (r.s.help) {
        fputs(usage, stdout);
        return STATUS_DONE;
    }
    if (!r.file)
        return convert(&r, "-", "-", NULL);
    size_t length = strlen(r.file);
    if (length >= 3 && strcmp(r.file + length - 3, ".hp") == 0)
        length -= 3;
    char *stem = format_string("%.*s", (int)length, r.file);
    const char *slash = strrchr(stem, '/'), *base = slash ? slash + 1 : stem;
    char *paths[] = {format_string("%s.hp", stem), format_string("%s.ps", base),
                     format_string("%s.aux", base), stem};
    status result = convert(&r, paths[0], paths[1], paths[2]);
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++)
        free(paths[i]);
    return result;
}
