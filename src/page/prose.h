/* The parts of a page that no zoom changes: its heading, each run's faults, and its findings. */
#ifndef LDV_PAGE_PROSE_H
#define LDV_PAGE_PROSE_H

#include "analysis/diff.h"
#include "base/sink.h"

/* `diff` is NULL for a page of one run. `gallery` is a path to link to, or NULL. */
void ldv_page_put_prose(ldv_sink *sink, const ldv_analysis *run, const ldv_diff *diff,
                        const char *title, const char *gallery, ldv_arena *arena);

#endif
