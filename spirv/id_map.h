// A map from ids to pointers, whose size depends on how many ids it holds and not on their values.
#pragma once

#include "spirv/arena.h"

#include <stdint.h>

typedef struct {
    uint32_t id;
    void *value;
} IdMapSlot;

// Made by module_id_map().
typedef struct {
    Arena *arena;
    uint64_t salt; // differs from module to module, so that no input can aim at collisions
    IdMapSlot *slots;
    size_t capacity;
    size_t count;
} IdMap;

// Makes room for `count` ids at once.
void id_map_reserve(IdMap *map, size_t count);
// Id 0 is never stored. A NULL value removes the id.
void id_map_put(IdMap *map, uint32_t id, void *value);
// NULL if absent.
void *id_map_get(const IdMap *map, uint32_t id);
