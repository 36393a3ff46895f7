// An LLVM module that is being changed, and ways to look through it.
//
// Everything in this folder keeps to the C API that LLVM 14 and its successors share, so one
// compiled shim serves them all.
#pragma once

#include "mutators/ir/language.h"

#include <llvm-c/Core.h>

// The edit owns every list that it hands out.
typedef struct Values {
    LLVMValueRef *items;
    size_t count;
    size_t capacity;
    struct Values *older;
} Values;

struct IrEdit {
    LLVMContextRef context;
    LLVMModuleRef module;
    LLVMBuilderRef builder;
    LLVMValueRef point; // the builder inserts before this instruction
    Random *random;
    Bytes donor;
    const Tokens *tokens;
    TripleKind triple;
    bool typed_pointers;
    Values *lists;
};

// The function attribute that makes a shader's entry point, and names its stage.
#define SHADER_ATTRIBUTE "hlsl.shader"

static inline bool edit_is_shader(const IrEdit *edit) {
    return edit->triple.flavour == FLAVOUR_SHADER;
}

// Replaces the module, and with it every value, type and list. False if the text does not parse.
bool edit_reload(IrEdit *edit, Bytes text);

typedef bool (*ValueFilter)(LLVMValueRef value);

Values *edit_list(IrEdit *edit);
void values_add(Values *values, LLVMValueRef value);
// A random one that passes the filter, which may be NULL. NULL if there is none.
LLVMValueRef edit_pick(IrEdit *edit, const Values *values, ValueFilter filter);

// Variables, aliases and functions.
Values *edit_globals(IrEdit *edit);
Values *edit_blocks(IrEdit *edit, LLVMValueRef function);
Values *edit_instructions(IrEdit *edit, LLVMModuleRef module);
LLVMValueRef edit_pick_instruction(IrEdit *edit, ValueFilter filter);

void edit_move_to(IrEdit *edit, LLVMValueRef instruction);
// Moves to a random place for new code. False if the module has no code.
bool edit_move_anywhere(IrEdit *edit);
// Moves to a random instruction that passes the filter, and returns it.
LLVMValueRef edit_move_to_any(IrEdit *edit, ValueFilter filter);
// The function that holds the insertion point.
LLVMValueRef edit_function(const IrEdit *edit);

// Whether ordinary instructions may be inserted before this one.
bool is_ordinary_instruction(LLVMValueRef instruction);
bool is_call(LLVMValueRef instruction);
// Defined or declared, but no intrinsic.
bool is_plain_function(LLVMValueRef value);
bool is_defined_function(LLVMValueRef value);
bool is_kernel(LLVMValueRef value);
// In the section that is never emitted.
bool is_for_tools_only(LLVMValueRef variable);
// A global whose address may be taken: not an intrinsic, a builtin, a table such as llvm.used or
// the string of an annotation.
bool is_addressable(LLVMValueRef global);
// An addressable variable.
bool is_plain_variable(LLVMValueRef value);
// Other than as a callee: directly or through constants, but not in lists such as llvm.used.
bool is_used_as_value(LLVMValueRef value);
// NULL if the function has no metadata of that kind.
LLVMValueRef function_metadata(LLVMValueRef function, const char *name);
bool has_result(LLVMValueRef instruction);
// Erases an instruction. `replacement` may be NULL if it has no result.
void replace_instruction(LLVMValueRef instruction, LLVMValueRef replacement);
void rename_value(LLVMValueRef value, const char *name);
// Gives `replacement` the name of `value`, which is left with none.
void pass_name(LLVMValueRef value, LLVMValueRef replacement);
