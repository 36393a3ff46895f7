// Whether functions are the OpenCL and SPIR-V builtins that they are named for.
#pragma once

#include "mutators/llvm/edit.h"

// Mangled or not.
bool is_named_like_builtin(LLVMValueRef function);
// Whether it declares a builtin that needs the Kernel capability or OpenCL's instruction set.
bool is_kernel_builtin(LLVMValueRef function);
// Whether it has a builtin's name, and a body or a parameter of the program's own type.
bool is_own_overload(LLVMValueRef function);
// Why the function or a call of it is not the builtin that it is named for, or NULL.
const char *builtin_misuse(LLVMValueRef function, unsigned size_bits);

// Whether a builtin takes this argument as an image or another handle. An opaque pointer may stand
// for one.
bool is_handle_argument(LLVMValueRef call, unsigned index);
