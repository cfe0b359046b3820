/* Checked allocation: growing arrays, and arenas that are freed in one call. */
#ifndef LDV_BASE_MEMORY_H
#define LDV_BASE_MEMORY_H

#include <ldvplot/base.h>

#include <stdarg.h>

#define LDV_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define LDV_MIN(a, b) ((a) < (b) ? (a) : (b))
#define LDV_MAX(a, b) ((a) > (b) ? (a) : (b))

/* A zeroed struct is an empty array. Release it with free(array.items). */
#define LDV_ARRAY(type)                                                                            \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses) */                                      \
        size_t count, capacity;                                                                    \
    }

/* NOLINTNEXTLINE(bugprone-sizeof-expression): an item may be a pointer. */
#define LDV_ITEM_SIZE(array) sizeof(*(array).items)

/* Makes room for `more` items past the count. False if there is no memory. */
#define LDV_RESERVE(array, more)                                                                   \
    ((array).capacity - (array).count >= (more) ||                                                 \
     ldv_grow(&(array).items, &(array).capacity, (array).count + (more), LDV_ITEM_SIZE(array)))

/* Appends a value. False if there is no memory. */
#define LDV_PUSH(array, ...)                                                                       \
    (LDV_RESERVE(array, 1) && ((array).items[(array).count++] = (__VA_ARGS__), true))

bool ldv_grow(void *items_address, size_t *capacity, size_t needed, size_t item_size);

/* A zeroed struct is an empty arena. `failed` stays set once an allocation has failed, and the
 * calls that return strings then return "", so a run of them needs one check at its end. */
typedef struct {
    struct ldv_arena_block *blocks;
    char *free;
    size_t room;
    bool failed;
} ldv_arena;

/* This many bytes can be read from the start of anything in an arena, however small it is. */
#define LDV_ARENA_READABLE 64

/* Zeroed memory, or NULL. */
void *ldv_arena_array(ldv_arena *arena, size_t count, size_t item_size);
const char *ldv_arena_copy(ldv_arena *arena, const char *text, size_t length);
const char *ldv_arena_string(ldv_arena *arena, const char *text);
const char *ldv_arena_printf(ldv_arena *arena, const char *format, ...) LDV_PRINTF(2);
const char *ldv_arena_vprintf(ldv_arena *arena, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));
void ldv_arena_free(ldv_arena *arena);

/* Counts one use of an arena of short-lived things, and frees it now and then. That also clears
 * `failed`. */
static inline void ldv_arena_recycle(ldv_arena *scratch, size_t *uses)
{
    if (++*uses % 256 == 0)
        ldv_arena_free(scratch);
}

#endif
