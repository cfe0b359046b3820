/* The options. The table drives parsing, the help, the man page and the completions. */
#ifndef LDV_CLI_OPTIONS_H
#define LDV_CLI_OPTIONS_H

#include "cli/option.h"

/* The rows of a section stand together. A NULL name ends the table. */
extern const option_row options[];

#endif
