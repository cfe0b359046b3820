/* Opening an input, with its compression and UTF-16 undone. */
#ifndef LDV_BASE_OPEN_H
#define LDV_BASE_OPEN_H

#include "base/input.h"

ldv_input *ldv_input_open_file(const char *path, ldv_error *error);
ldv_input *ldv_input_open_fd(int fd, ldv_error *error);
ldv_input *ldv_input_open_memory(const void *data, size_t size, ldv_error *error);

/* True for a regular file and for memory, compressed or not. */
bool ldv_input_can_reopen(const ldv_input *input);

/* Another reading of such an input, from its start. It must be freed before the first. */
ldv_input *ldv_input_reopen(const ldv_input *input, ldv_error *error);

#endif
