// Makes values part of what a program writes, so that no optimizer may drop them.
#include "mutators/spirv/programs/stages.h"

enum { KERNEL_RESULT_WORDS = 256 };

Place program_declare_results(Program *program) {
    if (!program->is_kernel)
        return program_declare_words(program, program->uint_type);
    Id words = build_array_type(program->builder, program->uint_type, KERNEL_RESULT_WORDS);
    Id type = build_new_global(program->builder, SpvOpTypeStruct, 0, WORDS(words));
    return (Place){build_variable(program->builder, SpvStorageClassCrossWorkgroup, type), type,
                   SpvStorageClassCrossWorkgroup, true};
}

// With all of its bits, where a conversion would lose some.
static Id word_of(Program *program, Id scalar) {
    Shape shape = program_shape_of(program, value_type(program->module, scalar));
    if (shape.scalar == SCALAR_FLOAT) {
        shape.scalar = SCALAR_INT;
        scalar = program_emit(program, SpvOpBitcast, build_shape_type(program->builder, shape),
                              WORDS(scalar));
    }
    if (shape.width == 64 && random_one_in(program->random, 2)) {
        Id type = value_type(program->module, scalar);
        scalar = program_emit(program, SpvOpShiftRightLogical, type,
                              WORDS(scalar, build_constant(program->builder, type, 32)));
    }
    return program_convert(program, scalar, program->uint_type);
}

static bool observe_as_output(Program *program, Id value) {
    Place place;
    for (unsigned tries = 0; tries < 4 && program_place(program, true, true, &place); tries++) {
        if (place.storage == SpvStorageClassOutput) {
            program_store(program, place, program_convert(program, value, place.type));
            return true;
        }
    }
    return false;
}

void program_observe(Program *program, Id value) {
    const Module *module = program->module;
    for (Id type; type = value_type(module, value), type_member_count(module, type);) {
        uint32_t member = random_below(program->random, type_member_count(module, type));
        value = program_emit(program, SpvOpCompositeExtract, type_member(module, type, member),
                             WORDS(value, member));
    }
    bool has_outputs = program_is_in(program, BEFORE_RASTERIZER | FRAGMENT | MESH);
    if (!program_shape_of(program, value_type(module, value)).scalar ||
        (has_outputs && observe_as_output(program, value)))
        return;
    if (!program->results.pointer)
        program->results = program_declare_results(program);
    Id word = word_of(program, value);
    Id slot = program_int(program, (int)program->result_count++);
    Id pointer_type =
        build_pointer_type(program->builder, program->results.storage, program->uint_type);
    Id pointer = program->results.storage == SpvStorageClassCrossWorkgroup &&
                         program->results.type == program->uint_type
                     ? program_emit(program, SpvOpInBoundsPtrAccessChain, pointer_type,
                                    WORDS(program->results.pointer, slot))
                     : program_emit(program, SpvOpAccessChain, pointer_type,
                                    WORDS(program->results.pointer, program_int(program, 0), slot));
    program_emit(program, SpvOpStore, 0, WORDS(pointer, word));
}

void program_observe_scope(Program *program) {
    Place place;
    for (unsigned i = 0; i < 2; i++) {
        Id value = program_recall(program, 0);
        if (value)
            program_observe(program, value);
        if (program_place(program, false, true, &place))
            program_observe(program, program_load(program, place));
    }
}
