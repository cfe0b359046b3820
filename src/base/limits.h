/* The documented limits. */
#ifndef LDV_BASE_LIMITS_H
#define LDV_BASE_LIMITS_H

#include <stddef.h>
#include <stdint.h>

#define LDV_MAX_LINE ((size_t)1 << 20)
#define LDV_MAX_LABELS ((size_t)5000000)
#define LDV_MAX_CENSUSES ((size_t)50000000)
#define LDV_MAX_SITE_CENSUSES ((uint64_t)500000000)
#define LDV_MAX_STACK_DEPTH 255
#define LDV_MAX_INPUT ((uint64_t)64 << 30)
#define LDV_MAX_PAGE_DATA ((size_t)128 << 20)
#define LDV_MAX_PIXELS 16384
#define LDV_MAX_TIME 1e15

#endif
