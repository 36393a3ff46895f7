// The buffers and the global variables of a program.
#include "base/text.h"
#include "mutators/spirv/generator/generate.h"
#include "mutators/spirv/programs/stages.h"

#include <string.h>

static Id block_of(Program *program, Words members, uint32_t decoration, bool is_uniform) {
    Random *random = program->random;
    const char *environment = program->builder->environment;
    LayoutRule rule = {
        .is_extended = is_uniform,
        .is_relaxed = !text_equal(environment, "vulkan1.0") && random_one_in(random, 3),
        .is_scalar = !*environment && program->style.is_wild && random_one_in(random, 2),
        .has_gaps = random_one_in(random, 5)};
    rule.is_extended &= !rule.is_scalar;
    Id block = generate_block(program->builder, members, rule);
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
    bool is_array = program_has(program, "descriptor arrays") && random_one_in(random, 2);
    bool may_nest = program->style.is_wild && !strstr(program->builder->environment, "vulkan");
    for (unsigned rank = !is_array ? 0 : may_nest ? 2 : 1; rank > 0; rank--)
        type = build_array_type(program->builder, type, program_count(program, 3, 10));
    if (program->style.has_intrinsics && !id_is(program->module, type, SpvOpTypeArray) &&
        random_one_in(random, 6) &&
        build_capability(program->builder, SpvCapabilityRuntimeDescriptorArray))
        return build_new_global(program->builder, SpvOpTypeRuntimeArray, 0, WORDS(type));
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

Place program_declare_words(Program *program, Id word_type) {
    Builder *builder = program->builder;
    Id words = build_new_global(builder, SpvOpTypeRuntimeArray, 0, WORDS(word_type));
    build_decoration(builder, words, WORDS(SpvDecorationArrayStride, sizeof(uint32_t)));
    Id block = build_new_global(builder, SpvOpTypeStruct, 0, WORDS(words));
    build_member_decoration(builder, block, 0, WORDS(SpvDecorationOffset, 0));
    build_decoration(builder, block, WORDS(SpvDecorationBlock));
    return program_declare_binding(program, SpvStorageClassStorageBuffer, block);
}

static size_t draw_members(Program *program, Id members[MEMBERS_MAX]) {
    size_t count = program_count(program, 4, MEMBERS_MAX - 1);
    for (size_t i = 0; i < count; i++)
        members[i] = random_one_in(program->random, count > 4 ? 8 : 2)
                         ? program_aggregate_type(program, 1, true)
                         : program_external_type(program);
    return count;
}

static void declare_typed_buffer(Program *program) {
    static const uint32_t memory_qualifiers[] = {SpvDecorationCoherent, SpvDecorationVolatile,
                                                 SpvDecorationRestrict, SpvDecorationAliased};
    Random *random = program->random;
    Id members[MEMBERS_MAX];
    size_t count = draw_members(program, members);
    if (random_one_in(random, 3))
        members[count++] = build_new_global(program->builder, SpvOpTypeRuntimeArray, 0,
                                            WORDS(random_one_in(random, 2)
                                                      ? program_aggregate_type(program, 0, true)
                                                      : program_external_type(program)));
    Place buffer = declare_storage_buffer(program, (Words){members, count});
    buffer.is_writable = random_percent(random, 70);
    bool is_struct = id_is(program->module, buffer.type, SpvOpTypeStruct);
    if (!buffer.is_writable && is_struct && random_one_in(random, 2))
        for (uint32_t i = 0; i < count; i++)
            build_member_decoration(program->builder, buffer.type, i,
                                    WORDS(SpvDecorationNonWritable));
    else if (!buffer.is_writable)
        build_decoration(program->builder, buffer.pointer, WORDS(SpvDecorationNonWritable));
    if (random_one_in(random, 3) &&
        !module_has_capability(program->module, SpvCapabilityVulkanMemoryModel)) {
        uint32_t qualifier = PROGRAM_ITEM(program, memory_qualifiers);
        if (is_struct && qualifier != SpvDecorationAliased && random_one_in(random, 2))
            build_member_decoration(program->builder, buffer.type, 0, WORDS(qualifier));
        else
            build_decoration(program->builder, buffer.pointer, WORDS(qualifier));
    }
    program_remember_place(program, buffer);
}

static void declare_uniforms(Program *program) {
    Id members[MEMBERS_MAX];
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
    Id members[MEMBERS_MAX];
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
    if (!program_is_in(program, COMPUTE | TASK | MESH))
        return;
    Id type = random_one_in(program->random, 2) ? program_aggregate_type(program, 1, false)
                                                : program->int_type;
    program_variable(program, SpvStorageClassWorkgroup, type);
}

// A buffer that is reached through an address, which a uniform buffer holds.
static void declare_reference(Program *program) {
    Builder *builder = program->builder;
    if (!program->style.has_intrinsics)
        return;
    Id members[MEMBERS_MAX];
    size_t count = draw_members(program, members);
    Id block = block_of(program, (Words){members, count}, SpvDecorationBlock, false);
    Id address = build_pointer_type(builder, SpvStorageClassPhysicalStorageBuffer, block);
    Place holder =
        program_declare_binding(program, SpvStorageClassUniform,
                                block_of(program, WORDS(address), SpvDecorationBlock, true));
    Selector first = {{program_int(program, 0)}, {address}, 1};
    Id pointer = program_load(program, program_select(program, holder, &first));
    program_remember_place(program,
                           (Place){pointer, block, SpvStorageClassPhysicalStorageBuffer, true});
}

void program_declare_resources(Program *program) {
    static void (*const resource_kinds[])(Program *) = {
        declare_typed_buffer,   declare_typed_buffer,   declare_uniforms,       declare_uniforms,
        declare_push_constants, declare_private,        declare_private,        declare_shared,
        program_declare_images, program_declare_images, program_declare_images, declare_reference};
    if (program->is_kernel)
        return;
    if (program->stage == SpvExecutionModelGLCompute && program->global_count == 0) {
        Place input = program_declare_words(program, program->int_type);
        build_decoration(program->builder, input.pointer, WORDS(SpvDecorationNonWritable));
        program_remember_place(program, input);
        program->results = program_declare_results(program);
    }
    if (program->style.is_plain)
        return;
    for (unsigned count = program_count(program, 4, 20) - 1; count > 0; count--)
        PROGRAM_ITEM(program, resource_kinds)(program);
}
