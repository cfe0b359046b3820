/* hp2ps's .aux file, which carries ranges and the order of bands from one run to the next. */
#ifndef LDV_CLI_AUX_FILE_H
#define LDV_CLI_AUX_FILE_H

#include "cli/settings.h"

typedef struct {
    char *name;
    double order; /* 1 is the bottom */
} aux_band;

typedef struct {
    ldv_extent ranges;
    aux_band *bands; /* by name */
    size_t count;
} aux_file;

/* The file must be freed in any case. */
bool read_aux(aux_file *aux, const char *path, ldv_error *error);
void free_aux(aux_file *aux);

/* 0 for a band that is not listed. */
double aux_order(const aux_file *aux, const char *name);

/* `names` are the bands drawn, top first; `other` says that OTHER lies under them. */
void write_aux(ldv_sink *sink, ldv_extent ranges, const char *const *names, size_t count,
               bool other);

#endif
