// The buffers and the global variables of a program.
#include "mutators/spirv/generator/generate.h"
#include "mutators/spirv/programs/program.h"

enum { KERNEL_RESULT_WORDS = 256 };

static Id block_of(Program *program, Words members, uint32_t decoration, bool is_uniform) {
    Id block = generate_block(program->builder, members, is_uniform);
    build_decoration(program->builder, block, WORDS(decoration));
    return block;
}

Place program_declare_binding(Program *program, uint32_t storage, Id type) {
    Builder *builder = program->builder;
    uint32_t taken = 0;
    FOR_EACH_INSTRUCTION (each, program->module)
        if (each->opcode == SpvOpDecorate && instruction_operand(each, 1) == SpvDecorationBinding &&
            instruction_operand(each, 2) >= taken)
            taken = instruction_operand(each, 2) + 1;
    Instruction *variable = build_detached(
        builder, SpvOpVariable, build_pointer_type(builder, storage, type), WORDS(storage));
    build_place_variable(builder, variable);
    Id id = instruction_result(variable);
    bool shares_binding = program->style.is_wild && random_one_in(program->random, 3);
    build_decoration(
        builder, id,
        WORDS(SpvDecorationDescriptorSet, taken > 1 && random_one_in(program->random, 4)));
    build_decoration(builder, id,
                     WORDS(SpvDecorationBinding, taken - (taken > 0 && shares_binding)));
    return (Place){id, type, storage, false};
}

Id program_descriptor_array(Program *program, Id type) {
    Random *random = program->random;
    // Vulkan allows one dimension, and HLSL before its legalization more.
    unsigned ranks = program->style.is_wild ? 2 : 1;
    for (unsigned rank = 0;
         rank < ranks && program_has(program, "descriptor arrays") && random_one_in(random, 2);
         rank++)
        type = build_array_type(program->builder, type, 1 + random_below(random, 3));
    return type;
}

// Before SPIR-V 1.3, front ends spell a storage buffer as a uniform one with another decoration.
static Place declare_storage_buffer(Program *program, Words members) {
    bool is_legacy =
        module_minor_version(program->module) < 3 && program_has(program, "buffer blocks");
    Id block = block_of(program, members, is_legacy ? SpvDecorationBufferBlock : SpvDecorationBlock,
                        random_one_in(program->random, 3));
    return program_declare_binding(
        program, is_legacy ? SpvStorageClassUniform : SpvStorageClassStorageBuffer,
        program_descriptor_array(program, block));
}

static Place declare_words(Program *program, Id word_type) {
    Builder *builder = program->builder;
    Id words = build_new_global(builder, SpvOpTypeRuntimeArray, 0, WORDS(word_type));
    build_decoration(builder, words, WORDS(SpvDecorationArrayStride, sizeof(uint32_t)));
    Id block = build_new_global(builder, SpvOpTypeStruct, 0, WORDS(words));
    build_member_decoration(builder, block, 0, WORDS(SpvDecorationOffset, 0));
    build_decoration(builder, block, WORDS(SpvDecorationBlock));
    return program_declare_binding(program, SpvStorageClassStorageBuffer, block);
}

Place program_declare_results(Program *program) {
    if (!program->is_kernel)
        return declare_words(program, program->uint_type);
    Id words = build_array_type(program->builder, program->uint_type, KERNEL_RESULT_WORDS);
    Id type = build_new_global(program->builder, SpvOpTypeStruct, 0, WORDS(words));
    return (Place){build_variable(program->builder, SpvStorageClassCrossWorkgroup, type), type,
                   SpvStorageClassCrossWorkgroup, true};
}

static size_t draw_members(Program *program, Id members[4]) {
    size_t count = 1 + random_below(program->random, 3);
    for (size_t i = 0; i < count; i++)
        members[i] = random_one_in(program->random, 2) ? program_aggregate_type(program, 1, true)
                                                       : program_external_type(program);
    return count;
}

static void declare_typed_buffer(Program *program) {
    static const uint32_t memory_qualifiers[] = {SpvDecorationCoherent, SpvDecorationVolatile,
                                                 SpvDecorationRestrict, SpvDecorationAliased};
    Random *random = program->random;
    Id members[4];
    size_t count = draw_members(program, members);
    if (random_one_in(random, 3))
        members[count++] = build_new_global(program->builder, SpvOpTypeRuntimeArray, 0,
                                            WORDS(program_external_type(program)));
    Place buffer = declare_storage_buffer(program, (Words){members, count});
    buffer.is_writable = random_percent(random, 70);
    if (!buffer.is_writable &&
        !id_is(program->module, type_member(program->module, buffer.type, 0), SpvOpTypeArray))
        build_decoration(program->builder, buffer.pointer, WORDS(SpvDecorationNonWritable));
    if (random_one_in(random, 3) &&
        !module_has_capability(program->module, SpvCapabilityVulkanMemoryModel)) {
        uint32_t qualifier = PROGRAM_ITEM(program, memory_qualifiers);
        if (id_is(program->module, buffer.type, SpvOpTypeStruct) &&
            qualifier != SpvDecorationAliased && random_one_in(random, 2))
            build_member_decoration(program->builder, buffer.type, 0, WORDS(qualifier));
        else
            build_decoration(program->builder, buffer.pointer, WORDS(qualifier));
    }
    program_remember_place(program, buffer);
}

static void declare_uniforms(Program *program) {
    Id members[4];
    size_t count = draw_members(program, members);
    Id block = block_of(program, (Words){members, count}, SpvDecorationBlock, true);
    program_remember_place(program,
                           program_declare_binding(program, SpvStorageClassUniform,
                                                   program_descriptor_array(program, block)));
}

static void declare_push_constants(Program *program) {
    for (size_t i = 0; i < program->global_count; i++)
        if (program->globals[i].storage == SpvStorageClassPushConstant)
            return;
    Id members[4];
    size_t count = draw_members(program, members);
    Id block = block_of(program, (Words){members, count}, SpvDecorationBlock, false);
    program_remember_place(
        program, (Place){build_variable(program->builder, SpvStorageClassPushConstant, block),
                         block, SpvStorageClassPushConstant, false});
}

static void declare_private(Program *program) {
    Id type = random_one_in(program->random, 2) ? program_aggregate_type(program, 2, false)
                                                : program_simple_type(program);
    program_variable(program, SpvStorageClassPrivate, type);
}

static void declare_shared(Program *program) {
    if (program->stage != SpvExecutionModelGLCompute)
        return;
    Id type = random_one_in(program->random, 2) ? program_aggregate_type(program, 1, false)
                                                : program->int_type;
    program_store(program, program_variable(program, SpvStorageClassWorkgroup, type),
                  build_null(program->builder, type));
}

void program_declare_resources(Program *program) {
    static void (*const resource_kinds[])(Program *) = {
        declare_typed_buffer,   declare_typed_buffer,  declare_uniforms, declare_uniforms,
        declare_push_constants, declare_private,       declare_private,  declare_shared,
        program_declare_images, program_declare_images};
    if (program->is_kernel)
        return;
    if (program->stage == SpvExecutionModelGLCompute && program->global_count == 0) {
        Place input = declare_words(program, program->int_type);
        build_decoration(program->builder, input.pointer, WORDS(SpvDecorationNonWritable));
        program_remember_place(program, input);
        program->results = program_declare_results(program);
    }
    for (unsigned count = random_below(program->random, 4); count > 0; count--)
        PROGRAM_ITEM(program, resource_kinds)(program);
}
