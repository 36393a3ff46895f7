// A hash map from 64-bit keys to 64-bit values.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Zero is empty.
typedef struct {
    struct KeyMapSlot *slots;
    size_t count;
    size_t capacity;
} KeyMap;

// NULL if absent. Both results are valid until the next key is added.
uint64_t *key_map_find(const KeyMap *map, uint64_t key);
// Adds the key, with the value 0, if it is absent.
uint64_t *key_map_at(KeyMap *map, uint64_t key);
void key_map_free(KeyMap *map);
