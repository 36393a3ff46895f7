// Counts the distinct opcodes of the grammar that a set of modules uses.
#pragma once

#include "spirv/module.h"

// Zero is an empty set. Its greatest possible count is grammar_opcodes.count.
typedef struct {
    uint64_t seen[(UINT16_MAX + 1) / 64];
    size_t count;
} OpcodeSet;

// Returns whether the module brought a new opcode.
bool opcode_set_add(OpcodeSet *opcodes, Bytes module);
bool opcode_set_has(const OpcodeSet *opcodes, uint16_t opcode);
