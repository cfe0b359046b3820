#include "support/testing.h"

#include "base/open.h"

#include <string.h>

ldv_profile *profile_of_file(const char *path)
{
    ldv_error error;
    ldv_profile *profile = ldv_profile_read_file(path, &error);
    if (!profile)
        fail_msg("%s: %s", path, error.message);
    return profile;
}

ldv_profile *profile_of_text(const char *text)
{
    ldv_error error;
    ldv_profile *profile = ldv_profile_read_memory(text, strlen(text), "text", &error);
    if (!profile)
        fail_msg("line %d: %s", (int)error.line, error.message);
    return profile;
}

ldv_analysis *analysis_of(const ldv_profile *profile, const ldv_query *query)
{
    ldv_error error;
    ldv_analysis *analysis = ldv_analysis_new(profile, query, &error);
    if (!analysis)
        fail_msg("%s", error.message);
    return analysis;
}

ldv_sink *contents_of(const char *path)
{
    ldv_input *input = ldv_input_open_file(path, NULL);
    ldv_sink *sink = ldv_sink_new_memory(NULL);
    REQUIRE(input && sink);
    for (; ldv_input_has(input, 1); input->at = input->end)
        ldv_sink_write(sink, input->at, ldv_input_available(input));
    ldv_input_free(input);
    return sink;
}
