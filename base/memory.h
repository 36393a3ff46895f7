// Allocation that ends the process when memory runs out, and array helpers.
#pragma once

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// Appends `value` to a heap array described by three lvalues.
#define ARRAY_PUSH(items, count, capacity, value)                                                  \
    do {                                                                                           \
        (items) = memory_grow((items), &(capacity), (count) + 1, sizeof *(items));                 \
        (items)[(count)] = (value);                                                                \
        (count)++;                                                                                 \
    } while (0)

void *memory_zeroed(size_t count, size_t item_size) __attribute__((returns_nonnull));
void *memory_grow(void *items, size_t *capacity, size_t needed, size_t item_size)
    __attribute__((returns_nonnull));
char *memory_copy_text(const char *text) __attribute__((returns_nonnull));
