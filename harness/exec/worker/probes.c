#include "harness/exec/worker/probes.h"

#include "base/memory.h"
#include "harness/coverage/coverage_map.h"
#include "harness/exec/channel.h"
#include "harness/exec/worker/comparisons.h"
#include "harness/exec/worker/counters.h"

#include <dlfcn.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

enum { BREAKPOINT = 0xcc, COMPARE_CHUNK = 256 };

static CoverageMap map;
static size_t breakpoint_count;
static uint8_t *library_base;
static uint8_t *original_bytes;
static uint8_t *placed; // which breakpoints are in this process's copy of the code

static void place_breakpoint(size_t block) {
    placed[block] = map.armed[block];
    library_base[map.offsets[block]] = placed[block] ? BREAKPOINT : original_bytes[block];
}

static bool install_breakpoints(Error *error) {
    breakpoint_count = map.header->block_count;
    size_t start = map.offsets[0] & ~(size_t)(getpagesize() - 1);
    size_t size = map.offsets[breakpoint_count - 1] + 1 - start;
    if (mprotect(library_base + start, size, PROT_READ | PROT_WRITE | PROT_EXEC) != 0)
        return fail_system(error, "make it writable for breakpoints", "the library's code");
    original_bytes = memory_zeroed(breakpoint_count, 1);
    placed = memory_zeroed(breakpoint_count, 1);
    for (size_t i = 0; i < breakpoint_count; i++)
        original_bytes[i] = library_base[map.offsets[i]];
    return true;
}

bool probes_install(void *library_handle, Error *error) {
    struct stat status;
    if (fstat(COVERAGE_DESCRIPTOR, &status) != 0 || status.st_size == 0)
        return true;
    void *memory = mmap(NULL, (size_t)status.st_size, PROT_READ | PROT_WRITE, MAP_SHARED,
                        COVERAGE_DESCRIPTOR, 0);
    struct link_map *library;
    if (memory == MAP_FAILED || dlinfo(library_handle, RTLD_DI_LINKMAP, &library) != 0)
        return fail_system(error, "map it", "the coverage memory");
    map = coverage_map_view(memory);
    library_base = (uint8_t *)library->l_addr;
    if (map.header->features_per_block == COUNTER_BUCKETS)
        return counters_select(&map, library_base, error);
    return install_breakpoints(error);
}

void probes_synchronize(void) {
    for (size_t start = 0; start < breakpoint_count; start += COMPARE_CHUNK) {
        size_t rest = breakpoint_count - start, size = rest < COMPARE_CHUNK ? rest : COMPARE_CHUNK;
        if (memcmp(placed + start, map.armed + start, size) == 0)
            continue;
        for (size_t i = start; i < start + size; i++)
            place_breakpoint(i);
    }
}

void probes_begin_run(void) {
    if (!map.header)
        return;
    for (size_t i = 0; breakpoint_count && i < map.header->rearmed_count; i++)
        place_breakpoint(map.rearmed[i]);
    map.header->rearmed_count = 0;
    if (map.comparisons)
        comparisons_begin_run();
}

void probes_end_run(void) {
    if (!map.comparisons)
        return;
    counters_collect(&map);
    comparisons_end_run();
}

uint32_t probes_fresh_count(void) {
    return (map.header ? map.header->fresh_count : 0) +
           (map.comparisons ? map.comparisons->fresh_count : 0);
}

static int compare_offsets(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

bool probes_handle_trap(ucontext_t *context) {
    greg_t *next = &context->uc_mcontext.gregs[REG_RIP];
    uintptr_t distance = (uintptr_t)*next - 1 - (uintptr_t)library_base;
    uint32_t offset = (uint32_t)distance;
    if (!breakpoint_count || offset != distance)
        return false;
    const uint32_t *found =
        bsearch(&offset, map.offsets, breakpoint_count, sizeof offset, compare_offsets);
    // One that is no longer placed was hit by two threads at once.
    if (!found || original_bytes[found - map.offsets] == BREAKPOINT)
        return false;
    uint32_t block = (uint32_t)(found - map.offsets);
    coverage_map_hit(&map, block);
    place_breakpoint(block);
    --*next;
    return true;
}
