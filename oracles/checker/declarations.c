// Function parameters, values of function type, and the cases of a switch.
#include "base/key_map.h"
#include "oracles/checker/rules.h"
#include "spirv/types.h"

enum { FUNCTION_TYPE_OPERAND = 3, FIRST_PARAMETER_OPERAND = 2 };

static bool check_parameters(const Check *check) {
    const Instruction *type = module_definition(
        check->module, instruction_operand(check->instruction, FUNCTION_TYPE_OPERAND));
    if (!instruction_is(type, SpvOpTypeFunction))
        return false;
    size_t count = 0;
    for (const Instruction *next = check->instruction->next;
         next && next->opcode != SpvOpLabel && next->opcode != SpvOpFunctionEnd &&
         next->opcode != SpvOpFunction;
         next = next->next)
        count += next->opcode == SpvOpFunctionParameter;
    return count != instruction_words(type, FIRST_PARAMETER_OPERAND).count &&
           check_breach(check, "parameter count of a function",
                        "each parameter of Function Type must have an OpFunctionParameter");
}

static bool check_cases(const Check *check) {
    Words operands = instruction_words(check->instruction, 0);
    Id selector = value_type(check->module, instruction_operand(check->instruction, 0));
    size_t width = type_shape(check->module, selector).width;
    if (width == 0 || width > 64)
        return false;
    size_t words = width > 32 ? 2 : 1;
    KeyMap seen = {0};
    bool repeats = false;
    for (size_t at = 2; at + words < operands.count && !repeats; at += words + 1) {
        uint64_t literal = operands.data[at] | (uint64_t)operands.data[at + words - 1] << 32;
        repeats = (*key_map_at(&seen, literal))++ > 0;
    }
    key_map_free(&seen);
    return repeats &&
           check_breach(check, "repeated case of a switch", "no two literals may be equal");
}

bool check_declaration(const Check *check) {
    if (check->operation->value <= SpvOpPtrDiff &&
        id_is(check->module, check->result_type, SpvOpTypeFunction))
        return check_breach(check, "value of function type",
                            "Result Type must not be an OpTypeFunction");
    if (check->instruction->opcode == SpvOpFunction)
        return check_parameters(check);
    return check->instruction->opcode == SpvOpSwitch && check_cases(check);
}
