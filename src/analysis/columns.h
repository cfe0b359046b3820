/* Which bands get a column of their own, in what order, under what label. */
#ifndef LDV_ANALYSIS_COLUMNS_H
#define LDV_ANALYSIS_COLUMNS_H

#include "analysis/query.h"

#define LDV_HIDDEN UINT32_MAX

typedef struct {
    ldv_column *list; /* top first */
    size_t count;
    uint32_t *column_of; /* by band; LDV_HIDDEN for one that is filtered out */
    size_t hidden;       /* how many bands the selection's patterns leave out */
    bool is_whole;       /* the columns add up to the total */
    int64_t peak;        /* of the sum of the columns */
} ldv_columns;

/* `kind` is that of the measure's bands. Everything is kept in `arena`. */
bool ldv_columns_choose(ldv_columns *columns, const ldv_measure *measure, const ldv_source *source,
                        ldv_kind kind, const ldv_selection *selection, ldv_arena *arena,
                        ldv_error *error);

/* A raw name as it is shown. */
const char *ldv_band_label(ldv_arena *arena, const char *name);

#endif
