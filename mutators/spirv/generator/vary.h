// Near misses: things that differ from what was there in one respect.
#pragma once

#include "mutators/spirv/builder.h"

uint32_t vary_number(Random *random, uint32_t number);
uint32_t vary_storage(Builder *builder, uint32_t storage);
Id vary_type(Builder *builder, Id type);
// Another type for a type. For a value: another number, type, origin or class of id.
Id vary_id(Builder *builder, Id id);

// Each changes an instruction that is in the module, and returns false if it cannot.
// This one prefers an operand that the builder's diagnostic names.
bool vary_operand(Builder *builder, Instruction *instruction);
bool vary_operand_count(Builder *builder, Instruction *instruction);
bool vary_opcode(Builder *builder, Instruction *instruction);
