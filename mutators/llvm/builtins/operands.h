// The parameters of builtins that take only certain values.
#pragma once

#include "mutators/llvm/values.h"

typedef struct Operand Operand;
struct Operand {
    const char *word;
    const char *type; // a word of a signature
    uint64_t values;  // a bit for each
    unsigned options; // bits that may be added to a value
    bool is_literal;  // it must be a constant
    bool is_open;     // other values are right too
    const char *mangled;
    // In place of `values`.
    LLVMValueRef (*make)(IrEdit *edit, LLVMTypeRef type);
    bool (*accepts)(LLVMValueRef value);
};

// NULL if there is none.
const Operand *operand_named(Bytes word);
LLVMValueRef operand_make(IrEdit *edit, const Operand *operand, LLVMTypeRef type);
bool operand_accepts(const Operand *operand, LLVMValueRef value);
