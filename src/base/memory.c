#include "base/memory.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    BLOCK_SIZE = 16384,
    ALIGNMENT = alignof(uint64_t)
};

struct ldv_arena_block {
    struct ldv_arena_block *next;
    uint64_t data[];
};

bool ldv_grow(void *items_address, size_t *capacity, size_t needed, size_t item_size)
{
    size_t wanted = LDV_MAX(needed, *capacity + *capacity / 2 + 4);
    size_t bytes;
    if (__builtin_mul_overflow(wanted, item_size, &bytes))
        return false;
    void *items;
    memcpy(&items, items_address, sizeof items);
    items = realloc(items, bytes);
    if (!items)
        return false;
    memcpy(items_address, &items, sizeof items);
    *capacity = wanted;
    return true;
}

static void *add_block(ldv_arena *arena, size_t size)
{
    struct ldv_arena_block *block = calloc(1, sizeof *block + size);
    if (!block) {
        arena->failed = true;
        return NULL;
    }
    block->next = arena->blocks;
    arena->blocks = block;
    return block->data;
}

void *ldv_arena_array(ldv_arena *arena, size_t count, size_t item_size)
{
    size_t size;
    if (__builtin_mul_overflow(count, item_size, &size) || size > SIZE_MAX / 2) {
        arena->failed = true;
        return NULL;
    }
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (size > BLOCK_SIZE / 4)
        return add_block(arena, size);
    if (!arena->free || size > arena->room) {
        char *fresh = add_block(arena, BLOCK_SIZE + LDV_ARENA_READABLE);
        if (!fresh)
            return NULL;
        arena->free = fresh;
        arena->room = BLOCK_SIZE;
    }
    void *memory = arena->free;
    arena->free += size;
    arena->room -= size;
    return memory;
}

const char *ldv_arena_copy(ldv_arena *arena, const char *text, size_t length)
{
    char *copy = ldv_arena_array(arena, length + 1, 1);
    return copy ? memcpy(copy, text, length) : "";
}

const char *ldv_arena_string(ldv_arena *arena, const char *text)
{
    return text ? ldv_arena_copy(arena, text, strlen(text)) : "";
}

const char *ldv_arena_vprintf(ldv_arena *arena, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    char first[256];
    size_t length = (size_t)vsnprintf(first, sizeof first, format, arguments);
    char *text = ldv_arena_array(arena, length + 1, 1);
    if (text && length < sizeof first)
        memcpy(text, first, length);
    else if (text)
        vsnprintf(text, length + 1, format, again);
    va_end(again);
    return text ? text : "";
}

const char *ldv_arena_printf(ldv_arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = ldv_arena_vprintf(arena, format, arguments);
    va_end(arguments);
    return text;
}

void ldv_arena_free(ldv_arena *arena)
{
    while (arena->blocks) {
        struct ldv_arena_block *next = arena->blocks->next;
        free(arena->blocks);
        arena->blocks = next;
    }
    *arena = (ldv_arena){0};
}
