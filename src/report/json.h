/* JSON, built with Jansson. A NULL value stands for a failed allocation, and spreads upwards. */
#ifndef LDV_REPORT_JSON_H
#define LDV_REPORT_JSON_H

#include "analysis/terms.h"
#include "base/sink.h"

#include <ldvplot/profile.h>

#include <jansson.h>

/* A string from raw bytes. */
json_t *ldv_json_text(const char *raw);

/* null for a value that is not finite. */
json_t *ldv_json_number(double value);

/* These take over `value`. On failure they free *container and set it to NULL. */
void ldv_json_append(json_t **container, json_t *value);
void ldv_json_set(json_t **container, const char *key, json_t *value);

/* The options that are not at their defaults. */
json_t *ldv_json_query(const ldv_terms *terms);

json_t *ldv_json_warnings(const ldv_warning *warnings, size_t count);

/* Writes and frees a value, as ASCII with no "<": safe on a terminal and inside an HTML script. */
void ldv_json_put(ldv_sink *sink, json_t *value, size_t jansson_flags);

/* Writes and frees a whole report. */
bool ldv_json_write(ldv_sink *sink, json_t *report, ldv_error *error);

#endif
