// Counts the distinct opcodes of the grammar that a set of modules uses.
#pragma once

#include "spirv/module.h"

// Zero is an empty census. Its greatest possible count is grammar_opcodes.count.
typedef struct {
    uint64_t seen[(UINT16_MAX + 1) / 64];
    size_t count;
} OpcodeCensus;

// Returns whether the module brought a new opcode.
bool census_add(OpcodeCensus *census, Bytes module);
bool census_has(const OpcodeCensus *census, uint16_t opcode);
