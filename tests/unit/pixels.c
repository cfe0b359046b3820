#include "support/testing.h"

#include "base/sink.h"
#include "chart/axes.h"
#include "present/content.h"
#include "render/render.h"

#include <stdlib.h>
#include <string.h>

#define STATES(lag) "VOID\t2000\nLAG\t" lag "\nUSE\t2000\nINHERENT_USE\t2000\nDRAG\t2000\n"
#define SAMPLE(time, lines) "BEGIN_SAMPLE " time "\n" lines "END_SAMPLE " time "\n"

typedef struct {
    cairo_surface_t *image;
    ldv_axes axes;
} picture;

static ldv_box first_box(const ldv_scene *scene, ldv_item_kind kind)
{
    size_t i = 0;
    while (i < scene->items.count && scene->items.items[i].kind != kind)
        i++;
    REQUIRE(i < scene->items.count);
    return scene->items.items[i].box;
}

/* As a reader would find them: the grid spans the run and starts at 0, and a dot marks the peak. */
static ldv_axes find_axes(const ldv_scene *scene, const ldv_panel *panel, int64_t peak)
{
    ldv_box grid = first_box(scene, LDV_ITEM_SEGMENTS), dot = first_box(scene, LDV_ITEM_DOT);
    double top = dot.y + dot.height / 2, bottom = floor(grid.y + grid.height);
    return (ldv_axes){{grid.x, top, grid.width, bottom - top},
                      .start = panel->start,
                      .end = panel->end,
                      .high = (double)peak};
}

static picture paint(const char *text, ldv_theme theme)
{
    ldv_profile *profile = profile_of_text(text);
    ldv_analysis *analysis = analysis_of(profile, NULL);
    ldv_content content;
    REQUIRE(ldv_content_of_run(&content, analysis, &(ldv_style){.theme = theme}, NULL));
    ldv_chart *chart = ldv_chart_lay_out(&content, NULL);
    REQUIRE(chart);
    picture p = {
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, 1000, 560),
        find_axes(&chart->scene, content.panels, ldv_analysis_get_figures(analysis)->peak)};
    assert_int_equal(ldv_paint_surface(chart, p.image), CAIRO_STATUS_SUCCESS);
    cairo_surface_flush(p.image);
    ldv_content_free(&content);
    ldv_chart_free(chart);
    ldv_analysis_free(analysis);
    ldv_profile_free(profile);
    return p;
}

static ldv_color pixel(const picture *p, double x, double y)
{
    ldv_color color;
    size_t stride = (size_t)cairo_image_surface_get_stride(p->image);
    memcpy(&color, cairo_image_surface_get_data(p->image) + (size_t)y * stride + (size_t)x * 4, 4);
    return color & 0xffffff;
}

static ldv_color color_at(const picture *p, double time, double value)
{
    return pixel(p, ldv_axes_x(&p->axes, time), ldv_axes_y(&p->axes, value));
}

TEST(a_biography_stacks_its_states_in_fixed_colours)
{
    static const ldv_color upwards[] = {0x2c4468, 0x3f8ed0, 0x9bd7d5, 0xf3a63f, 0xc8443c};
    picture p = paint(SAMPLE("1", STATES("2000")) SAMPLE("3", STATES("2000")), LDV_THEME_LIGHT);
    for (size_t i = 0; i < LDV_COUNT(upwards); i++) {
        assert_int_equal(color_at(&p, 2, 2000.0 * (double)i + 60), upwards[i]);
        assert_int_equal(color_at(&p, 2, 2000.0 * (double)i + 1940), upwards[i]);
    }
    assert_int_equal(color_at(&p, 2, 10100), 0xffffff);
    cairo_surface_destroy(p.image);
}

