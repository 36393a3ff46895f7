// Places in code, and calls: parts that several mutations build on.
#pragma once

#include "mutators/spirv/builder.h"
#include "mutators/spirv/editing.h"

enum { CALLEE_OPERAND = 2, FIRST_ARGUMENT_OPERAND = 3, SIGNATURE_OPERAND = 3 };

// Puts the cursor where code can compute an operand of `user`. False if there is no such place,
// as for a global or a phi.
bool code_place_before(Builder *builder, Instruction *user);
// Puts the cursor at the end of the block, before its merge instruction and terminator.
bool code_place_at_end(Builder *builder, Instruction *label);
// Stores plain data at the cursor, so that an optimizer has a reason to compute it.
void code_keep_alive(Builder *builder, Id value);

bool function_is_entry_point(const Module *module, const Instruction *function);
// The parameter types in the function's OpTypeFunction.
Words function_parameter_types(const Module *module, const Instruction *function);
// Leaves a declaration, and moves it ahead of the definitions.
void function_strip_body(Builder *builder, Instruction *function);
// A new function of a random signature, which returns a parameter if one fits.
Instruction *build_random_function(Builder *builder);
// A call with fitting arguments at the cursor. NULL if that takes too many.
Instruction *build_call(Builder *builder, const Instruction *function);
// A call of the module or a new one, with the cursor before it. NULL if there can be none.
Instruction *pick_or_build_call(Builder *builder);
