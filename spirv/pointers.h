// Follows a pointer back to where it comes from.
#pragma once

#include "spirv/module.h"

// What is left of `pointer` without its access chains and copies, such as a variable.
Id pointer_base(const Module *module, Id pointer);
// The pointer through which an atomic operation with a result writes. 0 for any other instruction.
Id atomic_update_pointer(const Instruction *instruction);
