#include "harness/coverage/changed_blocks.h"

#include "base/hash.h"
#include "base/key_map.h"

// An edit moves values to other registers all over its function, so outlines show best where it is.
// One that only passes another value shows in the exact instructions alone.
typedef enum { BY_OUTLINE, BY_INSTRUCTIONS, LEVEL_COUNT } Level;

static uint64_t own_hash(const CodeGraph *graph, uint32_t block, Level level) {
    if (block == NO_BLOCK)
        return 0;
    return level == BY_OUTLINE ? graph->blocks[block].outline : graph->blocks[block].exact;
}

// With its successors, so that code which was removed leaves a trace. Functions without a name are
// compared as one.
static uint64_t key_of(const CodeGraph *graph, uint32_t index, Level level) {
    const CodeBlock *block = &graph->blocks[index];
    uint64_t key = hash_combine(graph->functions[block->function].name_hash, level);
    key = hash_combine(key, own_hash(graph, index, level));
    key = hash_combine(key, own_hash(graph, block->successors[0], level));
    return hash_combine(key, own_hash(graph, block->successors[1], level));
}

static KeyMap function_hashes(const CodeGraph *graph) {
    KeyMap hashes = {0};
    for (size_t i = 0; i < graph->function_count; i++)
        key_map_at(&hashes, graph->functions[i].hash);
    return hashes;
}

// The keys of the blocks in those functions of `old` that `graph` no longer has.
static KeyMap replaced_blocks(const CodeGraph *graph, const CodeGraph *old) {
    KeyMap kept = function_hashes(graph), keys = {0};
    for (uint32_t block = 0; block < old->block_count; block++)
        if (!key_map_find(&kept, old->functions[old->blocks[block].function].hash))
            for (Level level = 0; level < LEVEL_COUNT; level++)
                key_map_at(&keys, key_of(old, block, level));
    key_map_free(&kept);
    return keys;
}

static void mark_function(const CodeGraph *graph, const CodeFunction *function,
                          const KeyMap *old_blocks, bool *is_changed) {
    uint32_t first = function->first_block;
    bool has_mark = false;
    for (Level level = 0; !has_mark && level < LEVEL_COUNT; level++)
        for (uint32_t block = first; block < first + function->block_count; block++)
            has_mark |= is_changed[block] = !key_map_find(old_blocks, key_of(graph, block, level));
    is_changed[first] |= !has_mark;
}

void changed_blocks_find(const CodeGraph *graph, const CodeGraph *old, bool *is_changed) {
    KeyMap old_functions = function_hashes(old), old_blocks = replaced_blocks(graph, old);
    for (size_t i = 0; i < graph->function_count; i++)
        if (!key_map_find(&old_functions, graph->functions[i].hash))
            mark_function(graph, &graph->functions[i], &old_blocks, is_changed);
    key_map_free(&old_functions);
    key_map_free(&old_blocks);
}
