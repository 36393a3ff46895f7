#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void *checked(void *memory) {
    if (!memory) {
        fputs("spvhound: out of memory\n", stderr);
        _exit(2);
    }
    return memory;
}

void *memory_zeroed(size_t count, size_t item_size) {
    return checked(calloc(count ? count : 1, item_size));
}

void *memory_grow(void *items, size_t *capacity, size_t needed, size_t item_size) {
    if (items && needed <= *capacity)
        return items;
    size_t doubled = *capacity < 8 ? 16 : *capacity * 2;
    *capacity = needed > doubled ? needed : doubled;
    return checked(reallocarray(items, *capacity, item_size));
}

char *memory_copy_text(const char *text) {
    return checked(strdup(text));
}
