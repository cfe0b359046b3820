/* ldvplot hp2ps: hp2ps's choice of bands, and its file names. */
#include "cli/allocation.h"
#include "cli/aux_file.h"
#include "cli/hp2ps_flags.h"
#include "cli/messages.h"
#include "cli/outputs.h"
#include "cli/paths.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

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
    output_set out = {0};
    run chosen = {loaded->profile, ldv_analysis_new(loaded->profile, &query, &error)};
    bool ok =
        chosen.analysis && add_chart(&out, &chosen, &r->s.style, &chart,
                                     &(destination){.path = ps_path, .format = r->format}, &error);
    if (ok && aux_path) {
        ldv_extent own = ldv_chart_extent(chosen.analysis);
        ldv_extent ranges = {fmax(own.value, aux->ranges.value),
                             fmax(own.duration, aux->ranges.duration)};
        ldv_sink *sink = add_output(&out, aux_path, &error);
        ok = sink != NULL;
        if (ok)
            write_aux(sink, ranges, names, query.order_count,
                      ldv_analysis_get_column(chosen.analysis, query.order_count) != NULL);
    }
    ok = close_outputs(&out, ok, &error);
    ldv_chart_free(chart);
    ldv_analysis_free(chosen.analysis);
    free(names);
    return ok ? say_faults(stderr, &r->s, loaded->profile)
              : say_error(stderr, out.failed_path, &error);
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
    request r;
    if (!read_request(&r, count, arguments))
        return STATUS_USAGE;
    if (r.s.help) {
        print_hp2ps_help();
        return finish_printing();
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
