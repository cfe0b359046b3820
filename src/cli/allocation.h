/* Allocation. The command has nothing to go on with when memory runs out, so these end it,
 * and leave no temporary file. */
#ifndef LDV_CLI_ALLOCATION_H
#define LDV_CLI_ALLOCATION_H

#include <ldvplot/base.h>

void require_memory(bool enough);
void *checked(void *allocation) __attribute__((returns_nonnull));
char *format_string(const char *format, ...) LDV_PRINTF(1);

#endif
