/* Makes the biography of a small run from its own records, and draws it to memory.
 *
 *     cc example.c $(pkg-config --cflags --libs ldvplot)
 */
#include <ldvplot.h>

#include <stdio.h>

static ldv_profile *record(ldv_error *error)
{
    /* A census is one count of the live heap, and an era is the number of a census.
     * A table of 6,000 bytes is last used in era 1, so it is drag at censuses 2 and 3.
     * A buffer of 2,000 bytes is never used, so it is void at both. */
    const ldv_site table = {.cost_centre = "loadTable", .location = "Table.hs:12"};
    const ldv_death deaths[] = {
        {.born = 1, .last_use = 1, .died = 4, .bytes = 6000, .site = 1},
        {.born = 2, .last_use = LDV_NEVER_USED, .died = 4, .bytes = 2000, .site = LDV_NO_SITE},
    };
    ldv_ledger *ledger = ldv_ledger_new("example", error);
    if (ledger && ldv_ledger_add_site(ledger, 1, &table, error) &&
        /* The time in seconds, and the bytes that are not used yet, used, and not tracked. */
        ldv_ledger_add_census(ledger, 1.0, 0, 7000, 500, error) &&
        ldv_ledger_add_census(ledger, 2.0, 2000, 7000, 500, error) &&
        ldv_ledger_add_census(ledger, 3.0, 2000, 7000, 500, error) &&
        ldv_ledger_add_death(ledger, &deaths[0], error) &&
        ldv_ledger_add_death(ledger, &deaths[1], error))
        return ldv_ledger_finish(ledger, error);
    ldv_ledger_free(ledger);
    return NULL;
}

int main(void)
{
    ldv_error error;
    ldv_profile *profile = record(&error);
    bool sound = profile && ldv_profile_is_sound(profile, &error);
    ldv_analysis *analysis = sound ? ldv_analysis_new(profile, NULL, &error) : NULL;
    ldv_chart *chart = analysis ? ldv_chart_new(analysis, NULL, &error) : NULL;
    ldv_sink *sink = chart ? ldv_sink_new_memory(&error) : NULL;
    bool ok = sink && ldv_chart_write(chart, LDV_FORMAT_SVG, sink, &error);
    if (ok) {
        size_t size;
        const char *svg = ldv_sink_data(sink, &size);
        printf("%.0f byte-seconds wasted; %zu bytes of %.4s>\n",
               ldv_analysis_get_waste(analysis)->area, size, svg);
    } else {
        fprintf(stderr, "example: %s\n", error.message);
    }
    ldv_sink_free(sink);
    ldv_chart_free(chart);
    ldv_analysis_free(analysis);
    ldv_profile_free(profile);
    return ok ? 0 : 1;
}
