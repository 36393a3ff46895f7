// Builds functions and calls.
#pragma once

#include "mutators/llvm/values.h"

enum { PARAMETERS_MAX = 16 };

// The function of that name and type; or a new one, which is renamed if the name is taken.
LLVMValueRef declare_function(IrEdit *edit, const char *name, LLVMTypeRef type);
// Makes up the arguments. NULL if the type has too many parameters.
LLVMValueRef build_call(IrEdit *edit, LLVMTypeRef type, LLVMValueRef callee);
// It returns nothing, and is renamed if the name is taken.
LLVMValueRef define_empty_function(IrEdit *edit, const char *name, LLVMTypeRef *parameters,
                                   unsigned count);
