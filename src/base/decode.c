#include "base/decode.h"

#include "base/error.h"
#include "base/memory.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#define GZIP_MAGIC "\x1f\x8b"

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

static size_t step_gzip(ldv_input *input, decoder *state, char *out, size_t size)
{
    ldv_input *inner = input->inner;
    z_stream *zlib = &state->zlib;
    if (state->whole) {
        ldv_input_skip_blanks(inner); /* padding, as tape and some uploads add */
        if (ldv_input_available(inner) == 0)
            return 0;
        inflateReset(zlib);
    }
    zlib->next_in = (const Bytef *)inner->at;
    zlib->avail_in = (uInt)ldv_input_available(inner);
    zlib->next_out = (Bytef *)out;
    zlib->avail_out = (uInt)size;
    int status = inflate(zlib, Z_NO_FLUSH);
    inner->at = (const char *)zlib->next_in;
    state->whole = status == Z_STREAM_END;
    if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR)
        return fail_damaged(input, "gzip", zlib->msg ? zlib->msg : "cannot be decoded");
    return size - zlib->avail_out;
}

static size_t step_zstd(ldv_input *input, decoder *state, char *out, size_t size)
{
    ZSTD_inBuffer packed = {input->inner->at, ldv_input_available(input->inner), 0};
    ZSTD_outBuffer output = {out, size, 0};
    if (state->whole && packed.size == 0)
        return 0;
    size_t status = ZSTD_decompressStream(state->zstd, &output, &packed);
    input->inner->at += packed.pos;
    state->whole = status == 0;
    return ZSTD_isError(status) ? fail_damaged(input, "zstd", ZSTD_getErrorName(status))
                                : output.pos;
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

static bool start(decoder *state)
{
    if (state->step == step_gzip)
        return inflateInit2(&state->zlib, 16 + MAX_WBITS) == Z_OK;
    if (state->step == step_zstd)
        return (state->zstd = ZSTD_createDStream()) != NULL;
    state->iconv = iconv_open("UTF-8", "UTF-16");
    return (intptr_t)state->iconv != -1;
}

bool ldv_decoder_open(ldv_input *input, ldv_error *error)
{
    static const struct {
        const char *magic, *name;
        size_t size;
        step_function *step;
    } formats[] = {
        {GZIP_MAGIC, "gzip", 2, step_gzip},
        {"\x28\xb5\x2f\xfd", "zstd", 4, step_zstd},
        {"\x50\x2a\x4d\x18", "zstd", 4, step_zstd}, /* the skippable frame that pzstd starts with */
        {"\xff\xfe", "UTF-16", 2, step_utf16},      /* what PowerShell's > writes */
        {"\xfe\xff", "UTF-16", 2, step_utf16},
        {"\xfd\x37zXZ", "xz", 5, NULL},
        {"BZh", "bzip2", 3, NULL},
        {"PK\3\4", "zip", 4, NULL},
    };
    for (size_t i = 0; i < LDV_COUNT(formats); i++) {
        if (!ldv_input_starts_with(input->inner, formats[i].magic, formats[i].size))
            continue;
        decoder *state = calloc(1, sizeof *state);
        if (!state)
            return ldv_fail_memory(error);
        state->step = formats[i].step;
        if (!state->step || !start(state)) {
            free(state);
            return ldv_fail(error, LDV_ERROR_INPUT,
                            "Convert it first: ldvplot reads plain, gzip and zstd files.",
                            "cannot decode %s data", formats[i].name);
        }
        input->state = state;
        input->pull = pull;
        input->close = close_decoder;
        break;
    }
    return true;
}
