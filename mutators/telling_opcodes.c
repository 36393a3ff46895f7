#include "mutators/telling_opcodes.h"

#include "spirv/module.h"

void telling_opcodes_add(TellingOpcodes *telling, Bytes bytes, bool reaches_goal) {
    Module module = {0};
    KeyMap seen = {0};
    module_parse(&module, bytes);
    FOR_EACH_INSTRUCTION (instruction, &module)
        if (!(*key_map_at(&seen, instruction->opcode))++)
            ++*key_map_at(&telling->entries[reaches_goal], instruction->opcode);
    telling->totals[reaches_goal]++;
    key_map_free(&seen);
    module_free(&module);
}

static double share_of(const TellingOpcodes *telling, uint16_t opcode, bool reaches_goal) {
    const uint64_t *count = key_map_find(&telling->entries[reaches_goal], opcode);
    return count ? (double)*count / (double)telling->totals[reaches_goal] : 0;
}

// The entries that reach a goal are often kin, and share much that does not matter. But what
// matters is in every one, the trimmed ones included.
double telling_opcodes_score(const TellingOpcodes *telling, uint16_t opcode) {
    double share = share_of(telling, opcode, true);
    return share * share * share * share * (1 - share_of(telling, opcode, false));
}

void telling_opcodes_free(TellingOpcodes *telling) {
    for (size_t i = 0; i < 2; i++)
        key_map_free(&telling->entries[i]);
}
