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

/* A second reading leaves the descriptor's own position alone. */
static size_t read_fd(ldv_input *input, char *out, size_t size, bool again)
{
    ssize_t count;
    do
        count = again ? pread(input->fd, out, size, (off_t)(input->origin + input->total))
                      : read(input->fd, out, size);
    while (count < 0 && errno == EINTR);
    if (count < 0)
        return ldv_fail_errno(&input->error, errno, "read");
    return (size_t)count;
}

static size_t pull_fd(ldv_input *input, char *out, size_t size)
{
    return read_fd(input, out, size, false);
}

static size_t pull_fd_again(ldv_input *input, char *out, size_t size)
{
    return read_fd(input, out, size, true);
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

static ldv_input model_of_fd(int fd)
{
    struct stat status;
    off_t origin = fstat(fd, &status) == 0 && S_ISREG(status.st_mode) ? lseek(fd, 0, SEEK_CUR) : -1;
    return (ldv_input){
        .pull = pull_fd, .fd = fd, .is_file = origin >= 0, .origin = (uint64_t)origin};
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
    ldv_input model = model_of_fd(fd);
    model.close = close_fd;
    return open_decoded(model, error);
}

ldv_input *ldv_input_open_fd(int fd, ldv_error *error)
{
    return open_decoded(model_of_fd(fd), error);
}

ldv_input *ldv_input_open_memory(const void *data, size_t size, ldv_error *error)
{
    return open_decoded((ldv_input){.pull = pull_memory, .memory = data, .memory_size = size},
                        error);
}

static const ldv_input *innermost(const ldv_input *input)
{
    while (input->inner)
        input = input->inner;
    return input;
}

bool ldv_input_can_reopen(const ldv_input *input)
{
    return innermost(input)->is_file || innermost(input)->memory;
}

ldv_input *ldv_input_reopen(const ldv_input *input, ldv_error *error)
{
    const ldv_input *raw = innermost(input);
    if (raw->memory)
        return ldv_input_open_memory(raw->memory, raw->memory_size, error);
    return open_decoded(
        (ldv_input){.pull = pull_fd_again, .fd = raw->fd, .is_file = true, .origin = raw->origin},
        error);
}
