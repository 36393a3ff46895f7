#include "mutators/spirv/reduction/steps.h"

#include "spirv/layout.h"
#include "spirv/types.h"

#include <string.h>

enum { FUNCTION_TYPE = 3, CALLEE = 2, FIRST_ARGUMENT = 3 };

static bool calls(const Instruction *instruction, const Instruction *function) {
    return instruction->opcode == SpvOpFunctionCall &&
           instruction_operand(instruction, CALLEE) == instruction_result(function);
}

// Moves the body, so other callers go with the callee. Only a single block can be moved.
void step_inline(Pruning *pruning, Instruction *call) {
    Module *module = pruning->module;
    Instruction *callee = module_definition(module, instruction_operand(call, CALLEE));
    Instruction *caller = enclosing_function(call);
    Instruction *caller_entry = function_entry(caller);
    if (!instruction_is(callee, SpvOpFunction) || callee == caller || !caller_entry)
        return;
    Instruction *entry = function_entry(callee);
    Instruction *terminator = function_end(callee)->previous;
    if (!entry || enclosing_label(terminator) != entry || !opcode_ends_block(terminator->opcode))
        return;
    size_t argument = FIRST_ARGUMENT;
    for (Instruction *parameter = callee->next; parameter != entry; parameter = parameter->next)
        if (parameter->opcode == SpvOpFunctionParameter)
            pruning_replace(pruning, parameter, instruction_operand(call, argument++));
    while (entry->next != terminator) {
        Instruction *moved = entry->next;
        module_remove(module, moved);
        module_insert(module, moved->opcode == SpvOpVariable ? caller_entry->next : call, moved);
    }
    pruning_replace(pruning, call, instruction_operand(terminator, 0));
    pruning_remove(callee);
}

// Gives the function this signature, or an equal one that the module has. The old one goes if
// no other function has it.
static void set_signature(Pruning *pruning, Instruction *function, Instruction *signature) {
    Module *module = pruning->module;
    Instruction *old = module_definition(module, instruction_operand(function, FUNCTION_TYPE));
    Words wanted = instruction_words(signature, 1);
    Instruction *equal = NULL;
    bool is_shared = false;
    FOR_EACH_INSTRUCTION (other, module) {
        if (other->opcode == SpvOpTypeFunction && other->count == signature->count &&
            memcmp(other->operands + 1, wanted.data, wanted.count * sizeof *wanted.data) == 0)
            equal = other;
        is_shared |= other->opcode == SpvOpFunction && other != function &&
                     instruction_operand(other, FUNCTION_TYPE) == instruction_result(old);
    }
    if (!equal) {
        instruction_set(signature, 0, module_new_id(module));
        equal = module_insert(module, pruning->first_function, signature);
    }
    instruction_set(function, FUNCTION_TYPE, instruction_result(equal));
    if (!is_shared && old != equal)
        pruning_remove(old);
}

// NULL unless the function has a well-formed one.
static Instruction *copy_signature(Module *module, const Instruction *function) {
    Instruction *type = module_definition(module, instruction_operand(function, FUNCTION_TYPE));
    return instruction_is(type, SpvOpTypeFunction) && type->count >= 2
               ? instruction_copy(module, type)
               : NULL;
}

void step_remove_parameter(Pruning *pruning, Instruction *parameter) {
    Module *module = pruning->module;
    Instruction *function = enclosing_function(parameter);
    Instruction *signature = copy_signature(module, function);
    if (!signature)
        return;
    size_t position = 0;
    for (Instruction *earlier = function; earlier != parameter; earlier = earlier->next)
        position += earlier->opcode == SpvOpFunctionParameter;
    instruction_splice(module, signature, 2 + position, 1, NO_WORDS);
    set_signature(pruning, function, signature);
    FOR_EACH_INSTRUCTION (call, module)
        if (calls(call, function))
            instruction_splice(module, call, FIRST_ARGUMENT + position, 1, NO_WORDS);
    pruning_replace(pruning, parameter, pruning_undefined(pruning, instruction_type(parameter)));
}

void step_remove_return_value(Pruning *pruning, Instruction *function) {
    Module *module = pruning->module;
    Instruction *signature = copy_signature(module, function);
    Id void_type = instruction_result(module_find(module, SpvOpTypeVoid));
    if (!signature || !void_type || instruction_type(function) == void_type)
        return;
    instruction_set(signature, 1, void_type);
    instruction_set(function, 0, void_type);
    set_signature(pruning, function, signature);
    Instruction *end = function_end(function);
    for (Instruction *inner = function; inner != end; inner = inner->next) {
        if (inner->opcode == SpvOpReturnValue) {
            inner->opcode = SpvOpReturn;
            inner->count = 0;
        }
    }
    FOR_EACH_INSTRUCTION (call, module)
        if (calls(call, function))
            instruction_set(call, 0, void_type);
}
