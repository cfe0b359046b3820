/* hp2ps's flags, whose values follow their letters with no blank. */
#ifndef LDV_CLI_HP2PS_FLAGS_H
#define LDV_CLI_HP2PS_FLAGS_H

#include "cli/settings.h"

typedef struct {
    settings s;
    ldv_format format;
    const char *file;
    bool by_deviation, reuses;
    int by_name; /* 1 puts the greatest on top, -1 the smallest */
    double most, threshold;
} request;

typedef struct {
    char letter;
    const char *value; /* what the help calls it; may be empty */
    /* Returns what it has not read of `rest`, or NULL if that is not valid. */
    const char *(*read)(request *r, const char *rest);
    const char *help;
} hp2ps_flag;

/* The table drives parsing, the help, the man page and the completions. A letter of 0 ends it. */
extern const hp2ps_flag hp2ps_flags[];

/* Prints any usage error, and returns false. */
bool read_request(request *r, int count, char **arguments);
void print_hp2ps_help(void);

#endif
