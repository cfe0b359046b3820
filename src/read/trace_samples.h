/* The lines of a version 2 trace that follow its samples. Each life goes to the ledger as it ends.
 */
#ifndef LDV_READ_TRACE_SAMPLES_H
#define LDV_READ_TRACE_SAMPLES_H

#include "core/ledger.h"
#include "read/lines.h"

typedef struct {
    ldv_life life;
    uint64_t id; /* 0 for a slot that is free */
    uint64_t spacing;
    uint64_t unwatched_until;
    uint32_t holder, longest_holder;   /* their ids; 0 for none */
    uint64_t held_since, longest_hold; /* in eras */
} ldv_live_sample;

/* The samples up to this id that were alive took at least this spacing. */
typedef struct {
    uint64_t last_id, spacing;
} ldv_thinning;

/* Set the first two fields, and zero the rest. */
typedef struct {
    ldv_ledger *ledger;
    ldv_error *error;
    LDV_ARRAY(uint32_t) slot_of; /* by id - 1 */
    LDV_ARRAY(ldv_live_sample) slots;
    LDV_ARRAY(uint32_t) free_slots;
    LDV_ARRAY(ldv_thinning) thinnings; /* those that no later one outdoes, so their spacings fall */
} ldv_sample_reader;

/* Reads what follows a keyword. */
typedef bool ldv_sample_record(ldv_sample_reader *reader, ldv_span rest);

/* NULL if the keyword is not about samples. */
ldv_sample_record *ldv_sample_record_named(ldv_span keyword);

/* Ends the lives of the samples that outlast the trace. */
bool ldv_sample_reader_finish(ldv_sample_reader *reader);
void ldv_sample_reader_free(ldv_sample_reader *reader);

#endif
