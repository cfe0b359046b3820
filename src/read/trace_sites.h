/* The FRAME, SITE and HOLDER lines of a version 2 trace. */
#ifndef LDV_READ_TRACE_SITES_H
#define LDV_READ_TRACE_SITES_H

#include "core/ledger.h"
#include "read/trace_fields.h"

/* A zeroed struct is an empty table. */
typedef struct {
    ldv_name_table ids;
    LDV_ARRAY(const ldv_stack *) stacks;
} ldv_frame_table;

/* `rest` follows the keyword, and `scratch` is room to work in. */
bool ldv_read_frame(ldv_frame_table *frames, ldv_ledger *ledger, ldv_span rest, ldv_sink *scratch,
                    ldv_error *error);
bool ldv_read_site(const ldv_frame_table *frames, ldv_ledger *ledger, ldv_span rest,
                   ldv_sink *scratch, ldv_error *error);
bool ldv_read_holder(ldv_ledger *ledger, ldv_span rest, ldv_sink *scratch, ldv_error *error);

void ldv_frame_table_free(ldv_frame_table *frames);

#endif
