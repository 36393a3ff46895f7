// What the checker's groups of rules share. Each returns true when it has filled in the breach.
// Their section numbers are those of SPIR-V 1.6, revision 6.
#pragma once

#include "oracles/checker/checker.h"

// One instruction under check. An OpSpecConstantOp appears as the operation that it embeds.
typedef struct {
    const Module *module;
    const Instruction *instruction;
    const GrammarEntry *operation;
    Id result_type;
    Words arguments; // the operands other than the result and its type
    Breach *breach;
} Check;

bool check_id_classes(const Check *check);
bool check_declaration(const Check *check);
bool check_operation(const Check *check);
bool check_call(const Check *check);
bool check_access_chain(const Check *check);
bool check_signature(const Check *check);
bool check_decoration(const Check *check);

// Always returns true.
bool check_breach(const Check *check, const char *rule, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// 0 if there is no such argument.
Id check_argument(const Check *check, size_t index);
// The argument's type if it is a core type, whose rules we know; otherwise 0.
Id check_argument_type(const Check *check, size_t index);
bool type_is_core(const Module *module, Id type);

// The operands of an OpTypeFunction.
typedef struct {
    Id result;
    Words parameters;
} FunctionType;

// False unless `function` is an OpFunction whose Function Type is an OpTypeFunction.
bool function_type_of(const Module *module, const Instruction *function, FunctionType *type);
