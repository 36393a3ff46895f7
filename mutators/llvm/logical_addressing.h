// What SPIR-V's logical addressing, which shaders use, cannot express with any capability.
#pragma once

#include <llvm-c/Types.h>
#include <stdbool.h>

#define STRAY_RUNTIME_ARRAY "a shader has a runtime array outside a buffer"

// NULL, or the reason.
const char *logical_addressing_forbids(LLVMValueRef instruction);
// Whether it is or holds an array of no elements, which a shader takes for a runtime array.
bool holds_runtime_array(LLVMTypeRef type);
