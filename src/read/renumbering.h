/* GHC numbers the retainer sets anew at each census, so one set can be several bands. */
#ifndef LDV_READ_RENUMBERING_H
#define LDV_READ_RENUMBERING_H

#include "core/series.h"

/* Gives the bands these labels. Bands that had the same name after their numbers become one, with
 * the label of the last of them, if each takes over from another at once. False if there is no
 * memory. */
bool ldv_join_renumbered(ldv_series *heap, const ldv_label *labels);

#endif
