/* A row of the table of options. */
#ifndef LDV_CLI_OPTION_H
#define LDV_CLI_OPTION_H

#include "cli/words.h"

/* A part of the help and of the man page. */
typedef struct {
    const char *heading;
    const char *note; /* a sentence on each line; may be NULL */
} section;

typedef enum {
    COMPLETE_NOTHING,
    COMPLETE_FILE,
    COMPLETE_FOLDER,
} completion;

typedef struct option_row option_row;

struct option_row {
    const char *name;
    char letter;
    command_set commands;
    const section *section;
    bool common;          /* `ldvplot --help` lists it */
    bool repeats;         /* each use adds to the others */
    completion completes; /* what a shell offers for a value that has no choices */

    /* A switch has neither of these. */
    const char *value; /* what the help calls it */
    const choice *choices;

    /* Stores the value, or prints why not. The macros of values.h fill these in. */
    status (*set)(settings *s, const option_row *o, char *value);
    size_t target; /* the setter's own: an offset in the settings, or a kind of budget */

    /* Why the option would change nothing, as the words after its name; or NULL. May be NULL. */
    const char *(*idle)(const settings *s);

    const char *help;   /* up to 54 characters */
    const char *manual; /* a sentence on each line; `this` is bold */
};

static inline bool takes_value(const option_row *o)
{
    return o->value || o->choices;
}

#endif
