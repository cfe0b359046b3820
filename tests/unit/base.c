#include "support/testing.h"

#include "base/text.h"
#include "base/units.h"
#include "core/parts.h"
#include "read/lines.h"
#include "support/random.h"

#include <inttypes.h>
#include <stdio.h>

TEST(sizes_are_binary_unless_they_say_otherwise)
{
    static const struct {
        const char *text;
        int64_t bytes;
    } good[] = {{"4096", 4096},       {"64MiB", 67108864}, {"64MB", 64000000},
                {"1.5G", 1610612736}, {"2k", 2048},        {"4.35MB", 4350000},
                {"1 kib", 1024},      {"12B", 12},         {"9007199254740993", 9007199254740993}};
    static const char *const bad[] = {"",     "M",     "-1",  "1,5M",     "1e3",
                                      "12XB", "1.2.3", "10%", "99999999T"};
    int64_t bytes;
    for (size_t i = 0; i < LDV_COUNT(good); i++) {
        assert_true(ldv_parse_size(good[i].text, &bytes));
        assert_int_equal(bytes, good[i].bytes);
    }
    for (size_t i = 0; i < LDV_COUNT(bad); i++)
        assert_false(ldv_parse_size(bad[i], &bytes));
}

TEST(quantities_have_three_digits)
{
    ldv_unit bytes = {.kind = LDV_UNIT_BYTES}, seconds = {.kind = LDV_UNIT_SECONDS};
    ldv_unit cells = ldv_unit_named("cells"), area = ldv_unit_product(&bytes, &seconds);
    assert_string_equal(ldv_quantity(19365424, &bytes).s, "18.5 MiB");
    assert_string_equal(ldv_quantity(1023, &bytes).s, "1023 B");
    assert_string_equal(ldv_quantity(2048, &area).s, "2.00 KiB·s");
    assert_string_equal(ldv_quantity(0.0467, &seconds).s, "46.7 ms");
    assert_string_equal(ldv_quantity(600, &seconds).s, "10 min");
    assert_string_equal(ldv_quantity(5000, &cells).s, "5000 cells");
}

TEST(a_part_never_rounds_to_nothing_or_to_all)
{
    assert_string_equal(ldv_percent(0).s, "0%");
    assert_string_equal(ldv_percent(0.00001).s, "<0.1%");
    assert_string_equal(ldv_percent(0.826).s, "83%");
    assert_string_equal(ldv_percent(0.997).s, "99.7%");
    assert_string_equal(ldv_percent(0.99999).s, ">99.9%");
    assert_string_equal(ldv_percent(1).s, "100%");
    assert_string_equal(ldv_comparison(2498712, 178232).s, "14× smaller");
    assert_string_equal(ldv_comparison(100, 112).s, "12% larger");
}

TEST(fixed_notation_carries_and_keeps_zeros)
{
    assert_string_equal(ldv_fixed(9.9996, 3).s, "10.000");
    assert_string_equal(ldv_fixed(0.007, 3).s, "0.007");
    assert_string_equal(ldv_fixed(-0.0001, 2).s, "0.00");
    assert_string_equal(ldv_trimmed(100, 2).s, "100");
    assert_string_equal(ldv_trimmed(-2.5, 4).s, "-2.5");
    assert_string_equal(ldv_grouped(-1234567).s, "-1,234,567");
    assert_string_equal(ldv_grouped(INT64_MIN).s, "-9,223,372,036,854,775,808");
}

TEST(scanning_digits_agrees_with_printf)
{
    uint64_t seed = 1, bound = 1;
    for (int round = 0; round < 3200; round++) {
        bound = round % 16 == 0 ? 10 : bound * 10;
        uint64_t number =
            (random_below(&seed, 1U << 30) << 30 | random_below(&seed, 1U << 30)) % bound;
        char text[48] = "";
        int length = snprintf(text, sizeof text, "%" PRIu64, number);
        snprintf(text + length, 8, "%c77", "\n/:\xb5"[round / 16 % 4]);
        uint64_t read;
        assert_ptr_equal(ldv_scan_digits(text, &read), text + length);
        assert_int_equal(read, number);
    }
}

TEST(printable_text_holds_no_control_or_invalid_byte)
{
    char out[64];
    assert_string_equal(ldv_printable(out, sizeof out, "a\tb\n\x1b[0m\xc2\x9b"),
                        "a\\tb\\n\\x1b[0m\\x9b");
    assert_string_equal(ldv_printable(out, sizeof out, "cut \xe2\x88..."), "cut \uFFFD...");
    assert_string_equal(ldv_printable(out, sizeof out, "\xed\xa0\x80|\xef\xbf\xbf"),
                        "\uFFFD|\uFFFD");
    assert_string_equal(ldv_printable(out, 4, "aλλ"), "aλ");
}

TEST(names_compare_by_number_and_lose_their_id)
{
    assert_true(ldv_text_compare("era9", "era10") < 0);
    assert_true(ldv_text_compare("GHC-8.9.0", "GHC-8.10") < 0);
    assert_int_equal(ldv_text_compare("a1", "a1"), 0);
    assert_string_equal(ldv_label_of_text("(12)main").bare, "main");
    assert_string_equal(ldv_label_of_text("(,)").bare, "(,)");
    assert_string_equal(ldv_label_of_text("(12)").bare, "(12)");
}

TEST(repeats_are_counted_past_a_class_in_brackets)
{
    assert_true(ldv_pattern_is_valid("[[:alpha:]_]{1,900}[]a][^]a][[.].]]", NULL));
    assert_false(ldv_pattern_is_valid("([[:alpha:])]{1,90}){90}", NULL));
    assert_false(ldv_pattern_is_valid("([[.].])]{1,90}){90}", NULL));
    assert_false(ldv_pattern_is_valid("[[:alpha", NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes_are_binary_unless_they_say_otherwise),
        cmocka_unit_test(quantities_have_three_digits),
        cmocka_unit_test(a_part_never_rounds_to_nothing_or_to_all),
        cmocka_unit_test(fixed_notation_carries_and_keeps_zeros),
        cmocka_unit_test(scanning_digits_agrees_with_printf),
        cmocka_unit_test(printable_text_holds_no_control_or_invalid_byte),
        cmocka_unit_test(names_compare_by_number_and_lose_their_id),
        cmocka_unit_test(repeats_are_counted_past_a_class_in_brackets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
