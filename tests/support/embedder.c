/* embedder BASELINE PROFILE...: a program that takes its user's locale and then uses the library.
 * Standard output gets all that the library wrote, and standard error a sign of the locale. */
#include <ldvplot.h>

#include <ctype.h>
#include <inttypes.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static ldv_error error;
static ldv_sink *out;

static void require(bool ok)
{
    if (!ok) {
        fprintf(stderr, "embedder: %s\n", error.message);
        exit(1);
    }
}

static void write_numbers(void)
{
    static const char *const texts[] = {"1.5G", "2.25MiB", "2.25mib", "3KIB", "1,5G", "1.500kB"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        int64_t bytes = -1;
        double number = -1;
        bool is_size = ldv_parse_size(texts[i], &bytes);
        const char *rest = ldv_parse_number(texts[i], &number);
        ldv_sink_printf(out, "%s: %" PRId64 " bytes, %d hundredths of %s\n", texts[i],
                        is_size ? bytes : -1, (int)(number * 100), rest ? rest : "");
    }
}

static void write_chart(ldv_chart *chart)
{
    require(chart);
    for (ldv_format format = LDV_FORMAT_SVG; format <= LDV_FORMAT_EPS; format++)
        require(ldv_chart_write(chart, format, out, &error));
    ldv_chart_free(chart);
}

static void write_everything(const ldv_analysis *analysis, const ldv_style *style)
{
    ldv_diff *diff = ldv_diff_new(analysis, analysis, &error);
    require(diff);
    write_chart(ldv_chart_new(analysis, style, &error));
    write_chart(ldv_chart_new_diff(diff, style, &error));
    require(ldv_write_page(analysis, style, out, &error));
    for (ldv_format format = LDV_FORMAT_TEXT; format <= LDV_FORMAT_CSV; format++) {
        require(format == LDV_FORMAT_MARKDOWN || ldv_write_table(analysis, format, out, &error));
        require(format == LDV_FORMAT_CSV || (ldv_write_summary(&analysis, 1, format, out, &error) &&
                                             ldv_write_diff(diff, format, out, &error)));
    }
    ldv_diff_free(diff);

    ldv_gallery *gallery = ldv_gallery_new(1, style->theme, &error);
    require(gallery);
    ldv_gallery_set(gallery, 0, analysis, (const char *[]){"chart.svg"}, 1);
    require(ldv_gallery_write(gallery, out, &error));
    ldv_gallery_free(gallery);
}

static void write_verdict(const ldv_analysis *analysis, const char *baseline_path)
{
    static const ldv_budget budgets[] = {
        {.kind = LDV_BUDGET_PEAK, .bytes = 1234567},
        {.kind = LDV_BUDGET_GROWTH, .is_percent = true, .percent = 2.5},
        {.kind = LDV_BUDGET_BAND, .is_percent = true, .percent = 12.5, .pattern = "^[A-Z]"}};
    ldv_baseline *baseline = ldv_baseline_read_file(baseline_path, NULL, &error);
    require(baseline);
    ldv_gate gate = {.budgets = budgets, .budget_count = 3, .baseline = baseline};
    ldv_verdict *verdict = ldv_verdict_new(analysis, &gate, &error);
    require(verdict);
    for (ldv_format format = LDV_FORMAT_TEXT; format <= LDV_FORMAT_JSON; format++)
        require(ldv_write_verdicts((const ldv_verdict *[]){verdict}, 1, format, out, &error));
    ldv_verdict_free(verdict);
    ldv_baseline_free(baseline);
}

/* Every view of the whole run, and a window of it. A refusal is output too. */
static void write_profile(const char *path, const char *baseline_path)
{
    ldv_profile *profile = ldv_profile_read_file(path, &error);
    require(profile);
    static const struct {
        ldv_view view;
        ldv_grouping by;
        const char *from, *to;
    } asks[] = {
        {.view = LDV_VIEW_STACK},  {.view = LDV_VIEW_SHARE, .from = "0.015", .to = "2500.5ms"},
        {.view = LDV_VIEW_WASTE},  {.view = LDV_VIEW_MEMORY},
        {.view = LDV_VIEW_SPARKS}, {.by = LDV_BY_OWNER},
        {.from = "1234.5"}};
    for (size_t i = 0; i < sizeof asks / sizeof *asks; i++) {
        ldv_query query = ldv_query_default();
        query.view = asks[i].view;
        query.by = asks[i].by;
        query.from = asks[i].from;
        query.to = asks[i].to;
        query.sort = asks[i].to ? LDV_SORT_NAME : LDV_SORT_AREA;
        ldv_analysis *analysis = ldv_analysis_new(profile, &query, &error);
        require(analysis || i > 0);
        if (analysis)
            write_everything(analysis, &(ldv_style){.scale = 0.75, .theme = (ldv_theme)(i % 3)});
        else
            ldv_sink_printf(out, "%s %s\n", error.message, error.hint);
        if (i == 0 && baseline_path)
            write_verdict(analysis, baseline_path);
        ldv_analysis_free(analysis);
    }
    ldv_profile_free(profile);
}

int main(int count, char **arguments)
{
    if (!setlocale(LC_ALL, ""))
        return 2;
    out = ldv_sink_new_fd(STDOUT_FILENO, &error);
    require(out);
    write_numbers();
    for (int i = 2; i < count; i++)
        write_profile(arguments[i], i == 2 ? arguments[1] : NULL);
    require(ldv_sink_commit(out, &error));
    ldv_sink_free(out);
    /* Last, to show that the library has left the locale as it was. */
    fprintf(stderr, "%.1f %s\n", 1.5, toupper('i') == 'I' ? "dotless" : "dotted");
    return 0;
}