TEST(no_background_shows_between_bands)
{
    /* A seam would let the dark ground through, and so be darker than both its neighbours. */
    picture p = paint(SAMPLE("1", STATES("1000")) SAMPLE("3", STATES("3333")), LDV_THEME_DARK);
    for (int x = (int)p.axes.box.x + 2; x < p.axes.box.x + p.axes.box.width - 2; x++)
        for (int y = (int)ldv_axes_y(&p.axes, 8800); y < ldv_axes_y(&p.axes, 2100); y++)
            assert_true((pixel(&p, x, y) >> 8 & 255) >= 0x56);
    cairo_surface_destroy(p.image);
}

TEST(a_broken_pair_is_hatched_up_to_the_true_total)
{
    picture p =
        paint(SAMPLE("1", STATES("2000")) SAMPLE("2", STATES("-500")) SAMPLE("3", STATES("-500")),
              LDV_THEME_LIGHT);
    size_t changes = 0;
    double x = ldv_axes_x(&p.axes, 2.2), y = ldv_axes_y(&p.axes, 7000);
    for (int i = 0; i < 60; i++)
        changes += pixel(&p, x + i, y) != pixel(&p, x + i + 1, y);
    assert_true(changes >= 20);
    assert_int_equal(color_at(&p, 2.5, 7600), 0xffffff);
    assert_int_equal(color_at(&p, 2.5, 5000), 0xf3a63f);
    assert_int_equal(color_at(&p, 1.1, 9000), 0xc8443c);
    cairo_surface_destroy(p.image);
}

TEST(a_sound_state_keeps_its_size_beside_a_broken_census)
{
#define ROW(void_bytes, lag)                                                                       \
    "VOID\t" void_bytes "\nLAG\t" lag "\nUSE\t1000\nINHERENT_USE\t0\nDRAG\t0\n"
    picture p =
        paint(SAMPLE("1", ROW("4000", "4000")) SAMPLE("2", ROW("600", "-500")), LDV_THEME_LIGHT);
    for (int step = 1; step < 20; step++) {
        assert_int_equal(color_at(&p, 1 + step / 20.0, 900), 0x3f8ed0);
        assert_int_not_equal(color_at(&p, 1 + step / 20.0, 1060), 0x3f8ed0);
    }
    cairo_surface_destroy(p.image);
}

TEST(the_stack_reaches_a_peak_that_shares_its_time)
{
    picture p = paint(SAMPLE("1", "a\t10\n") SAMPLE("2", "a\t4000\n") SAMPLE("2", "a\t9000\n")
                          SAMPLE("2", "a\t9000\n") SAMPLE("2", "a\t10\n") SAMPLE("3", "a\t10\n"),
                      LDV_THEME_LIGHT);
    assert_int_equal(color_at(&p, 2, 8500), color_at(&p, 1.9, 1000));
    cairo_surface_destroy(p.image);
}

TEST(one_census_is_a_bar)
{
    picture p = paint(SAMPLE("1", STATES("2000")), LDV_THEME_LIGHT);
    const ldv_box *box = &p.axes.box;
    assert_int_equal(pixel(&p, box->x + box->width / 2, ldv_axes_y(&p.axes, 9000)), 0xc8443c);
    assert_int_equal(pixel(&p, box->x + box->width / 8, ldv_axes_y(&p.axes, 9000)), 0xffffff);
    cairo_surface_destroy(p.image);
}

TEST(a_spike_of_one_census_in_thousands_shows)
{
    ldv_sink text = {0};
    for (int i = 0; i <= 20000; i++)
        ldv_sink_printf(&text, SAMPLE("%d", "a\t%d\n"), i, i == 7001 ? 9000 : 1000, i);
    picture p = paint(ldv_sink_data(&text, NULL), LDV_THEME_LIGHT);
    int darkest = 255;
    for (int i = -2; i <= 2; i++) {
        int green =
            (int)(pixel(&p, ldv_axes_x(&p.axes, 7001) + i, ldv_axes_y(&p.axes, 7500)) >> 8 & 255);
        darkest = LDV_MIN(darkest, green);
    }
    assert_true(255 - darkest >= (255 - (int)(color_at(&p, 100, 500) >> 8 & 255)) / 5);
    cairo_surface_destroy(p.image);
    ldv_sink_release(&text);
}

