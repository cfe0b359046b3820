#include "base/pattern.h"

#include "base/error.h"
#include "base/shortage.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_COPIES = 2000, /* regcomp() writes repeats out, and takes the square of this in memory */
    DEEPEST_GROUP = 64
};

/* Moves past an escape or a bracket expression, to its last character. */
static const char *atom_end(const char *at)
{
    if (*at != '[')
        return at + (*at == '\\' && at[1]);
    const char *first = at + 1 + (at[1] == '^');
    for (const char *end = first; *end; end++) {
        if (*end == ']' && end > first)
            return end;
        /* [:alpha:], [.-.] and [=a=] have brackets of their own. */
        if (*end == '[' && end[1] && strchr(":.=", end[1])) {
            const char *close = strstr(end + 2, (char[]){end[1], ']', '\0'});
            end = close ? close + 1 : end;
        }
    }
    return at;
}

/* How many more atoms the pattern has once its repeats are written out. */
static double copies_in(const char *at)
{
    double sizes[DEEPEST_GROUP + 1] = {0}, last = 0, copies = 0;
    for (size_t depth = 0; *at && copies <= MOST_COPIES; at++) {
        double times = *at == '+' ? 2 : 1;
        if (*at == '{') {
            char *end;
            times = (double)strtoul(at + 1, &end, 10);
            if (*end == ',')
                times = fmax(times + 1, (double)strtoul(end + 1, &end, 10));
            at = *end == '}' ? end : at;
        }
        if (*at == '(' && depth < DEEPEST_GROUP) {
            sizes[++depth] = last = 0;
        } else if (*at == ')' && depth > 0) {
            last = sizes[depth--];
            sizes[depth] += last;
        } else if (times > 1) {
            copies += last * (times - 1);
            sizes[depth] += last * (times - 1);
            last *= times;
        } else if (!strchr("*?}", *at)) {
            at = atom_end(at);
            sizes[depth] += last = 1;
        }
    }
    return copies;
}

bool ldv_pattern_compile(ldv_pattern *pattern, const char *text, ldv_error *error)
{
    if (copies_in(text) > MOST_COPIES)
        return ldv_fail(error, LDV_ERROR_ARGUMENT, "Use * or + in place of a large count.",
                        "the pattern \"%s\" repeats over the limit of 2,000 characters", text);
    pattern->locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!pattern->locale)
        return ldv_fail_memory(error);
    locale_t before = uselocale(pattern->locale);
    ldv_watch watch = ldv_watch_memory();
    int status = regcomp(&pattern->regex, text, REG_EXTENDED | REG_NOSUB);
    pattern->starved = ldv_ran_short(watch);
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
    ldv_watch watch = ldv_watch_memory();
    int status = regexec(&pattern->regex, text, 0, NULL, 0);
    pattern->starved |= ldv_ran_short(watch) || (status != 0 && status != REG_NOMATCH);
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
