#include "base/key_map.h"

#include "base/memory.h"

#include <stdlib.h>

struct KeyMapSlot {
    uint64_t key;
    uint64_t value;
    bool used;
};

static struct KeyMapSlot *probe(const KeyMap *map, uint64_t key) {
    size_t mask = map->capacity - 1;
    size_t index = (size_t)((key * 0x9e3779b97f4a7c15U) >> 32) & mask;
    while (map->slots[index].used && map->slots[index].key != key)
        index = (index + 1) & mask;
    return &map->slots[index];
}

static void grow(KeyMap *map) {
    KeyMap larger = {.count = map->count, .capacity = map->capacity ? map->capacity * 2 : 64};
    larger.slots = memory_zeroed(larger.capacity, sizeof *larger.slots);
    for (size_t i = 0; i < map->capacity; i++)
        if (map->slots[i].used)
            *probe(&larger, map->slots[i].key) = map->slots[i];
    free(map->slots);
    *map = larger;
}

uint64_t *key_map_find(const KeyMap *map, uint64_t key) {
    struct KeyMapSlot *slot = map->capacity ? probe(map, key) : NULL;
    return slot && slot->used ? &slot->value : NULL;
}

uint64_t *key_map_at(KeyMap *map, uint64_t key) {
    if (map->count * 2 >= map->capacity)
        grow(map);
    struct KeyMapSlot *slot = probe(map, key);
    if (!slot->used) {
        *slot = (struct KeyMapSlot){.key = key, .used = true};
        map->count++;
    }
    return &slot->value;
}

void key_map_free(KeyMap *map) {
    free(map->slots);
    *map = (KeyMap){0};
}
