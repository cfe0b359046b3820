/* When an option would change nothing. Each call gives the reason, as the words that follow the
 * option's name, or NULL if the option has an effect. */
#ifndef LDV_CLI_IDLE_H
#define LDV_CLI_IDLE_H

#include "cli/settings.h"

const char *without_batch(const settings *s);
const char *without_baseline(const settings *s);
const char *without_value_axis(const settings *s);

#endif
