/* The parts of a page that no zoom changes: its heading, each run's faults, and its findings. */
#ifndef LDV_PAGE_PROSE_H
#define LDV_PAGE_PROSE_H

#include "page/data.h"

/* Writes from the start of the file, and leaves <main> open. `diff` is NULL for a page of one run.
 * `title` replaces the job, and `gallery` is a path to link to. Either may be NULL. */
void ldv_page_put_prose(ldv_page *page, const ldv_analysis *run, const ldv_diff *diff,
                        const char *title, const char *gallery);

#endif
