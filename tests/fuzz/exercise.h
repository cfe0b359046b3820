/* Takes any bytes through one reader, and on through analysis, layout and every writer. */
#ifndef LDV_TESTS_FUZZ_EXERCISE_H
#define LDV_TESTS_FUZZ_EXERCISE_H

#include <stddef.h>
#include <stdint.h>

typedef enum {
    READER_HP,
    READER_EVENTLOG,
    READER_TRACE,
} reader_kind;

/* Returns NULL, or a description of a promise that was broken, which lasts until the next call. */
const char *exercise(reader_kind which, const uint8_t *data, size_t size);

#endif
