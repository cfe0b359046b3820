/* Times the library's calls: library PROFILE... Prints rows of a Markdown table. */
#include <ldvplot.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    DEATHS = 5000000,
    ERAS = 1000,
    SITES = 500
};

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void require(bool ok, const ldv_error *error)
{
    if (!ok) {
        fprintf(stderr, "%s\n", error->message);
        exit(1);
    }
}

static void time_recording(void)
{
    ldv_error error;
    ldv_ledger *ledger = ldv_ledger_new(NULL, &error);
    require(ledger, &error);
    for (uint64_t site = 0; site < SITES; site++)
        require(ldv_ledger_add_site(ledger, site, &(ldv_site){0}, &error), &error);
    for (int era = 1; era <= ERAS; era++)
        require(ldv_ledger_add_census(ledger, era, 1 << 30, 1 << 30, 0, &error), &error);
    double start = now();
    for (uint64_t i = 0, random = 1; i < DEATHS; i++) {
        random = random * 6364136223846793005U + 1442695040888963407U;
        uint64_t born = 1 + (random >> 20) % ERAS, died = born + (random >> 32) % (ERAS + 2 - born);
        ldv_death death = {born, i % 2 ? born : LDV_NEVER_USED, died, 24, (random >> 48) % SITES};
        require(ldv_ledger_add_death(ledger, &death, &error), &error);
    }
    double recorded = now();
    ldv_profile *profile = ldv_ledger_finish(ledger, &error);
    require(profile, &error);
    printf("| `ldv_ledger_add_death`, each of 5 million | %.0f ns |\n",
           (recorded - start) / DEATHS * 1e9);
    printf("| `ldv_ledger_finish` after them | %.1f ms |\n", (now() - recorded) * 1e3);
    ldv_profile_free(profile);
}

static void time_drawing(const char *path)
{
    ldv_error error;
    double reading = 0, drawing = 0;
    int runs = 0;
    for (; reading + drawing < 1; runs++) {
        double start = now();
        ldv_profile *profile = ldv_profile_read_file(path, &error);
        double read = now();
        ldv_analysis *analysis = profile ? ldv_analysis_new(profile, NULL, &error) : NULL;
        ldv_chart *chart = analysis ? ldv_chart_new(analysis, NULL, &error) : NULL;
        ldv_sink *sink = chart ? ldv_sink_new_memory(&error) : NULL;
        require(sink && ldv_chart_write(chart, LDV_FORMAT_SVG, sink, &error), &error);
        ldv_sink_free(sink);
        ldv_chart_free(chart);
        ldv_analysis_free(analysis);
        ldv_profile_free(profile);
        reading += read - start;
        drawing += now() - read;
    }
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    printf("| Read `%s` | %.3g ms |\n", name, reading / runs * 1e3);
    printf("| Analyse it, and write SVG to memory | %.3g ms |\n", drawing / runs * 1e3);
}

int main(int count, char **arguments)
{
    time_recording();
    for (int i = 1; i < count; i++)
        time_drawing(arguments[i]);
    return 0;
}
