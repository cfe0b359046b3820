/* JOB, DATE, RUNTIME, SAMPLE_UNIT and VALUE_UNIT: the header that .hp files and traces share. */
#ifndef LDV_READ_HEADER_H
#define LDV_READ_HEADER_H

#include "core/builder.h"
#include "read/lines.h"

bool ldv_is_header_keyword(ldv_span word);

/* Reads the header item on the current line, and the further lines of a JOB that has several. */
bool ldv_read_header_item(ldv_lines *lines, ldv_builder *builder, ldv_error *error);

bool ldv_fail_second_run(ldv_error *error, const char *sign);

#endif