TEST(painting_leaves_the_callers_context_as_it_was)
{
    ldv_profile *profile = profile_of_file("samples/rules-hb.hp");
    ldv_analysis *analysis = analysis_of(profile, NULL);
    ldv_chart *chart =
        ldv_chart_new(analysis, &(ldv_style){.scale = 0.1, .theme = LDV_THEME_DARK}, NULL);
    picture p = {.image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 200, 100)};
    cairo_t *cairo = cairo_create(p.image);
    cairo_translate(cairo, 50, 20);
    cairo_set_line_width(cairo, 9);
    cairo_move_to(cairo, 3, 4);
    assert_true(ldv_chart_paint(chart, cairo, NULL));
    double x, y;
    cairo_get_current_point(cairo, &x, &y);
    assert_true(x == 3 && y == 4 && cairo_get_line_width(cairo) == 9);
    cairo_surface_flush(p.image);
    assert_int_equal(pixel(&p, 149, 75), 0x14181e);
    assert_int_equal(pixel(&p, 150, 75), 0);
    assert_int_equal(pixel(&p, 49, 20), 0);
    cairo_destroy(cairo);
    cairo_surface_destroy(p.image);
    ldv_chart_free(chart);
    ldv_analysis_free(analysis);
    ldv_profile_free(profile);
}

/* The chart as painted on an image of twice its size, which is turned half round if `turned`. */
static picture paint_doubled(ldv_chart *chart, double density, bool turned)
{
    picture p = {.image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 2000, 1120)};
    cairo_surface_set_device_scale(p.image, density, density);
    cairo_t *cairo = cairo_create(p.image);
    cairo_scale(cairo, 2 / density, 2 / density);
    if (turned)
        cairo_transform(cairo, &(cairo_matrix_t){-1, 0, 0, -1, 1000, 560});
    assert_true(ldv_chart_paint(chart, cairo, NULL));
    cairo_destroy(cairo);
    cairo_surface_flush(p.image);
    return p;
}

TEST(text_follows_the_callers_matrix_and_density)
{
    ldv_profile *profile = profile_of_file("samples/rules-hb.hp");
    ldv_analysis *analysis = analysis_of(profile, NULL);
    ldv_chart *chart = ldv_chart_new(analysis, NULL, NULL);
    picture plain = paint_doubled(chart, 1, false), dense = paint_doubled(chart, 2, false),
            turned = paint_doubled(chart, 1, true);
    size_t dark = 0;
    for (int y = 0; y < 180; y++) { /* the header, which is only text */
        for (int x = 0; x < 2000; x++) {
            int blue = (int)(pixel(&plain, x, y) & 255);
            dark += blue < 128;
            assert_int_equal(pixel(&dense, x, y), pixel(&plain, x, y));
            assert_true(abs((int)(pixel(&turned, 1999 - x, 1119 - y) & 255) - blue) < 64);
        }
    }
    assert_true(dark > 5000);
    cairo_surface_destroy(plain.image);
    cairo_surface_destroy(dense.image);
    cairo_surface_destroy(turned.image);
    ldv_chart_free(chart);
    ldv_analysis_free(analysis);
    ldv_profile_free(profile);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_biography_stacks_its_states_in_fixed_colours),
        cmocka_unit_test(no_background_shows_between_bands),
        cmocka_unit_test(a_broken_pair_is_hatched_up_to_the_true_total),
        cmocka_unit_test(a_sound_state_keeps_its_size_beside_a_broken_census),
        cmocka_unit_test(the_stack_reaches_a_peak_that_shares_its_time),
        cmocka_unit_test(one_census_is_a_bar),
        cmocka_unit_test(a_spike_of_one_census_in_thousands_shows),
        cmocka_unit_test(painting_leaves_the_callers_context_as_it_was),
        cmocka_unit_test(text_follows_the_callers_matrix_and_density),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
