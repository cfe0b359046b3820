/* File sinks, in a folder of their own. */
#include "support/testing.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static char folder[] = "/tmp/ldvplot-test-XXXXXX";

static int enter_folder(void **state)
{
    (void)state;
    return !mkdtemp(folder) || chdir(folder) != 0 || mkdir("inner", 0777) != 0;
}

static int leave_folder(void **state)
{
    (void)state;
    return rmdir("inner") != 0 || rmdir(folder) != 0;
}

static ldv_sink *start(const char *path, const char *text)
{
    ldv_sink *sink = ldv_sink_new_file(path, NULL);
    REQUIRE(sink);
    ldv_sink_printf(sink, "%s", text);
    return sink;
}

static void expect_and_remove(const char *path, const char *text)
{
    ldv_sink *contents = contents_of(path);
    assert_string_equal(ldv_sink_data(contents, NULL), text);
    ldv_sink_free(contents);
    assert_int_equal(unlink(path), 0);
}

TEST(the_working_folder_may_change)
{
    ldv_sink *kept = start("kept", "new"), *dropped = start("dropped", "new");
    char temporary[64];
    snprintf(temporary, sizeof temporary, "%s", ldv_sink_temporary_path(dropped));
    assert_int_equal(access(temporary, F_OK), 0);
    assert_int_equal(chdir("inner"), 0);
    assert_true(ldv_sink_commit(kept, NULL));
    ldv_sink_free(kept);
    ldv_sink_free(dropped);
    assert_int_equal(chdir(".."), 0);
    expect_and_remove("kept", "new");
    assert_int_equal(access("dropped", F_OK), -1);
    assert_int_equal(access(temporary, F_OK), -1);
}

TEST(only_a_commit_puts_a_file_in_place)
{
    ldv_sink *sink = start("file", "new");
    assert_true(ldv_sink_prepare(sink, NULL));
    assert_int_equal(access("file", F_OK), -1);
    assert_true(ldv_sink_commit(sink, NULL));
    assert_true(ldv_sink_commit(sink, NULL));
    assert_null(ldv_sink_temporary_path(sink));
    ldv_sink_free(sink);
    expect_and_remove("file", "new");
}

TEST(a_late_write_fails_the_commit)
{
    ldv_sink *sink = start("late", "new");
    assert_true(ldv_sink_prepare(sink, NULL));
    ldv_sink_printf(sink, "more");
    assert_false(ldv_sink_commit(sink, NULL));
    ldv_sink_free(sink);
    assert_int_equal(access("late", F_OK), -1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_working_folder_may_change),
        cmocka_unit_test(only_a_commit_puts_a_file_in_place),
        cmocka_unit_test(a_late_write_fails_the_commit),
    };
    return cmocka_run_group_tests(tests, enter_folder, leave_folder);
}
