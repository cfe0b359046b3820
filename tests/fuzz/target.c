/* A libFuzzer target. The build says which reader it is for. */
#include "fuzz/exercise.h"

#include <stdio.h>
#include <stdlib.h>

#ifndef READER
#define READER READER_HP
#endif

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *fault = exercise(READER, data, size);
    if (fault) {
        fprintf(stderr, "%s\n", fault);
        abort();
    }
    return 0;
}
