/* POSIX extended regular expressions, with a failed allocation noticed. */
#ifndef LDV_BASE_PATTERN_H
#define LDV_BASE_PATTERN_H

#include <ldvplot/base.h>

#include <locale.h>
#include <regex.h>

typedef struct {
    regex_t regex;
    locale_t locale; /* "C", or a range such as [A-Z] would follow the locale of the program */
    bool starved;    /* a match ran out of memory */
} ldv_pattern;

bool ldv_pattern_compile(ldv_pattern *pattern, const char *text, ldv_error *error);
bool ldv_pattern_matches(ldv_pattern *pattern, const char *text);

/* Frees a compiled pattern. False if one of its answers may have been wrong. */
bool ldv_pattern_finish(ldv_pattern *pattern, ldv_error *error);

/* `text` may be NULL. */
bool ldv_pattern_is_valid(const char *text, ldv_error *error);

#endif
