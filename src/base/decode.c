#include "base/decode.h"

#include "base/error.h"
#include "base/memory.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

enum {
    ZSTD_WINDOW_LOG = 28 /* 256 MiB, which bounds the memory that a stream can ask for */
};

typedef struct decoder decoder;

/* Decodes some of what the inner input has at hand, and returns the number of bytes written. */
typedef size_t step_function(ldv_input *input, decoder *state, char *out, size_t size);

struct decoder {
    step_function *step;
    bool whole;     /* the input may end here */
    size_t starved; /* bytes at hand that are too few to decode */
    z_stream zlib;
    ZSTD_DStream *zstd;
    iconv_t iconv;
};

static size_t fail_damaged(ldv_input *input, const char *format, const char *reason)
{
    return ldv_fail(&input->error, LDV_ERROR_INPUT,
                    "Copy the file again, in binary mode, or use the original.",
                    "the %s data is damaged: %s", format, reason);
}

/* Moves past the padding that tape and some uploads add. True if more follows it. */
static bool skip_padding(ldv_input *inner)
{
    ldv_input_skip_blanks(inner);
    return ldv_input_available(inner) > 0;
}

static size_t step_gzip(ldv_input *input, decoder *state, char *out, size_t size)
{
    ldv_input *inner = input->inner;
    z_stream *zlib = &state->zlib;
    if (state->whole && !skip_padding(inner))
        return 0;
    if (state->whole && inflateReset(zlib) != Z_OK)
        return fail_damaged(input, "gzip", "cannot be decoded");
    zlib->next_in = (const Bytef *)inner->at;
    zlib->avail_in = (uInt)ldv_input_available(inner);
    zlib->next_out = (Bytef *)out;
    zlib->avail_out = (uInt)size;
    int status = inflate(zlib, Z_NO_FLUSH);
    inner->at = (const char *)zlib->next_in;
    state->whole = status == Z_STREAM_END;
    if (status == Z_MEM_ERROR)
        return ldv_fail_memory(&input->error);
    if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR)
        return fail_damaged(input, "gzip", zlib->msg ? zlib->msg : "cannot be decoded");
    return size - zlib->avail_out;
}

static size_t fail_zstd(ldv_input *input, size_t status)
{
    if (ZSTD_getErrorCode(status) == ZSTD_error_memory_allocation)
        return ldv_fail_memory(&input->error);
    if (ZSTD_getErrorCode(status) == ZSTD_error_frameParameter_windowTooLarge)
        return ldv_fail(&input->error, LDV_ERROR_LIMIT,
                        "Unpack it first, with `zstd -d --long=31`.",
                        "the zstd window is over the limit of 256 MiB");
    return fail_damaged(input, "zstd", ZSTD_getErrorName(status));
}

static size_t step_zstd(ldv_input *input, decoder *state, char *out, size_t size)
{
    if (state->whole && !skip_padding(input->inner))
        return 0;
    ZSTD_inBuffer packed = {input->inner->at, ldv_input_available(input->inner), 0};
    ZSTD_outBuffer output = {out, size, 0};
    size_t status = ZSTD_decompressStream(state->zstd, &output, &packed);
    input->inner->at += packed.pos;
    state->whole = status == 0;
    return ZSTD_isError(status) ? fail_zstd(input, status) : output.pos;
}

static size_t step_utf16(ldv_input *input, decoder *state, char *out, size_t size)
{
    char *in = (char *)input->inner->at;
    size_t in_left = ldv_input_available(input->inner), out_left = size;
    bool stopped = iconv(state->iconv, &in, &in_left, &out, &out_left) == (size_t)-1;
    input->inner->at = in;
    state->whole = in_left == 0;
    state->starved = stopped && errno == EINVAL ? in_left : 0;
    if (stopped && errno == EILSEQ)
        return fail_damaged(input, "UTF-16", "invalid character");
    return size - out_left;
}

static size_t pull(ldv_input *input, char *out, size_t size)
{
    decoder *state = input->state;
    ldv_input *inner = input->inner;
    for (;;) {
        bool more = ldv_input_has(inner, state->starved + 1);
        size_t count = state->step(input, state, out, size);
        if (count > 0 || input->error.status != LDV_OK)
            return count;
        if (!more) {
            input->cut = inner->cut || !state->whole;
            input->error = inner->error;
            return 0;
        }
    }
}

static void close_decoder(ldv_input *input)
{
    decoder *state = input->state;
    if (state->step == step_gzip)
        inflateEnd(&state->zlib);
    else if (state->step == step_zstd)
        ZSTD_freeDStream(state->zstd);
    else
        iconv_close(state->iconv);
    free(state);
}

static bool start_zstd(decoder *state)
{
    state->zstd = ZSTD_createDStream();
    if (state->zstd &&
        !ZSTD_isError(ZSTD_DCtx_setParameter(state->zstd, ZSTD_d_windowLogMax, ZSTD_WINDOW_LOG)))
        return true;
    ZSTD_freeDStream(state->zstd);
    return false;
}

static bool start(decoder *state, ldv_error *error)
{
    if (state->step == step_gzip)
        return inflateInit2(&state->zlib, 16 + MAX_WBITS) == Z_OK || ldv_fail_memory(error);
    if (state->step == step_zstd)
        return start_zstd(state) || ldv_fail_memory(error);
    state->iconv = iconv_open("UTF-8", "UTF-16");
    return (intptr_t)state->iconv != -1 || ldv_fail_errno(error, errno, "load the UTF-16 decoder");
}

bool ldv_decoder_open(ldv_input *input, ldv_error *error)
{
    static const struct {
        const char *magic, *name;
        size_t size;
        step_function *step;
        uint8_t free_bits; /* of the first byte, which may have any value */
    } formats[] = {
        {"\x1f\x8b", "gzip", 2, step_gzip, 0},
        {"\x28\xb5\x2f\xfd", "zstd", 4, step_zstd, 0},
        {"\x50\x2a\x4d\x18", "zstd", 4, step_zstd, 0x0f}, /* a skippable frame, as from pzstd */
        {"\xff\xfe", "UTF-16", 2, step_utf16, 0},         /* what PowerShell's > writes */
        {"\xfe\xff", "UTF-16", 2, step_utf16, 0},
        {"\xfd\x37zXZ", "xz", 5, NULL, 0},
        {"BZh", "bzip2", 3, NULL, 0},
        {"PK\3\4", "zip", 4, NULL, 0},
    };
    ldv_input *inner = input->inner;
    for (size_t i = 0; i < LDV_COUNT(formats); i++) {
        const char *magic = formats[i].magic;
        if (!ldv_input_has(inner, formats[i].size) ||
            ((uint8_t)*inner->at & ~formats[i].free_bits) != (uint8_t)*magic ||
            memcmp(inner->at + 1, magic + 1, formats[i].size - 1) != 0)
            continue;
        if (!formats[i].step)
            return ldv_fail(error, LDV_ERROR_INPUT,
                            "Convert it first: ldvplot reads plain, gzip and zstd files.",
                            "cannot decode %s data", formats[i].name);
        decoder *state = calloc(1, sizeof *state);
        if (!state)
            return ldv_fail_memory(error);
        state->step = formats[i].step;
        if (!start(state, error)) {
            free(state);
            return false;
        }
        input->state = state;
        input->pull = pull;
        input->close = close_decoder;
        break;
    }
    return true;
}
