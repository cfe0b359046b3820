/* Writing the data of a page. web/data.js describes its shape. */
#ifndef LDV_PAGE_DATA_H
#define LDV_PAGE_DATA_H

#include "analysis/diff.h"
#include "chart/theme.h"
#include "core/owners.h"
#include "page/html.h"
#include "report/json.h"

typedef struct {
    ldv_sink *sink;
    ldv_themes themes;
    size_t datasets;    /* written so far */
    ldv_sink groupings; /* those of the open dataset, which are held until it ends */
    size_t bytes;       /* of the changes of every series so far; none is written past the limit */
    ldv_arena arena;    /* a lack of memory anywhere sets its `failed` */
} ldv_page;

/* What a page shows of one source: an analysis for each of its runs, with the same bands. */
typedef struct {
    const ldv_analysis *runs;
    size_t count;
    const ldv_cells *cells; /* if not NULL, these stand in for the bands of the one run */
    bool is_incomparable;   /* the bands of its two runs do not mean the same */
} ldv_page_dataset;

/* One way to sum the cells of a dataset into bands. */
typedef struct {
    const ldv_analysis *analysis; /* for its words, and for its columns if it has any */
    const ldv_analysis *other;    /* the second run, or NULL */
    const ldv_series *bands;
    const uint32_t *band_of; /* by cell; NULL if each cell is a band */
    size_t cell_count;
    const char *headline; /* of the whole run, or NULL */
    bool is_asked;
} ldv_page_grouping;

/* A dataset's groupings are written between these. */
void ldv_page_begin_dataset(ldv_page *page, const ldv_page_dataset *dataset);
void ldv_page_end_dataset(ldv_page *page);
void ldv_page_put_grouping(ldv_page *page, const ldv_page_grouping *grouping);

/* Writes the members of an object, without its braces. */
static inline void ldv_page_put_members(ldv_sink *sink, json_t *object)
{
    ldv_json_put(sink, object, JSON_COMPACT | JSON_EMBED);
}

typedef struct {
    const char *key;
    json_t *value;
} ldv_member;

/* Takes over the values. */
json_t *ldv_page_object(const ldv_member *members, size_t count);

/* Writes ,"key":[...] */
void ldv_page_put_numbers(ldv_sink *sink, const char *key, const uint32_t *numbers, size_t count);

/* `paints` has one for each of the page's themes. */
json_t *ldv_page_paint(const ldv_page *page, const ldv_paint *paints);

/* The paints that belong to no band. */
json_t *ldv_page_palette(const ldv_page *page);

/* Raw text, made printable. NULL gives null. */
json_t *ldv_page_text(const char *raw);

#endif
