// The ways to damage one instruction whatever its opcode, numbered so that all can be tried.
#pragma once

#include "mutators/spirv/builder.h"

size_t damage_count(const Instruction *instruction);
// False if that way does not apply to the instruction.
bool damage_apply(Builder *builder, Instruction *instruction, size_t number);
