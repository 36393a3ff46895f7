#include "spirv/types.h"

#include "base/memory.h"

#include <string.h>

bool id_is(const Module *module, Id id, uint32_t opcode) {
    return instruction_is(module_definition(module, id), opcode);
}

bool id_is_type(const Module *module, Id id) {
    const GrammarEntry *info = instruction_info(module_definition(module, id));
    return info && info->is_type;
}

bool id_is_constant(const Module *module, Id id) {
    const GrammarEntry *info = instruction_info(module_definition(module, id));
    return info && info->is_constant;
}

Id value_type(const Module *module, Id id) {
    const Instruction *definition = module_definition(module, id);
    return instruction_is(definition, SpvOpFunction) ? 0 : instruction_type(definition);
}

bool constant_integer(const Module *module, Id id, uint64_t *value) {
    const Instruction *constant = module_definition(module, id);
    if (!instruction_is(constant, SpvOpConstant) && !instruction_is(constant, SpvOpConstantNull))
        return false;
    *value = instruction_operand(constant, 2) | (uint64_t)instruction_operand(constant, 3) << 32;
    return id_is(module, instruction_type(constant), SpvOpTypeInt);
}

Shape type_shape(const Module *module, Id type) {
    const Instruction *definition = module_definition(module, type);
    uint32_t lanes = 1;
    if (instruction_is(definition, SpvOpTypeVector)) {
        lanes = instruction_operand(definition, 2);
        definition = module_definition(module, instruction_operand(definition, 1));
    }
    uint32_t width = instruction_operand(definition, 1);
    if (instruction_is(definition, SpvOpTypeBool))
        return (Shape){SCALAR_BOOL, 0, false, lanes};
    if (instruction_is(definition, SpvOpTypeInt))
        return (Shape){SCALAR_INT, width, instruction_operand(definition, 2) != 0, lanes};
    if (instruction_is(definition, SpvOpTypeFloat))
        return (Shape){SCALAR_FLOAT, width, false, lanes};
    return (Shape){0};
}

uint32_t type_member_count(const Module *module, Id type) {
    const Instruction *definition = module_definition(module, type);
    uint64_t length;
    switch (definition ? definition->opcode : SpvOpNop) {
    case SpvOpTypeVector:
    case SpvOpTypeMatrix:
        return instruction_operand(definition, 2);
    case SpvOpTypeArray:
        if (!constant_integer(module, instruction_operand(definition, 2), &length))
            return 0;
        return length < UINT32_MAX ? (uint32_t)length : UINT32_MAX;
    case SpvOpTypeStruct:
        return definition->count - 1U;
    default:
        return 0;
    }
}

Id type_member(const Module *module, Id type, uint32_t index) {
    const Instruction *definition = module_definition(module, type);
    switch (definition ? definition->opcode : SpvOpNop) {
    case SpvOpTypeVector:
    case SpvOpTypeMatrix:
    case SpvOpTypeArray:
    case SpvOpTypeRuntimeArray:
        return instruction_operand(definition, 1);
    case SpvOpTypeStruct:
        return instruction_operand(definition, (size_t)index + 1);
    default:
        return 0;
    }
}

bool type_is_pointer(const Module *module, Id type, uint32_t *storage) {
    const Instruction *definition = module_definition(module, type);
    const GrammarEntry *info = instruction_info(definition);
    if (!info ||
        (info->value != SpvOpTypePointer &&
         (info->value <= SpvOpPtrDiff || strcmp(info->name, "OpTypeUntypedPointerKHR") != 0)))
        return false;
    if (storage)
        *storage = instruction_operand(definition, 1);
    return true;
}

Id type_pointee(const Module *module, Id type) {
    const Instruction *definition = module_definition(module, type);
    return instruction_is(definition, SpvOpTypePointer) ? instruction_operand(definition, 2) : 0;
}

bool type_is_plain_data(const Module *module, Id type) {
    Id queue[64] = {type};
    size_t end = 1;
    for (size_t i = 0; i < end; i++) {
        if (type_shape(module, queue[i]).scalar != SCALAR_NONE)
            continue;
        uint32_t members = type_member_count(module, queue[i]);
        uint32_t distinct = id_is(module, queue[i], SpvOpTypeStruct) ? members : 1;
        if (members == 0 || distinct > COUNT_OF(queue) - end)
            return false;
        for (uint32_t member = 0; member < distinct; member++)
            queue[end++] = type_member(module, queue[i], member);
    }
    return true;
}
