/* cmocka, and what most tests need. Tests run in the project's root. */
#ifndef LDV_TESTS_SUPPORT_TESTING_H
#define LDV_TESTS_SUPPORT_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <ldvplot.h>

#include <stdlib.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

/* As assert_true(), in a form whose failure static analysis can see. */
#define REQUIRE(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fail_msg("%s", #condition);                                                            \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

/* These fail the test rather than return NULL. `query` may be NULL. */
ldv_profile *profile_of_file(const char *path);
ldv_profile *profile_of_text(const char *text);
ldv_analysis *analysis_of(const ldv_profile *profile, const ldv_query *query);

/* A file's bytes, decompressed. */
ldv_sink *contents_of(const char *path);

#endif
