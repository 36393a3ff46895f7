// Hashes that are the same on every machine. Finding ids are made of them: never change one.
#pragma once

#include "base/buffer.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

static inline uint64_t hash_bytes(Bytes bytes) {
    return bytes.data ? XXH64(bytes.data, bytes.size, 0) : XXH64("", 0, 0);
}

// For hashes that are not stored.
static inline uint64_t hash_combine(uint64_t hash, uint64_t value) {
    const uint64_t pair[] = {hash, value};
    return XXH3_64bits(pair, sizeof pair);
}
