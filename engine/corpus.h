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
} Corpus;

void corpus_add(Corpus *parents, Bytes input, bool is_valid);
// The next one for libFuzzer's corpus, or empty.
Bytes corpus_introduce(Corpus *parents);
bool corpus_know_valid(const Corpus *parents, Bytes input);
// Empty if none is valid.
Bytes corpus_pick_valid(const Corpus *parents, Random *random);
