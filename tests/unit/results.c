/* What a report prints, a caller gets through the public headers alone. */
#include "support/testing.h"

#include <math.h>
#include <string.h>

#define HEADER "JOB \"p +RTS -hc\"\nBEGIN_SAMPLE 0\nEND_SAMPLE 0\n"
#define SAMPLE(time, lines) "BEGIN_SAMPLE " #time "\n" lines "END_SAMPLE " #time "\n"

static const char before_text[] = HEADER SAMPLE(1, "(1)a\t100\n(2)b\t50\n(3)c\t10\n")
    SAMPLE(3, "(1)a\t300\n(2)b\t50\n(3)c\t10\n") SAMPLE(4, "");
static const char after_text[] =
    HEADER SAMPLE(1, "(7)a\t20\n(8)b\t60\n") SAMPLE(3, "(7)a\t20\n(8)b\t60\n") SAMPLE(4, "");

static void assert_difference(const ldv_difference *d, double before, double after)
{
    assert_true(d->comparable);
    assert_float_equal(d->before, before, 1e-6);
    assert_float_equal(d->after, after, 1e-6);
}

TEST(a_diff_gives_its_figures)
{
    ldv_profile *profiles[] = {profile_of_text(before_text), profile_of_text(after_text)};
    ldv_analysis *before = analysis_of(profiles[0], NULL), *after = analysis_of(profiles[1], NULL);
    ldv_diff *diff = ldv_diff_new(before, after, NULL);
    ldv_difference d;
    REQUIRE(diff && ldv_diff_get_figure(diff, LDV_DIFF_PEAK, &d));
    assert_difference(&d, 360, 80);
    REQUIRE(ldv_diff_get_figure(diff, LDV_DIFF_AREA, &d));
    assert_difference(&d, 520, 160);
    assert_false(ldv_diff_get_figure(diff, LDV_DIFF_WASTE_SHARE, &d));
    assert_string_equal(ldv_diff_get_band(diff, 0), "a");
    REQUIRE(ldv_diff_get_band_figure(diff, 0, LDV_DIFF_SHARE, &d));
    assert_difference(&d, 400.0 / 520, 0.25);
    assert_null(ldv_diff_get_band(diff, 3));
    assert_false(ldv_diff_get_band_figure(diff, 3, LDV_DIFF_PEAK, &d));
    ldv_diff_free(diff);
    ldv_analysis_free(before);
    ldv_analysis_free(after);
    ldv_profile_free(profiles[0]);
    ldv_profile_free(profiles[1]);
}

TEST(different_queries_are_not_diffed)
{
    ldv_profile *profile = profile_of_file("samples/rules.ldv");
    ldv_query queries[] = {ldv_query_default(), ldv_query_default(), ldv_query_default(),
                           ldv_query_default()};
    const char *const fields[] = {"by", "from", "view", "view"};
    queries[0].by = LDV_BY_TYPE;
    queries[1].from = "1ms";
    queries[2].view = LDV_VIEW_WASTE;
    queries[3].view = LDV_VIEW_LINES;
    ldv_analysis *plain = analysis_of(profile, NULL);
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
        ldv_analysis *other = analysis_of(profile, &queries[i]);
        ldv_error error;
        assert_null(ldv_diff_new(plain, other, &error));
        assert_int_equal(error.status, LDV_ERROR_ARGUMENT);
        assert_string_equal(error.field, fields[i]);
        ldv_analysis_free(other);
    }
    ldv_analysis_free(plain);
    ldv_profile_free(profile);
}

TEST(a_verdict_gives_its_judgements_and_columns_their_figures)
{
    ldv_profile *profile = profile_of_text(before_text);
    ldv_query query = ldv_query_default();
    query.bands = 1;
    ldv_analysis *analysis = analysis_of(profile, &query);
    const ldv_column *other = ldv_analysis_get_column_figures(analysis, 1);
    REQUIRE(other && !other->band);
    assert_int_equal(other->members, 2);
    assert_int_equal(other->peak, 60);
    const ldv_budget budgets[] = {{.kind = LDV_BUDGET_PEAK, .bytes = 360},
                                  {.kind = LDV_BUDGET_BAND, .bytes = 49, .pattern = "^b"}};
    ldv_verdict *verdict =
        ldv_verdict_new(analysis, &(ldv_gate){.budgets = budgets, .budget_count = 2}, NULL);
    REQUIRE(verdict);
    assert_true(ldv_verdict_get_judgement(verdict, 0)->passed);
    assert_false(ldv_verdict_get_judgement(verdict, 1)->passed);
    assert_int_equal(ldv_verdict_get_judgement(verdict, 1)->bytes, 50);
    assert_null(ldv_verdict_get_judgement(verdict, 2));
    assert_null(ldv_verdict_get_fault(verdict, 0));
    ldv_verdict_free(verdict);
    ldv_analysis_free(analysis);
    ldv_profile_free(profile);
}

