/* The commands. The table drives parsing, the help, the man page and the completions. */
#ifndef LDV_CLI_COMMAND_TABLE_H
#define LDV_CLI_COMMAND_TABLE_H

#include "cli/words.h"

/* The first is the one that runs when none is named. A NULL name ends the table. */
extern const command commands[];

/* In any case. NULL if there is none. */
const command *find_command(const char *name);

word_list list_commands(command_set which, const char *separator);

#endif
