#include "harness/targets/opt/amd_types.h"

#include "base/text.h"
#include "spirv/operands.h"
#include "spirv/types.h"

enum { FIRST_ARGUMENT = 4 };

static bool has_shape(const Module *module, Id type, ScalarKind scalar, uint32_t lanes) {
    Shape shape = type_shape(module, type);
    return shape.scalar == scalar && shape.width == 32 && shape.lanes == lanes;
}

static bool is_well_typed(const Module *module, const Instruction *call, const char *name) {
    Id result = instruction_type(call), arguments[3];
    for (size_t i = 0; i < 3; i++)
        arguments[i] = value_type(module, instruction_operand(call, FIRST_ARGUMENT + i));
    if (text_ends_with(name, "3AMD"))
        return type_shape(module, result).scalar == (*name == 'F' ? SCALAR_FLOAT : SCALAR_INT) &&
               arguments[0] == result && arguments[1] == result && arguments[2] == result;
    if (text_starts_with(name, "CubeFace"))
        return has_shape(module, arguments[0], SCALAR_FLOAT, 3) &&
               has_shape(module, result, SCALAR_FLOAT, text_ends_with(name, "CoordAMD") ? 2 : 1);
    if (text_starts_with(name, "SwizzleInvocations"))
        return arguments[0] == result && has_shape(module, arguments[1], SCALAR_INT,
                                                   text_ends_with(name, "MaskedAMD") ? 3 : 4);
    if (text_equal(name, "WriteInvocationAMD"))
        return arguments[0] == result && arguments[1] == result &&
               has_shape(module, arguments[2], SCALAR_INT, 1);
    // Its mask has 32 bits in the specification, and 64 from glslang.
    Shape mask = type_shape(module, arguments[0]);
    return !text_equal(name, "MbcntAMD") || (has_shape(module, result, SCALAR_INT, 1) &&
                                             mask.scalar == SCALAR_INT && mask.lanes == 1);
}

// AMD's group operations have opcodes of their own, and only reduce or scan a whole group.
static bool misuses_group_operation(const Module *module, const Instruction *instruction) {
    const GrammarEntry *info = instruction_info(instruction);
    if (!info || !text_ends_with(info->name, "NonUniformAMD"))
        return false;
    Id result = instruction_type(instruction);
    return type_shape(module, result).scalar !=
               (text_starts_with(info->name, "OpGroupF") ? SCALAR_FLOAT : SCALAR_INT) ||
           instruction_operand(instruction, 3) > SpvGroupOperationExclusiveScan ||
           value_type(module, instruction_operand(instruction, 4)) != result;
}

bool module_mistypes_amd_instruction(const Module *module) {
    FOR_EACH_INSTRUCTION (each, module) {
        if (misuses_group_operation(module, each))
            return true;
        const GrammarEntry *info = instruction_extended_info(module, each);
        if (info && text_ends_with(info->name, "AMD") && !is_well_typed(module, each, info->name))
            return true;
    }
    return false;
}
