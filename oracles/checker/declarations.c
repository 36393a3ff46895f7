// A function's parameters and return type, and the cases of a switch.
#include "base/key_map.h"
#include "oracles/checker/rules.h"
#include "spirv/types.h"

// 3.3.9, OpFunction.
static bool check_parameters(const Check *check) {
    FunctionType type;
    if (!function_type_of(check->module, check->instruction, &type))
        return false;
    size_t count = 0;
    for (const Instruction *next = check->instruction->next;
         next && next->opcode != SpvOpLabel && next->opcode != SpvOpFunctionEnd &&
         next->opcode != SpvOpFunction;
         next = next->next)
        count += next->opcode == SpvOpFunctionParameter;
    return count != type.parameters.count &&
           check_breach(check, "parameter count of a function",
                        "each parameter of Function Type must have an OpFunctionParameter");
}

// 3.3.17, OpSwitch.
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

// 3.3.6, OpTypeFunction. Nothing forbids other values of a function type, such as an OpUndef.
static bool check_return_type(const Check *check) {
    return id_is(check->module, check->result_type, SpvOpTypeFunction) &&
           check_breach(check, "value of function type",
                        "the return type must not be an OpTypeFunction");
}

bool check_declaration(const Check *check) {
    if (check->instruction->opcode == SpvOpFunction)
        return check_return_type(check) || check_parameters(check);
    return check->instruction->opcode == SpvOpSwitch && check_cases(check);
}
