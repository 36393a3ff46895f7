#include "harness/exec/worker/counters.h"

#include "base/memory.h"
#include "harness/exec/worker/comparisons.h"

#include <dlfcn.h>
#include <string.h>

typedef struct {
    uintptr_t address;
    uintptr_t flags;
} CounterPlace;

typedef struct {
    uint8_t *counts;
    size_t size;
    const CounterPlace *places;
} CounterRegion;

static CounterRegion regions[64];
static size_t region_count;
static const CounterRegion *selected;

// Instrumented code uses these by name. The worker exports them, in place of libFuzzer.
void on_counters(uint8_t *start, uint8_t *end) __asm__("__sanitizer_cov_8bit_counters_init");
void on_places(const CounterPlace *start) __asm__("__sanitizer_cov_pcs_init");
void on_indirect_call(void) __asm__("__sanitizer_cov_trace_pc_indir");
_Thread_local uintptr_t lowest_stack __asm__("__sancov_lowest_stack");

// Each callee has counters of its own, so an indirect call says little more.
void on_indirect_call(void) {}

void on_counters(uint8_t *start, uint8_t *end) {
    bool repeated = region_count && regions[region_count - 1].counts == start;
    if (!repeated && region_count < COUNT_OF(regions))
        regions[region_count++] = (CounterRegion){start, (size_t)(end - start), NULL};
}

void on_places(const CounterPlace *start) {
    if (region_count && !regions[region_count - 1].places)
        regions[region_count - 1].places = start;
}

bool counters_select(const CoverageMap *map, const uint8_t *base, Error *error) {
    for (size_t i = 0; i < region_count; i++) {
        Dl_info owner;
        if (dladdr(regions[i].counts, &owner) && owner.dli_fbase == base &&
            regions[i].size == map->header->block_count)
            selected = &regions[i];
    }
    if (!selected)
        return fail(error, "the library has coverage counters but did not register them");
    for (size_t i = 0; selected->places && i < selected->size; i++)
        map->offsets[i] = (uint32_t)(selected->places[i].address - (uintptr_t)base);
    memset(selected->counts, 0, selected->size);
    // The counters are writable data, which linkers put after the code and the constants.
    comparisons_attach(map->comparisons, (Bytes){base, (size_t)(selected->counts - base)});
    return true;
}

// libFuzzer's buckets: 1, 2, 3, 4-7, 8-15, 16-31, 32-127 and more.
static uint32_t bucket_of(uint8_t count) {
    static const uint8_t floors[COUNTER_BUCKETS] = {1, 2, 3, 4, 8, 16, 32, 128};
    uint32_t bucket = COUNTER_BUCKETS - 1;
    while (count < floors[bucket])
        bucket--;
    return bucket;
}

void counters_collect(const CoverageMap *map) {
    uint8_t *counts = selected->counts;
    size_t size = selected->size;
    for (size_t i = 0; i < size; i++) {
        for (uint64_t eight; i + sizeof eight < size; i += sizeof eight) {
            memcpy(&eight, counts + i, sizeof eight);
            if (eight)
                break;
        }
        if (counts[i])
            coverage_map_hit(map, (uint32_t)i * COUNTER_BUCKETS + bucket_of(counts[i]));
        counts[i] = 0;
    }
}
