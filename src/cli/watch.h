/* --watch: drawing a running program's profile again whenever it changes. */
#ifndef LDV_CLI_WATCH_H
#define LDV_CLI_WATCH_H

#include "cli/outputs.h"

/* Returns only if it cannot go on, and has then printed why. */
status watch_and_draw(const settings *s, const destination *to);

#endif
