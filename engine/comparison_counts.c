#include "engine/comparison_counts.h"

#include "base/hash.h"
#include "base/text.h"

static void add_obstacle(ComparisonCounts *counts, const char *cause) {
    uint64_t key = hash_bytes(bytes_of_text(cause)) | 1;
    for (size_t i = 0; i < OBSTACLES_MAX; i++) {
        ObstacleCount *slot = &counts->obstacles[(key + i) % OBSTACLES_MAX];
        uint64_t held = 0;
        if (atomic_compare_exchange_strong(&slot->key, &held, key))
            TEXT_COPY(slot->cause, cause);
        else if (held != key)
            continue;
        slot->runs++;
        return;
    }
    counts->unlisted++;
}

void comparison_counts_add(ComparisonCounts *counts, const ComparisonNote *note) {
    if (note->seconds > 0)
        counts->microseconds += (uint64_t)(note->seconds * 1e6);
    if (note->has_verdict)
        counts->verdicts++;
    else if (note->obstacle[0])
        add_obstacle(counts, note->obstacle);
}
