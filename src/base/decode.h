/* Inputs that decode another one: gzip, zstd and UTF-16. */
#ifndef LDV_BASE_DECODE_H
#define LDV_BASE_DECODE_H

#include "base/input.h"

/* Sets up `decoder` for what its inner input starts with. Leaves `pull` NULL for plain bytes. */
bool ldv_decoder_open(ldv_input *decoder, ldv_error *error);

#endif
