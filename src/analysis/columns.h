/* Band selection: which bands get a column of their own, in what order, under what label. */
#ifndef LDV_ANALYSIS_COLUMNS_H
#define LDV_ANALYSIS_COLUMNS_H

#include "analysis/measure.h"
#include "core/profile.h"

#define LDV_HIDDEN UINT32_MAX

typedef struct {
    const char *label;    /* printable, and unlike the others */
    const ldv_band *band; /* NULL for OTHER */
    size_t members;
    int64_t peak;
    double area, share;
} ldv_column;

typedef struct {
    ldv_column *columns; /* top first */
    size_t count;
    uint32_t *column_of; /* by band; LDV_HIDDEN for one that is filtered out */
    size_t hidden;       /* how many bands the query's patterns leave out */
    int64_t peak;        /* of the sum of the columns */
} ldv_selection;

/* What a series holds, as far as selection cares. */
typedef enum {
    LDV_BANDS_RANKED, /* ordered and cut by the query */
    LDV_BANDS_ERAS,   /* cut by the query, but stacked in numeric order */
    LDV_BANDS_STATES, /* all five, in their own order */
    LDV_BANDS_WASTE,  /* VOID and DRAG */
    LDV_BANDS_MEMORY,
    LDV_BANDS_SPARKS,
} ldv_band_set;

/* Everything is kept in `arena`. */
bool ldv_select(ldv_selection *selection, const ldv_measure *measure, const ldv_query *query,
                ldv_band_set set, ldv_arena *arena, ldv_error *error);

/* A raw name as it is shown. */
const char *ldv_band_label(ldv_arena *arena, const char *name);

#endif
