// The inputs that a job has kept, which of them are valid, and which libFuzzer has yet to see.
#pragma once

#include "base/buffer.h"
#include "base/key_map.h"
#include "base/random.h"

// Zero is empty.
typedef struct {
    BufferList all;
    size_t introduced; // how many of them libFuzzer has
    KeyMap valid_hashes;
    size_t *valid; // indexes into `all`
    size_t valid_count;
    size_t valid_capacity;
} Parents;

void parents_add(Parents *parents, Bytes input, bool is_valid);
// The next one for libFuzzer's corpus, or empty.
Bytes parents_introduce(Parents *parents);
bool parents_know_valid(const Parents *parents, Bytes input);
// Empty if none is valid.
Bytes parents_pick_valid(const Parents *parents, Random *random);
