#include "support/testing.h"

#include "base/open.h"
#include "base/sink.h"
#include "fuzz/exercise.h"
#include "read/readers.h"

#include <glob.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static ldv_sink *table_of(const ldv_profile *profile)
{
    ldv_analysis *analysis = ldv_analysis_new(profile, NULL, NULL);
    ldv_sink *sink = ldv_sink_new_memory(NULL);
    ldv_rows *rows = analysis ? ldv_rows_new(analysis, NULL) : NULL;
    for (const ldv_row *row; rows && (row = ldv_rows_next(rows));) {
        ldv_sink_write(sink, &row->time, sizeof row->time);
        ldv_sink_write(sink, &row->total, sizeof row->total);
    }
    ldv_rows_free(rows);
    ldv_analysis_free(analysis);
    return sink;
}

/* Every cut in the first and the last `exact` bytes, and some in between, must give an error or the
 * first censuses of the whole. Returns how many gave censuses. */
static size_t cut_everywhere(const char *data, size_t size, size_t exact)
{
    ldv_profile *whole = ldv_profile_read_memory(data, size, "", NULL);
    REQUIRE(whole);
    ldv_sink *expected = table_of(whole);
    size_t readable = 0;
    for (size_t cut = 0; cut < size; cut += cut < exact || cut + exact + 997 > size ? 1 : 997) {
        ldv_error error = {0};
        ldv_profile *part = ldv_profile_read_memory(data, cut, "", &error);
        if (!part) {
            assert_true(error.status == LDV_ERROR_INPUT || error.status == LDV_ERROR_NO_DATA);
            continue;
        }
        ldv_sink *got = table_of(part);
        assert_true(got->buffer.count <= expected->buffer.count);
        assert_memory_equal(ldv_sink_data(got, NULL), ldv_sink_data(expected, NULL),
                            got->buffer.count);
        assert_true(got->buffer.count == expected->buffer.count ||
                    !ldv_profile_get_info(part)->complete);
        readable += got->buffer.count > 0;
        ldv_sink_free(got);
        ldv_profile_free(part);
    }
    ldv_sink_free(expected);
    ldv_profile_free(whole);
    return readable;
}

static size_t cut_file(const char *path, size_t exact)
{
    ldv_sink *file = contents_of(path);
    size_t readable = cut_everywhere(file->buffer.items, file->buffer.count, exact);
    ldv_sink_free(file);
    return readable;
}

TEST(a_cut_hp_file_gives_only_whole_censuses)
{
    assert_true(cut_file("samples/rules-hb.hp", 4000) > 2500);
    assert_true(cut_file("tests/data/odd/label-keyword.hp", 4000) > 100);
}

TEST(a_cut_eventlog_gives_only_whole_censuses)
{
    assert_true(cut_file("tests/data/runs/corrupt-tally.eventlog.zst", 2800) > 2000);
    assert_true(cut_file("tests/data/runs/rules-hc-ghc822.eventlog.zst", 1200) > 1000);
}

TEST(a_cut_trace_is_refused)
{
    assert_int_equal(cut_file("samples/rules.ldv", 300), 1); /* the one that lacks only a newline */
}

TEST(what_the_fuzzers_found_stays_fixed)
{
    glob_t found;
    assert_int_equal(glob("tests/fuzz/findings/*/*", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        static uint8_t data[8192];
        FILE *file = fopen(path, "rb");
        REQUIRE(file);
        size_t size = fread(data, 1, sizeof data, file);
        fclose(file);
        const char *fault = exercise(strstr(path, "/hp/")      ? READER_HP
                                     : strstr(path, "/trace/") ? READER_TRACE
                                                               : READER_EVENTLOG,
                                     data, size);
        if (fault)
            fail_msg("%s: %s", path, fault);
    }
    globfree(&found);
}

/* Its info tables are read a second time. */
TEST(an_eventlog_that_is_emptied_meanwhile_is_refused)
{
    ldv_sink *log = contents_of("tests/data/ghc9/9.10.3-hi.eventlog.zst");
    size_t size;
    const char *data = ldv_sink_data(log, &size);
    FILE *file = tmpfile();
    REQUIRE(file && pwrite(fileno(file), data, size, 0) == (ssize_t)size);
    ldv_input *input = ldv_input_open_fd(fileno(file), NULL);
    REQUIRE(input && ldv_input_has(input, size) && ftruncate(fileno(file), 0) == 0);
    ldv_error error;
    assert_null(ldv_read_eventlog(input, NULL, &error));
    assert_non_null(strstr(error.message, "rewritten"));
    ldv_input_free(input);
    fclose(file);
    ldv_sink_free(log);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cut_hp_file_gives_only_whole_censuses),
        cmocka_unit_test(a_cut_eventlog_gives_only_whole_censuses),
        cmocka_unit_test(a_cut_trace_is_refused),
        cmocka_unit_test(an_eventlog_that_is_emptied_meanwhile_is_refused),
        cmocka_unit_test(what_the_fuzzers_found_stays_fixed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
