#include "engine/corpus.h"

#include "base/hash.h"
#include "base/memory.h"

void corpus_add(Corpus *parents, Bytes input, bool is_valid) {
    if (is_valid) {
        key_map_at(&parents->valid_hashes, hash_bytes(input));
        ARRAY_PUSH(parents->valid, parents->valid_count, parents->valid_capacity,
                   parents->all.count);
    }
    buffer_list_add(&parents->all, input);
}

Bytes corpus_introduce(Corpus *parents) {
    return parents->introduced < parents->all.count
               ? buffer_bytes(&parents->all.items[parents->introduced++])
               : (Bytes){0};
}

bool corpus_know_valid(const Corpus *parents, Bytes input) {
    return key_map_find(&parents->valid_hashes, hash_bytes(input)) != NULL;
}

Bytes corpus_pick_valid(const Corpus *parents, Random *random) {
    if (!parents->valid_count)
        return (Bytes){0};
    size_t index = parents->valid[random_below(random, parents->valid_count)];
    return buffer_bytes(&parents->all.items[index]);
}