TEST(culprits_give_their_void_and_drag)
{
    ldv_profile *profile =
        profile_of_text("LDV_TRACE 1\nSITE 1\tsmall\nSITE 2\tlarge\n"
                        "CENSUS 1 0 500 500 0\nCENSUS 2 1 500 500 0\nCENSUS 3 2 500 500 0\n"
                        "DEAD 1 - 4 10 1\nDEAD 1 - 4 100 2\nDEAD 1 1 4 200 2\nEND_TRACE\n");
    ldv_analysis *analysis = analysis_of(profile, NULL);
    const ldv_owner *first = ldv_analysis_get_culprit(analysis, 0);
    REQUIRE(first);
    assert_string_equal(first->band->name, "large");
    assert_float_equal(first->areas[LDV_VOID], 200, 1e-6);
    assert_float_equal(first->areas[LDV_DRAG], 300, 1e-6);
    assert_float_equal(first->linger, 1.5, 1e-6);
    assert_null(ldv_analysis_get_culprit(analysis, 2));
    ldv_analysis_free(analysis);
    ldv_profile_free(profile);
}

TEST(counters_give_their_counts_and_headline)
{
    ldv_profile *profile = profile_of_file("samples/sparks.eventlog.zst");
    ldv_query query = ldv_query_default();
    query.view = LDV_VIEW_SPARKS;
    ldv_analysis *analysis = analysis_of(profile, &query);
    const ldv_figures *figures = ldv_analysis_get_view_figures(analysis);
    size_t band = 0;
    while (strcmp(figures->bands[band].name, "converted") != 0)
        band++;
    assert_int_equal(ldv_analysis_get_count(analysis, band), 16153); /* as +RTS -s printed it */
    ldv_sink *sink = ldv_sink_new_memory(NULL);
    assert_true(ldv_write_headline(analysis, sink, NULL));
    assert_non_null(strstr(ldv_sink_data(sink, NULL), "converted to work"));
    ldv_sink_free(sink);
    ldv_analysis_free(analysis);
    ldv_profile_free(profile);
}

TEST(misuse_is_an_error)
{
    ldv_profile *profile = profile_of_file("samples/rules-hb.hp");
    ldv_analysis *analysis = analysis_of(profile, NULL);
    const ldv_budget budgets[] = {{.kind = (ldv_budget_kind)99},
                                  {.kind = LDV_BUDGET_BAND},
                                  {.kind = LDV_BUDGET_GROWTH},
                                  {.kind = LDV_BUDGET_PEAK, .is_percent = true}};
    ldv_error error;
    for (size_t i = 0; i < sizeof budgets / sizeof *budgets; i++) {
        assert_null(ldv_verdict_new(
            analysis, &(ldv_gate){.budgets = &budgets[i], .budget_count = 1}, &error));
        assert_int_equal(error.status, LDV_ERROR_ARGUMENT);
    }
    assert_false(
        ldv_budget_is_valid(&(ldv_budget){.kind = LDV_BUDGET_GROWTH, .percent = NAN}, NULL));
    ldv_gallery *gallery = ldv_gallery_new(1, LDV_THEME_LIGHT, NULL);
    ldv_sink *sink = ldv_sink_new_memory(NULL);
    ldv_gallery_set(gallery, 1, analysis, NULL, 0);
    ldv_gallery_set_failure(gallery, 2, "name", &error);
    assert_false(ldv_gallery_write(gallery, sink, &error));
    assert_non_null(strstr(error.message, "past the end"));
    assert_false(
        ldv_write_page_with(analysis, NULL, &(ldv_page_options){.reload = NAN}, sink, &error));
    assert_int_equal(error.status, LDV_ERROR_ARGUMENT);
    ldv_sink_free(sink);
    ldv_gallery_free(gallery);
    ldv_analysis_free(analysis);
    ldv_profile_free(profile);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_diff_gives_its_figures),
        cmocka_unit_test(different_queries_are_not_diffed),
        cmocka_unit_test(a_verdict_gives_its_judgements_and_columns_their_figures),
        cmocka_unit_test(misuse_is_an_error),
        cmocka_unit_test(culprits_give_their_void_and_drag),
        cmocka_unit_test(counters_give_their_counts_and_headline),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
