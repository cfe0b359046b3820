#include "core/profile.h"

#include "base/text.h"
#include "core/estimate.h"

#include <stdlib.h>
#include <string.h>

const char *ldv_kind_name(ldv_kind kind)
{
    static const char *const names[] = {
        "unknown",   "cost-centre",  "module",     "description", "type", "retainer",
        "biography", "closure-type", "info-table", "era",         "none", "function",
        "package",   "closure",      "location",   "holder",
    };
    return names[kind];
}

const char *ldv_clock_name(ldv_clock clock)
{
    static const char *const names[] = {"mutator", "elapsed", "era"};
    return names[clock];
}

bool ldv_profile_is_before_ghc_8_10(const ldv_profile *profile)
{
    const char *runtime = profile->info.runtime;
    return ldv_text_starts_with(runtime, "GHC-") && ldv_text_compare(runtime, "GHC-8.10") < 0;
}

bool ldv_profile_has_warning(const ldv_profile *profile, const char *code)
{
    for (size_t i = 0; i < profile->warnings.count; i++)
        if (strcmp(profile->warnings.items[i].code, code) == 0)
            return true;
    return false;
}

void ldv_profile_warn(ldv_profile *profile, const char *code, const char *format, ...)
{
    if (ldv_profile_has_warning(profile, code))
        return;
    va_list arguments;
    va_start(arguments, format);
    const char *raw = ldv_arena_vprintf(&profile->text, format, arguments);
    va_end(arguments);
    if (!LDV_PUSH(profile->warnings, (ldv_warning){code, ldv_text_printable(&profile->text, raw)}))
        profile->text.failed = true;
}

const ldv_profile_info *ldv_profile_get_info(const ldv_profile *profile)
{
    return &profile->info;
}

void ldv_profile_free(ldv_profile *profile)
{
    if (!profile)
        return;
    ldv_series_free(&profile->heap);
    for (size_t i = 0; i < LDV_COUNTER_COUNT; i++)
        ldv_series_free(&profile->counters[i]);
    ldv_estimate_free(profile->estimate);
    ldv_deaths_free(profile->deaths);
    ldv_names_free(&profile->labels);
    ldv_arena_free(&profile->text);
    free(profile->violations.items);
    free(profile->warnings.items);
    free(profile);
}
