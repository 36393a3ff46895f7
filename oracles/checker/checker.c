#include "oracles/checker/checker.h"

#include "oracles/checker/rules.h"
#include "spirv/types.h"

#include <stdarg.h>
#include <stdio.h>

bool check_breach(const Check *check, const char *rule, const char *format, ...) {
    Breach *breach = check->breach;
    *breach = (Breach){
        .rule = rule, .source = "the SPIR-V specification", .instruction = check->operation->name};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(breach->requirement, sizeof breach->requirement, format, arguments);
    va_end(arguments);
    return true;
}

bool type_is_core(const Module *module, Id type) {
    const Instruction *definition = module_definition(module, type);
    // An extension allows vectors of pointers.
    if (instruction_is(definition, SpvOpTypeVector))
        return type_shape(module, type).scalar != SCALAR_NONE;
    return definition && definition->opcode >= SpvOpTypeVoid && definition->opcode <= SpvOpTypePipe;
}

bool function_type_of(const Module *module, const Instruction *function, FunctionType *type) {
    enum { FUNCTION_TYPE_OPERAND = 3, RETURN_TYPE_OPERAND = 1, FIRST_PARAMETER_OPERAND = 2 };
    const Instruction *definition =
        module_definition(module, instruction_operand(function, FUNCTION_TYPE_OPERAND));
    if (!instruction_is(function, SpvOpFunction) || !instruction_is(definition, SpvOpTypeFunction))
        return false;
    *type = (FunctionType){instruction_operand(definition, RETURN_TYPE_OPERAND),
                           instruction_words(definition, FIRST_PARAMETER_OPERAND)};
    return true;
}

Id check_argument(const Check *check, size_t index) {
    return index < check->arguments.count ? check->arguments.data[index] : 0;
}

Id check_argument_type(const Check *check, size_t index) {
    Id type = value_type(check->module, check_argument(check, index));
    return type_is_core(check->module, type) ? type : 0;
}

static bool check_instruction(const Module *module, const Instruction *instruction,
                              Breach *breach) {
    bool is_embedded = instruction->opcode == SpvOpSpecConstantOp;
    const GrammarEntry *info = instruction_info(instruction);
    if (!info)
        return false;
    Check check = {
        .module = module,
        .instruction = instruction,
        .operation = is_embedded ? grammar_opcode(instruction_operand(instruction, 2)) : info,
        .result_type = instruction_type(instruction),
        .arguments =
            instruction_words(instruction, (size_t)info->has_type + info->has_result + is_embedded),
        .breach = breach,
    };
    if (!check.operation)
        return false;
    if (check_id_classes(&check) || check_declaration(&check) || check_decoration(&check))
        return true;
    if (!check_operation(&check) && !check_call(&check) && !check_access_chain(&check) &&
        !check_signature(&check))
        return false;
    // A validator that leaves embedded operations unchecked has one gap, not one for each rule.
    if (is_embedded)
        breach->rule = "operation inside OpSpecConstantOp";
    return true;
}

bool checker_find_breach(const Module *module, Breach *breach) {
    uint32_t position = 0;
    FOR_EACH_INSTRUCTION (instruction, module) {
        position++;
        if (check_instruction(module, instruction, breach)) {
            breach->position = position;
            return true;
        }
    }
    return false;
}
