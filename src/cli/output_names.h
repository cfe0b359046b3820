/* The names of a batch's outputs. */
#ifndef LDV_CLI_OUTPUT_NAMES_H
#define LDV_CLI_OUTPUT_NAMES_H

#include "cli/inputs.h"

/* A path for each input, relative to the output folder and without an extension. They differ from
 * one another in any case, and none would replace the gallery or an input. */
char **name_outputs(const settings *s, const input_list *inputs);

#endif
