/* --help, made from the tables of commands and options. */
#ifndef LDV_CLI_HELP_H
#define LDV_CLI_HELP_H

#include "cli/settings.h"

#include <stdio.h>

/* Every command, and the common options. */
void print_overview(FILE *to);

/* Every option that the command takes. */
void print_command_help(FILE *to, const command *c);

#endif
