#include "campaign/seeds/test_part.h"

#include "base/memory.h"

#include <stdlib.h>

void test_parts_add(TestPartList *parts, Bytes text, const char *name, size_t line) {
    TestPart part = {.name = name ? memory_copy_text(name) : NULL, .line = line};
    buffer_assign(&part.text, text);
    ARRAY_PUSH(parts->items, parts->count, parts->capacity, part);
}

void test_parts_free(TestPartList *parts) {
    for (size_t i = 0; i < parts->count; i++) {
        buffer_free(&parts->items[i].text);
        free(parts->items[i].name);
    }
    free(parts->items);
    *parts = (TestPartList){0};
}
