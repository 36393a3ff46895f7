#include "oracles/suppression_switch.h"

#include "base/key_map.h"

static KeyMap turned_off;

void suppression_set(const Suppression *suppression, bool is_on) {
    *key_map_at(&turned_off, (uintptr_t)suppression) = !is_on;
}

bool suppression_is_on(const Suppression *suppression) {
    return !*key_map_at(&turned_off, (uintptr_t)suppression);
}
