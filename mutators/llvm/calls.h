// Builds calls, and the names that OpenCL and SPIR-V builtins are called by.
#pragma once

#include "mutators/llvm/values.h"

enum { PARAMETERS_MAX = 16 };

// The function of that name and type; or a new one, which is renamed if the name is taken.
LLVMValueRef declare_function(IrEdit *edit, const char *name, LLVMTypeRef type);
// Makes up the arguments. NULL if the type has too many parameters.
LLVMValueRef build_call(IrEdit *edit, LLVMTypeRef type, LLVMValueRef callee);

// Appends the Itanium name of a function with this type's parameters. Opaque pointers are spelled
// as pointers to `pointee`.
void mangle_name(IrEdit *edit, const char *name, LLVMTypeRef type, LLVMTypeRef pointee,
                 Buffer *mangled);
