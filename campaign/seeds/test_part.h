// The inputs that one file of a test suite holds.
#pragma once

#include "base/buffer.h"

typedef struct {
    Buffer text;
    char *name;  // the file name that the test gives it, or NULL
    size_t line; // where it starts; 0 if it is the whole file
} TestPart;

// Zero is empty.
typedef struct {
    TestPart *items;
    size_t count;
    size_t capacity;
} TestPartList;

void test_parts_add(TestPartList *parts, Bytes text, const char *name, size_t line);
void test_parts_free(TestPartList *parts);
