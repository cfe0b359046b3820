#include "support/testing.h"

#include "chart/ticks.h"
#include "present/content.h"
#include "render/render.h"
#include "support/layout_rules.h"
#include "support/random.h"

#include <math.h>
#include <string.h>

static const char *const inputs[] = {
    "samples/rules-hb.eventlog.zst",
    "samples/pipeline-hc.eventlog.zst",
    "samples/sparks.eventlog.zst",
    "samples/rules.ldv",
    "samples/corrupt-tally.hp",
    "tests/data/odd/label-long.hp",
    "tests/data/odd/one-census.hp",
    "tests/data/odd/over-4gib.hp",
    "tests/data/runs/odd-labels-hd.hp",
    "tests/data/runs/corrupt-pipeline-A64m-ghc822.hp",
    "tests/data/runs/rules-hc-dragvoid.eventlog.zst",
};

static void assert_clean(ldv_chart *chart, const char *input, const ldv_style *style)
{
    char complaint[600];
    REQUIRE(chart);
    if (!layout_is_clean(&chart->scene, complaint, sizeof complaint))
        fail_msg("%s at %dx%d: %s", input, style->width, style->height, complaint);
    double width, height;
    ldv_chart_get_size(chart, &width, &height);
    assert_true(style->width == 0 || (width == style->width && height == style->height));
    ldv_chart_free(chart);
}

TEST(nothing_overlaps_or_is_clipped_at_any_size)
{
    static const int sizes[][2] = {{0, 0}, {1, 1}, {120, 900}, {3000, 90}, {400, 300}, {640, 400}};
    uint64_t seed = 7;
    for (size_t i = 0; i < LDV_COUNT(inputs); i++) {
        ldv_profile *profile = profile_of_file(inputs[i]);
        for (size_t round = 0; round < 42; round++) {
            ldv_query query = ldv_query_default();
            query.view = (ldv_view)(round % 7);
            query.bands = (size_t)random_below(&seed, 3) * 12;
            ldv_style style = {sizes[round / 7][0], sizes[round / 7][1],
                               .theme = (ldv_theme)(round % 3)};
            if (round >= 28) {
                style.width += (int)random_below(&seed, 600);
                style.height += (int)random_below(&seed, 400);
            }
            ldv_analysis *analysis = ldv_analysis_new(profile, &query, NULL);
            if (!analysis)
                continue; /* the input lacks this view */
            ldv_diff *diff = ldv_diff_new(analysis, analysis, NULL);
            assert_clean(ldv_chart_new(analysis, &style, NULL), inputs[i], &style);
            assert_clean(ldv_chart_new_diff(diff, &style, NULL), inputs[i], &style);
            ldv_diff_free(diff);
            ldv_analysis_free(analysis);
        }
        ldv_profile_free(profile);
    }
}

TEST(the_rules_notice_a_repeated_tick)
{
    ldv_profile *profile = profile_of_file("samples/rules-hb.hp");
    ldv_analysis *analysis = analysis_of(profile, NULL);
    ldv_chart *chart = ldv_chart_new(analysis, NULL, NULL);
    REQUIRE(chart);
    ldv_item *items = chart->scene.items.items;
    char complaint[600];
    size_t axes = 0;
    for (size_t i = 0; i + 1 < chart->scene.items.count; i++) {
        if (items[i].kind != LDV_ITEM_TEXT || strcmp(items[i].text, "0") != 0)
            continue;
        items[i].text = items[i + 1].text;
        axes += !layout_is_clean(&chart->scene, complaint, sizeof complaint);
        items[i].text = "0";
    }
    assert_int_equal(axes, 2);
    ldv_chart_free(chart);
    ldv_analysis_free(analysis);
    ldv_profile_free(profile);
}

TEST(ticks_are_round_distinct_and_few)
{
    uint64_t seed = 3;
    for (int round = 0; round < 4000; round++) {
        ldv_unit unit = {.kind = round % 2 ? LDV_UNIT_BYTES : LDV_UNIT_SECONDS};
        double span =
            ldexp(1 + (double)random_below(&seed, 1000) / 1000, (int)random_below(&seed, 60) - 18);
        double low = round % 3 ? 0 : span * (double)random_below(&seed, 100000);
        double most = 3 + (double)random_below(&seed, 12);
        ldv_ticks ticks =
            ldv_ticks_choose(&unit, low, low + span, most, unit.kind == LDV_UNIT_BYTES);
        int64_t first = ldv_ticks_first(&ticks, low), last = ldv_ticks_last(&ticks, low + span);
        assert_true((double)(last - first) <= most);
        for (int64_t i = first; i < last; i++)
            assert_string_not_equal(ldv_ticks_label(&ticks, i).s, ldv_ticks_label(&ticks, i + 1).s);
    }
    ldv_ticks ticks = ldv_ticks_choose(&(ldv_unit){.kind = LDV_UNIT_BYTES}, 0, 19365424, 6, true);
    assert_string_equal(ldv_ticks_label(&ticks, 3).s, "15 MiB");
}

