#include "spirv/arena.h"

#include "base/memory.h"

#include <sanitizer/asan_interface.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK_SIZE = 256 * 1024 };

// Under ASan, a poisoned gap follows each allocation.
#if __has_feature(address_sanitizer)
enum { GAP = 8 };
#else
enum { GAP = 0 };
#endif

struct ArenaChunk {
    ArenaChunk *older;
    size_t size;
    char data[];
};

static void add_chunk(Arena *arena, size_t size) {
    ArenaChunk *chunk = memory_zeroed(1, sizeof *chunk + size);
    chunk->older = arena->chunk;
    chunk->size = size;
    ASAN_POISON_MEMORY_REGION(chunk->data, size);
    *arena = (Arena){.chunk = chunk};
}

void *arena_allocate(Arena *arena, size_t size) {
    size_t padded = ((size + 7) & ~(size_t)7) + GAP;
    if (!arena->chunk)
        add_chunk(arena, CHUNK_SIZE);
    if (arena->chunk->size - arena->used < padded)
        add_chunk(arena, padded > CHUNK_SIZE ? padded : CHUNK_SIZE);
    char *memory = arena->chunk->data + arena->used;
    arena->used += padded;
    ASAN_UNPOISON_MEMORY_REGION(memory, size);
    return memset(memory, 0, size);
}

const char *arena_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = arena_allocate(arena, size);
    va_start(arguments, format);
    (void)vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void arena_reset(Arena *arena) {
    while (arena->chunk && arena->chunk->older) {
        ArenaChunk *older = arena->chunk->older;
        free(arena->chunk);
        arena->chunk = older;
    }
    if (arena->chunk)
        ASAN_POISON_MEMORY_REGION(arena->chunk->data, arena->chunk->size);
    arena->used = 0;
}

void arena_free(Arena *arena) {
    arena_reset(arena);
    free(arena->chunk);
    arena->chunk = NULL;
}
