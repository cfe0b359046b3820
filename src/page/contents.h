/* Which sources and groupings a page has. */
#ifndef LDV_PAGE_CONTENTS_H
#define LDV_PAGE_CONTENTS_H

#include "page/data.h"

/* Each writes the page's datasets, the one that was asked for among them. */
void ldv_page_put_run(ldv_page *page, const ldv_analysis *asked);
void ldv_page_put_diff(ldv_page *page, const ldv_diff *asked);

#endif
