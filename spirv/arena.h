// Memory that is given back all at once.
#pragma once

#include <stddef.h>

typedef struct ArenaChunk ArenaChunk;

// Zero is an empty arena.
typedef struct {
    ArenaChunk *chunk;
    size_t used;
} Arena;

#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_allocate((arena), sizeof(Type) * (count)))

// Zeroed, and aligned for pointers.
void *arena_allocate(Arena *arena, size_t size) __attribute__((returns_nonnull));
const char *arena_format(Arena *arena, const char *format, ...)
    __attribute__((format(printf, 2, 3), returns_nonnull));
// Keeps the first chunk, so that small modules never call malloc again.
void arena_reset(Arena *arena);
void arena_free(Arena *arena);
