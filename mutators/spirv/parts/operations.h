// Operations that work lane by lane, and conversions between scalars and vectors.
#pragma once

#include "mutators/spirv/builder.h"

// One operation as each scalar kind spells it.
typedef struct {
    uint16_t opcodes[4]; // by ScalarKind; OpNop where the kind has none
    uint8_t operand_count;
    bool compares; // its result is bool
} Operation;

// NULL if the opcode is none of them.
const Operation *operation_of(uint32_t opcode);
// One that bools, ints or floats have.
const Operation *operation_random(Random *random, ScalarKind scalar);
// A valid operation on two values at the cursor.
Instruction *build_binary_operation(Builder *builder);
// Converts a scalar or vector to any other scalar or vector type, at the cursor.
Id build_conversion(Builder *builder, Id value, Id from, Id to);
