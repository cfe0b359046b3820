/* From the command line to settings. */
#ifndef LDV_CLI_ARGUMENTS_H
#define LDV_CLI_ARGUMENTS_H

#include "cli/settings.h"

/* Prints any usage error. The settings must be freed in any case. */
status parse_arguments(int count, char **arguments, settings *s);
void free_settings(settings *s);

#endif
