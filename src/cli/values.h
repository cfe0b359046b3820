/* Reading the values of options, and storing them. */
#ifndef LDV_CLI_VALUES_H
#define LDV_CLI_VALUES_H

#include "cli/option.h"

/* For a row of the table: where its value goes. A field of the wrong type does not compile. */
#define TO_SWITCH(field) STORE(set_switch, field, bool)
#define TO_TEXT(field) STORE(set_text, field, const char *)
#define TO_PATH(field) STORE(set_path, field, const char *)
#define TO_COUNT(field) STORE(set_count, field, size_t)
#define TO_FACTOR(field) STORE(set_factor, field, double)
#define TO_BYTES(field) STORE(set_bytes, field, int64_t)
#define TO_ENUM(field) STORE(set_choice, field, unsigned)
#define TO_BUDGET(kind) .set = add_budget, .target = (kind), .repeats = true

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define STORE(setter, field, type)                                                                 \
    .set = setter, .target = _Generic(((settings *)0)->field, type : offsetof(settings, field))
/* NOLINTEND(bugprone-macro-parentheses) */

status set_switch(settings *s, const option_row *o, char *value);
status set_text(settings *s, const option_row *o, char *value);
status set_path(settings *s, const option_row *o, char *value);
status set_count(settings *s, const option_row *o, char *value);
status set_factor(settings *s, const option_row *o, char *value);
status set_bytes(settings *s, const option_row *o, char *value);
status set_choice(settings *s, const option_row *o, char *value);
status add_budget(settings *s, const option_row *o, char *value);

/* These know their own fields. */
status set_formats(settings *s, const option_row *o, char *value);
status set_only(settings *s, const option_row *o, char *value);
status set_bands(settings *s, const option_row *o, char *value);
status set_theme(settings *s, const option_row *o, char *value);
status add_group(settings *s, const option_row *o, char *value);
status add_binary(settings *s, const option_row *o, char *value);
status set_size(settings *s, const option_row *o, char *value);

#endif
