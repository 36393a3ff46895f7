// OpFunctionCall against the type of its callee (3.3.9).
#include "oracles/checker/rules.h"
#include "spirv/types.h"

static bool are_different_core_types(const Module *module, Id left, Id right) {
    return left != right && type_is_core(module, left) && type_is_core(module, right);
}

bool check_call(const Check *check) {
    if (check->operation->value != SpvOpFunctionCall)
        return false;
    const Module *module = check->module;
    FunctionType type;
    if (!function_type_of(module, module_definition(module, check_argument(check, 0)), &type))
        return false;

    if (are_different_core_types(module, check->result_type, type.result))
        return check_breach(check, "result type of a call",
                            "Result Type must be the callee's return type");
    Words parameters = type.parameters;
    if (parameters.count != check->arguments.count - 1)
        return check_breach(check, "argument count of a call",
                            "there must be one argument for each of the callee's parameters");
    for (size_t index = 0; index < parameters.count; index++)
        if (are_different_core_types(module, check_argument_type(check, index + 1),
                                     parameters.data[index]))
            return check_breach(check, "argument type of a call",
                                "each argument must have the type of its parameter");
    return false;
}
