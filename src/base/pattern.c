#include "base/pattern.h"

#include "base/error.h"

#include <errno.h>

bool ldv_pattern_compile(ldv_pattern *pattern, const char *text, ldv_error *error)
{
    pattern->locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!pattern->locale)
        return ldv_fail_memory(error);
    locale_t before = uselocale(pattern->locale);
    errno = 0;
    int status = regcomp(&pattern->regex, text, REG_EXTENDED | REG_NOSUB);
    pattern->starved = errno == ENOMEM;
    uselocale(before);
    if (status == 0)
        return true;
    freelocale(pattern->locale);
    if (status == REG_ESPACE || pattern->starved)
        return ldv_fail_memory(error);
    char reason[128];
    regerror(status, &pattern->regex, reason, sizeof reason);
    return ldv_fail(error, LDV_ERROR_ARGUMENT,
                    "Patterns are POSIX extended regular expressions: put \\ before ( [ * + ?.",
                    "the pattern \"%s\" is not valid: %s", text, reason);
}

bool ldv_pattern_matches(ldv_pattern *pattern, const char *text)
{
    locale_t before = uselocale(pattern->locale);
    /* glibc reports a failed allocation as no match, and only errno tells. */
    errno = 0;
    int status = regexec(&pattern->regex, text, 0, NULL, 0);
    pattern->starved |= errno == ENOMEM || (status != 0 && status != REG_NOMATCH);
    uselocale(before);
    return status == 0;
}

bool ldv_pattern_finish(ldv_pattern *pattern, ldv_error *error)
{
    regfree(&pattern->regex);
    freelocale(pattern->locale);
    return !pattern->starved || ldv_fail_memory(error);
}

bool ldv_pattern_is_valid(const char *text, ldv_error *error)
{
    ldv_pattern pattern;
    return !text ||
           (ldv_pattern_compile(&pattern, text, error) && ldv_pattern_finish(&pattern, error));
}
