#include "spirv/id_map.h"

static IdMapSlot *find_slot(const IdMap *map, uint32_t id) {
    uint64_t mixed = (id ^ map->salt) * 0x9e3779b97f4a7c15U;
    mixed = (mixed ^ (mixed >> 32)) * 0xbf58476d1ce4e5b9U;
    size_t position = (mixed >> 32) & (map->capacity - 1);
    while (map->slots[position].id != id && map->slots[position].id != 0)
        position = (position + 1) & (map->capacity - 1);
    return &map->slots[position];
}

void id_map_reserve(IdMap *map, size_t count) {
    if (count * 2 <= map->capacity)
        return;
    IdMap old = *map;
    map->capacity = 32;
    while (map->capacity < count * 2)
        map->capacity *= 2;
    map->slots = ARENA_ARRAY(map->arena, IdMapSlot, map->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].id)
            *find_slot(map, old.slots[i].id) = old.slots[i];
}

void id_map_put(IdMap *map, uint32_t id, void *value) {
    if (id == 0)
        return;
    id_map_reserve(map, map->count + 1);
    IdMapSlot *slot = find_slot(map, id);
    map->count += slot->id == 0;
    *slot = (IdMapSlot){id, value};
}

void *id_map_get(const IdMap *map, uint32_t id) {
    return map->capacity ? find_slot(map, id)->value : NULL;
}
