// Features of the layout of buffers.
#include "mutators/input_features/spirv/sites.h"
#include "spirv/layout.h"
#include "spirv/types.h"

enum { NESTING_MAX = 6 };

// std430 puts each column of a matrix, or each row, at the alignment of such a vector.
static bool pads_matrix(const Module *module, Id structure, uint32_t member, uint32_t stride) {
    Id matrix = type_member(module, structure, member);
    for (unsigned depth = 0; depth < NESTING_MAX && !id_is(module, matrix, SpvOpTypeMatrix);
         depth++)
        matrix = type_member(module, matrix, 0);
    Shape column = type_shape(module, type_member(module, matrix, 0));
    uint32_t lanes = column.lanes;
    FOR_EACH_INSTRUCTION (each, module)
        if (each->opcode == SpvOpMemberDecorate && instruction_operand(each, 0) == structure &&
            instruction_operand(each, 1) == member &&
            instruction_operand(each, 2) == SpvDecorationRowMajor)
            lanes = type_member_count(module, matrix);
    return lanes && stride > (lanes == 3 ? 4 : lanes) * column.width / 8;
}

// NOLINTNEXTLINE(misc-no-recursion): `depth` ends it.
static bool type_holds(const Module *module, Id type, Id part, unsigned depth) {
    uint32_t members = id_is(module, type, SpvOpTypeStruct) ? type_member_count(module, type) : 1;
    for (uint32_t i = 0; type && type != part && depth < NESTING_MAX && i < members; i++)
        if (type_holds(module, type_member(module, type, i), part, depth + 1))
            return true;
    return type == part;
}

// In a uniform buffer, std140 pads it too.
bool pads_matrix_in_storage_buffer(const Module *module, const Instruction *instruction) {
    Id structure = instruction_operand(instruction, 0);
    if (instruction->opcode != SpvOpMemberDecorate ||
        instruction_operand(instruction, 2) != SpvDecorationMatrixStride ||
        !pads_matrix(module, structure, instruction_operand(instruction, 1),
                     instruction_operand(instruction, 3)))
        return false;
    FOR_EACH_INSTRUCTION (pointer, module) {
        Id pointee = type_pointee(module, instruction_result(pointer));
        if (pointee &&
            (instruction_operand(pointer, 1) == SpvStorageClassStorageBuffer ||
             module_decoration(module, pointee, SpvDecorationBufferBlock)) &&
            type_holds(module, pointee, structure, 0))
            return true;
    }
    return false;
}
