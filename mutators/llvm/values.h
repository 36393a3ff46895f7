// Finds or makes values at the insertion point.
#pragma once

#include "mutators/llvm/types.h"

// An image or the like, which is good for nothing but the builtins that take it.
bool is_handle(LLVMValueRef value);
// Parameters, and instructions that are sure to come before the insertion point; but no handles.
Values *available_values(IrEdit *edit);
// The same, and handles if that is their type.
Values *available_of_type(IrEdit *edit, LLVMTypeRef type);

// Zero where the type has one, else undef.
LLVMValueRef plain_constant(LLVMTypeRef type);
LLVMValueRef random_constant(IrEdit *edit, LLVMTypeRef type);
// Never a constant, so that the builder cannot fold away an operation on it.
LLVMValueRef variable_of_type(IrEdit *edit, LLVMTypeRef type);
LLVMValueRef value_of_type(IrEdit *edit, LLVMTypeRef type);
// By a cast where there is one, else an unrelated value of that type.
LLVMValueRef convert_value(IrEdit *edit, LLVMValueRef value, LLVMTypeRef type);

// A variable at the start of the function.
LLVMValueRef new_local(IrEdit *edit, LLVMTypeRef type);
LLVMValueRef new_global(IrEdit *edit, LLVMTypeRef type, unsigned address_space);
// What an alloca or a global holds. NULL for any other value.
LLVMTypeRef variable_type(LLVMValueRef pointer);
// A scalar pointer, and a sized type that may be accessed through it.
LLVMValueRef random_pointer(IrEdit *edit, LLVMTypeRef *pointee);

// Whether any value of the same type may take this operand's place.
bool operand_is_free(LLVMValueRef instruction, unsigned index);
// Gives a new value a use, so that a tool cannot drop it as dead. Always returns true.
bool use_value(IrEdit *edit, LLVMValueRef value);

// Append how text refers to the value, which gets a name if it needs one. NULL appends nothing.
void value_spell(LLVMValueRef value, Buffer *text);
void value_spell_with_type(LLVMValueRef value, Buffer *text);
