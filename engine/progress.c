#include "engine/progress.h"

bool progress_start(Progress *progress, const Coverage *coverage, Error *error) {
    if (coverage_block_count(coverage) > PROGRESS_BLOCKS_MAX)
        return fail(error, "the library has more than %d blocks", PROGRESS_BLOCKS_MAX);
    progress->block_count = coverage_block_count(coverage);
    progress->rule_count = coverage_rule_count(coverage);
    return true;
}

bool progress_reach(Progress *progress, const Coverage *coverage, BlockFeatures features) {
    bool is_first = false;
    for (size_t i = 0; i < features.count; i++) {
        size_t block = coverage_block_of(coverage, features.items[i]);
        uint8_t bit = coverage_bit_of(coverage, features.items[i]);
        uint8_t before = atomic_fetch_or(&progress->reached[block], bit);
        is_first |= !(before & bit);
        if (!before) {
            progress->blocks++;
            progress->rules += coverage_is_rule(coverage, block);
        }
    }
    return is_first;
}

void progress_add_opcodes(Progress *progress, const OpcodeSet *opcodes) {
    for (size_t i = 0; i < grammar_opcodes.count; i++) {
        uint16_t opcode = (uint16_t)grammar_opcodes.entries[i].value;
        if (opcode_set_has(opcodes, opcode) &&
            !atomic_exchange(&progress->has_opcode[opcode], true))
            progress->opcodes++;
    }
}
