#include "harness/targets/shim_parts/vulkan/sizes.h"

#include "spirv/layout.h"
#include "spirv/types.h"

enum { LOCATION_BYTES = 16, POINTER_BYTES = 8, MEMBER_ALIGNMENT_MAX = 32 };

static uint64_t capped(uint64_t size) {
    return size < SIZE_EXCESSIVE ? size : SIZE_EXCESSIVE;
}

static uint64_t larger(uint64_t left, uint64_t right) {
    return left > right ? left : right;
}

uint64_t array_length(const Module *module, Id array) {
    const Instruction *length =
        module_definition(module, instruction_operand(module_definition(module, array), 2));
    bool is_known =
        instruction_is(length, SpvOpConstant) || instruction_is(length, SpvOpSpecConstant);
    return is_known && !instruction_operand(length, 3) ? capped(instruction_operand(length, 2))
                                                       : SIZE_EXCESSIVE;
}

TypeSize size_of(const IdMap *sizes, Id type) {
    const TypeSize *size = id_map_get(sizes, type);
    return size ? *size : (TypeSize){0};
}

static TypeSize measure_shape(Shape shape) {
    uint64_t lane_bytes = shape.width ? shape.width / 8 : sizeof(uint32_t);
    uint64_t bytes = capped(lane_bytes * (shape.lanes + (uint64_t)(shape.lanes == 3)));
    return (TypeSize){bytes, (bytes + LOCATION_BYTES - 1) / LOCATION_BYTES, shape.width};
}

static TypeSize repeated(TypeSize element, uint64_t count) {
    return (TypeSize){capped(element.bytes * count), capped(element.locations * count),
                      element.widths};
}

static TypeSize measure_struct(const Module *module, const IdMap *sizes, const Instruction *type) {
    TypeSize whole = {0};
    uint64_t last_offset = 0;
    for (size_t i = 1; i < type->count; i++) {
        TypeSize member = size_of(sizes, type->operands[i]);
        whole.bytes = capped(whole.bytes + member.bytes + MEMBER_ALIGNMENT_MAX);
        whole.locations = capped(whole.locations + member.locations);
        whole.widths |= member.widths;
    }
    FOR_EACH_INSTRUCTION (each, module)
        if (each->opcode == SpvOpMemberDecorate &&
            instruction_operand(each, 0) == instruction_result(type) &&
            instruction_operand(each, 2) == SpvDecorationOffset)
            last_offset = larger(last_offset, instruction_operand(each, 3));
    whole.bytes = capped(whole.bytes + last_offset);
    return whole;
}

static TypeSize measure(const Module *module, const IdMap *sizes, const Instruction *type) {
    Id id = instruction_result(type);
    Shape shape = type_shape(module, id);
    TypeSize element = size_of(sizes, instruction_operand(type, 1));
    if (shape.scalar)
        return measure_shape(shape);
    switch (type->opcode) {
    case SpvOpTypeMatrix:
        return repeated(element, capped(instruction_operand(type, 2)));
    case SpvOpTypeArray:
        element.bytes =
            larger(element.bytes,
                   instruction_operand(module_decoration(module, id, SpvDecorationArrayStride), 2));
        return repeated(element, array_length(module, id));
    case SpvOpTypeRuntimeArray:
        return element;
    case SpvOpTypeStruct:
        return measure_struct(module, sizes, type);
    default:
        return (TypeSize){POINTER_BYTES, 1, 0};
    }
}

IdMap sizes_measure(Module *module) {
    IdMap sizes = module_id_map(module);
    FOR_EACH_INSTRUCTION (each, module) {
        const GrammarEntry *info = instruction_info(each);
        if (!info || !info->is_type || !info->has_result)
            continue;
        TypeSize *size = ARENA_ARRAY(&module->arena, TypeSize, 1);
        *size = measure(module, &sizes, each);
        id_map_put(&sizes, instruction_result(each), size);
    }
    return sizes;
}
