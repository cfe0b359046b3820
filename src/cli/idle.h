/* When an option would change nothing. Each call gives the reason, as the words that follow the
 * option's name, or NULL if the option has an effect. The formats must have been settled. */
#ifndef LDV_CLI_IDLE_H
#define LDV_CLI_IDLE_H

#include "cli/settings.h"

/* Output. */
const char *idle_without_batch(const settings *s);
const char *idle_shared_scale(const settings *s);
const char *idle_watch(const settings *s);

/* What to show. */
const char *idle_view(const settings *s);
const char *idle_grouping(const settings *s);
const char *idle_depth(const settings *s);
const char *idle_window(const settings *s);
const char *idle_filter(const settings *s);
const char *idle_band_count(const settings *s);
const char *idle_order(const settings *s);
const char *idle_markers(const settings *s);
const char *idle_binary(const settings *s);

/* Appearance. A chart is a picture or a page. */
const char *idle_without_chart(const settings *s);
const char *idle_without_picture(const settings *s);
const char *idle_without_value_axis(const settings *s);
const char *idle_without_time_axis(const settings *s);

/* Budgets. */
const char *idle_without_baseline(const settings *s);

#endif
