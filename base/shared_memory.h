// Zeroed memory that child processes share. Pages cost nothing until they are touched.
#pragma once

#include "base/error.h"

#include <stddef.h>

typedef struct {
    void *data; // NULL if there is none
    size_t size;
    int descriptor; // closed on exec; the file cannot grow
} SharedMemory;

bool shared_memory_create(SharedMemory *memory, size_t size, Error *error);
void shared_memory_destroy(SharedMemory *memory);