static void assert_adds_up(const char *input, size_t bands)
{
    ldv_query query = ldv_query_default();
    query.bands = bands;
    ldv_profile *profile = profile_of_file(input);
    ldv_analysis *analysis = analysis_of(profile, &query);
    ldv_content content;
    assert_true(ldv_content_of_run(&content, analysis, &(ldv_style){.width = 100}, NULL));
    const ldv_plot *plot = &content.panels[0].plot;
    ldv_rows *rows = ldv_rows_new(analysis, NULL);
    const ldv_row *row = ldv_rows_next(rows);
    double highest = 0;
    for (size_t point = 0; point < plot->count; point++) {
        double time = plot->times[point], total = ldv_plot_total(plot, point);
        highest = fmax(highest, total);
        while (row && row->time < time)
            row = ldv_rows_next(rows);
        /* The points of a step lie between censuses. */
        if (row && row->time > time)
            continue;
        while (row && row->time == time && (double)row->total != total)
            row = ldv_rows_next(rows);
        assert_true(row && row->time == time);
    }
    assert_true(highest == (double)ldv_analysis_get_figures(analysis)->peak);
    ldv_rows_free(rows);
    ldv_content_free(&content);
    ldv_analysis_free(analysis);
    ldv_profile_free(profile);
}

TEST(drawn_bands_add_up_and_thinning_keeps_the_peak)
{
    assert_adds_up("samples/pipeline-hc.hp", 3);
    assert_adds_up("samples/pipeline-hc.hp", 0);
    assert_adds_up("samples/rules.ldv", 12);
    assert_adds_up("tests/data/runs/corrupt-pipeline-A64m-ghc822.hp", 12);
}

/* The paints of a one-census profile, by name, and where its plot ends. */
static double lay_out_sample(const char *lines, const char *const *names, ldv_paint *paints)
{
    ldv_sink text = {0};
    ldv_sink_printf(&text, "BEGIN_SAMPLE 1\n%sEND_SAMPLE 1\n", lines);
    ldv_profile *profile = profile_of_text(ldv_sink_data(&text, NULL));
    ldv_query query = ldv_query_default();
    query.bands = 0;
    ldv_analysis *analysis = analysis_of(profile, &query);
    ldv_content content;
    REQUIRE(ldv_content_of_run(&content, analysis, NULL, NULL));
    const ldv_plot *plot = &content.panels[0].plot;
    for (size_t layer = 0; layer < plot->layer_count; layer++)
        for (size_t n = 0; (!names || names[n]) && n < 40; n++)
            if (names ? strcmp(ldv_analysis_get_column(analysis, layer), names[n]) == 0
                      : n == layer)
                paints[n] = plot->layers[layer].paint;
    ldv_chart *chart = ldv_chart_lay_out(&content, NULL);
    REQUIRE(chart);
    double right = 0;
    for (size_t i = 0; i < chart->scene.items.count; i++) {
        const ldv_item *item = &chart->scene.items.items[i];
        if (item->kind == LDV_ITEM_SEGMENTS)
            right = fmax(right, item->box.x + item->box.width);
    }
    ldv_content_free(&content);
    ldv_chart_free(chart);
    ldv_analysis_free(analysis);
    ldv_profile_free(profile);
    ldv_sink_release(&text);
    return right;
}

TEST(a_band_keeps_its_colour_between_runs)
{
    static const char *const names[] = {"load", "parse", "rank", "write", NULL};
    ldv_paint first[4] = {0}, second[4] = {0};
    lay_out_sample("(1)load\t900\n(2)parse\t700\n(3)rank\t500\n(4)write\t300\n", names, first);
    lay_out_sample("(7)write\t900\n(9)rank\t800\n(5)load\t200\n(6)parse\t100\nnew\t1\n", names,
                   second);
    for (size_t i = 0; i < 4; i++) {
        assert_int_not_equal(first[i].color, 0);
        assert_int_equal(first[i].color, second[i].color);
    }
}

TEST(no_two_bands_look_alike)
{
    ldv_sink lines = {0};
    ldv_paint paints[40] = {0};
    for (int i = 0; i < 40; i++)
        ldv_sink_printf(&lines, "band%d\t%d\n", i, 100 + i);
    lay_out_sample(ldv_sink_data(&lines, NULL), NULL, paints);
    for (size_t i = 0; i < 40; i++)
        for (size_t j = 0; j < i; j++)
            assert_true(paints[i].color != paints[j].color || paints[i].hatch != paints[j].hatch);
    ldv_sink_release(&lines);
}

TEST(a_long_name_does_not_squeeze_the_plot)
{
    ldv_sink line = {0};
    ldv_paint paints[40];
    ldv_sink_repeat(&line, 'w', 500);
    ldv_sink_puts(&line, "\t8\n");
    assert_true(lay_out_sample(ldv_sink_data(&line, NULL), NULL, paints) ==
                lay_out_sample("w\t8\n", NULL, paints));
    ldv_sink_release(&line);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_overlaps_or_is_clipped_at_any_size),
        cmocka_unit_test(the_rules_notice_a_repeated_tick),
        cmocka_unit_test(ticks_are_round_distinct_and_few),
        cmocka_unit_test(drawn_bands_add_up_and_thinning_keeps_the_peak),
        cmocka_unit_test(a_band_keeps_its_colour_between_runs),
        cmocka_unit_test(no_two_bands_look_alike),
        cmocka_unit_test(a_long_name_does_not_squeeze_the_plot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
