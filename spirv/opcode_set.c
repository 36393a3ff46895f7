#include "spirv/opcode_set.h"

#include <string.h>

bool opcode_set_has(const OpcodeSet *opcodes, uint16_t opcode) {
    return opcodes->seen[opcode / 64] >> (opcode % 64) & 1;
}

static uint32_t word_at(Bytes module, size_t index) {
    uint32_t word;
    memcpy(&word, module.data + index * 4, sizeof word);
    return module.data[0] == SpvMagicNumber >> 24 ? __builtin_bswap32(word) : word;
}

// This runs on every accepted input of a campaign, so it reads the words without parsing them.
bool opcode_set_add(OpcodeSet *opcodes, Bytes module) {
    size_t count_before = opcodes->count;
    size_t word_count = module.size / 4;
    for (size_t index = HEADER_WORDS, length; index < word_count; index += length) {
        uint32_t word = word_at(module, index);
        uint16_t opcode = (uint16_t)word;
        length = word >> 16;
        if (length == 0 || length > word_count - index)
            break;
        if (!opcode_set_has(opcodes, opcode) && grammar_opcode(opcode)) {
            opcodes->seen[opcode / 64] |= (uint64_t)1 << (opcode % 64);
            opcodes->count++;
        }
    }
    return opcodes->count > count_before;
}
