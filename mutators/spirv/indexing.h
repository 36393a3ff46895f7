// Walks the indexes by which an instruction selects a part of a composite: those of access chains,
// OpCompositeExtract and OpCompositeInsert, OpArrayLength, and member names and decorations.
#pragma once

#include "spirv/module.h"

typedef struct {
    size_t operand;
    Id composite;   // the type that this index selects from
    Id selected;    // the type that it selects, or 0 if there is none
    uint32_t value; // 0 if it is not a constant
    bool is_literal;

    // The state of the walk.
    const Module *module;
    const Instruction *instruction;
    size_t end;
} IndexStep;

#define FOR_EACH_INDEX(step, module, instruction)                                                  \
    for (IndexStep step = index_start((module), (instruction)); index_next(&(step));)

IndexStep index_start(const Module *module, const Instruction *instruction);
bool index_next(IndexStep *step);

// Whether its operands, after the result, are the members of a composite.
bool opcode_lists_members(uint32_t opcode);
