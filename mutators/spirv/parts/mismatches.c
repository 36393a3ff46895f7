#include "mutators/spirv/parts/mismatches.h"

#include "mutators/spirv/parts/code.h"

static Shape change_shape(Builder *builder, Shape shape) {
    Random *random = builder->random;
    Shape other = builder_random_shape(builder, SCALAR_NONE);
    switch (random_below(random, 5)) {
    case 0:
        shape.width = shape.width != 32 ? 32 : random_one_in(random, 2) ? 16 : 64;
        return shape;
    case 1:
        shape.is_signed = !shape.is_signed;
        return shape;
    case 2:
        shape.lanes = 1 + (shape.lanes + random_below(random, 3)) % 4;
        return shape;
    default:
        other.lanes = shape.lanes;
        other.width = shape.width >= 16 ? shape.width : 32;
        return other;
    }
}

static Id try_other_type(Builder *builder, Id type) {
    Shape shape = type_shape(builder->module, type);
    Id data = type_is_plain_data(builder->module, type) ? type : build_random_type(builder, 0);
    switch (random_below(builder->random, 12)) {
    case 0:
        return build_pointer_type(builder, SpvStorageClassFunction, data);
    case 1:
        return build_new_global(builder, SpvOpTypeStruct, 0, WORDS(data, data));
    case 2:
        return build_random_type(builder, 1);
    default:
        return shape.scalar == SCALAR_NONE
                   ? data == type ? build_random_type(builder, 0) : data
                   : build_shape_type(builder, change_shape(builder, shape));
    }
}

Id mismatched_type(Builder *builder, Id type) {
    for (unsigned tries = 0; tries < 4; tries++) {
        Id other = try_other_type(builder, type);
        if (other != type)
            return other;
    }
    return build_new_global(builder, SpvOpTypeStruct, 0, NO_WORDS);
}

Id mismatched_value(Builder *builder, Id type) {
    return build_value(builder, mismatched_type(builder, type));
}

static bool is_type(const Module *module, const Instruction *instruction) {
    return id_is_type(module, instruction_result(instruction));
}

static Id pick_or_declare(Builder *builder, uint32_t opcode, Words operands) {
    Instruction *declaration = builder_pick_opcode(builder, opcode);
    if (!declaration) {
        declaration = build_in_section(builder, opcode, WORDS(module_new_id(builder->module)));
        instruction_splice(builder->module, declaration, 1, 0, operands);
    }
    return instruction_result(declaration);
}

Id mismatched_typeless_id(Builder *builder) {
    Id found = 0;
    switch (random_below(builder->random, 6)) {
    case 0:
        return build_import(builder, builder_is_kernel(builder) ? "OpenCL.std" : "GLSL.std.450");
    case 1:
        return pick_or_declare(builder, SpvOpString, WORDS('s'));
    case 2:
        return pick_or_declare(builder, SpvOpDecorationGroup, NO_WORDS);
    case 3:
        found = instruction_result(enclosing_label(builder->cursor));
        break;
    default:
        found = instruction_result(builder_pick(builder, is_type));
    }
    return found ? found : build_bool_type(builder);
}

Id mismatched_id(Builder *builder) {
    Instruction *function = builder_pick_opcode(builder, SpvOpFunction);
    Instruction *variable = builder_pick_opcode(builder, SpvOpVariable);
    unsigned choice = random_below(builder->random, 8);
    if (choice == 0 && function)
        return instruction_result(function);
    if (choice == 1 && variable)
        return instruction_result(variable);
    if (choice == 2 && builder->cursor)
        return instruction_result(
            build_call(builder, build_function(builder, build_void_type(builder), NO_WORDS)));
    if (choice <= 4)
        return build_random_constant(builder, build_random_type(builder, 1));
    return mismatched_typeless_id(builder);
}

Id mismatched_undefined_id(Builder *builder) {
    Id unused = module_new_id(builder->module);
    const Id choices[] = {unused, unused, builder->module->bound, INT32_MAX, UINT32_MAX};
    return RANDOM_ITEM(builder->random, choices);
}

uint32_t mismatched_word(Random *random, uint32_t word) {
    const uint32_t choices[] = {
        0,        1,          word + 1,  word - 1,    word + 4,
        word - 4, word * 2,   word / 2,  word + 8,    0xffff,
        0x10000,  UINT32_MAX, INT32_MAX, 0x80000000U, random_below(random, 20)};
    uint32_t choice = RANDOM_ITEM(random, choices);
    return choice != word ? choice : word + 2;
}
