#include "base/open.h"

#include "base/decode.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_LAYERS = 3
};

static size_t pull_fd(ldv_input *input, char *out, size_t size)
{
    ssize_t count;
    do
        count = read(input->fd, out, size);
    while (count < 0 && errno == EINTR);
    if (count < 0)
        return ldv_fail_errno(&input->error, errno, "read");
    return (size_t)count;
}

static void close_fd(ldv_input *input)
{
    close(input->fd);
}

static size_t pull_memory(ldv_input *input, char *out, size_t size)
{
    size = LDV_MIN(size, input->memory_size - (size_t)input->total);
    if (size > 0)
        memcpy(out, input->memory + input->total, size);
    return size;
}

static ldv_input *open_decoded(ldv_input model, ldv_error *error)
{
    ldv_input *input = ldv_input_new(model, error);
    for (int layer = 0; input && layer < MAX_LAYERS; layer++) {
        ldv_input decoder = {.inner = input};
        if (!ldv_decoder_open(&decoder, error)) {
            ldv_input_free(input);
            return NULL;
        }
        if (!decoder.pull)
            break;
        input = ldv_input_new(decoder, error);
    }
    if (input)
        ldv_input_skip(input, "\xef\xbb\xbf", 3);
    return input;
}

ldv_input *ldv_input_open_file(const char *path, ldv_error *error)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    struct stat status;
    if (fd < 0) {
        ldv_fail_errno(error, errno, "open");
        return NULL;
    }
    if (fstat(fd, &status) == 0 && (uint64_t)status.st_size > LDV_MAX_INPUT) {
        close(fd);
        ldv_fail_too_large(error);
        return NULL;
    }
    return open_decoded((ldv_input){.pull = pull_fd, .close = close_fd, .fd = fd}, error);
}

ldv_input *ldv_input_open_fd(int fd, ldv_error *error)
{
    return open_decoded((ldv_input){.pull = pull_fd, .fd = fd}, error);
}

ldv_input *ldv_input_open_memory(const void *data, size_t size, ldv_error *error)
{
    return open_decoded((ldv_input){.pull = pull_memory, .memory = data, .memory_size = size},
                        error);
}
