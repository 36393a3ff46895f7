#include "oracles/wrong_code/driver_rewrite.h"

#include "oracles/wrong_code/driver.h"

Builder *rewrite_start(Rewrite *rewrite, Bytes module) {
    static const MutationMix mix = {.flavour = FLAVOUR_SHADER};
    *rewrite = (Rewrite){.environment = DRIVER_ENVIRONMENT,
                         .builder = {.module = &rewrite->module,
                                     .random = &rewrite->random,
                                     .mix = &mix,
                                     .environment = rewrite->environment,
                                     .diagnostic = ""}};
    module_parse(&rewrite->module, module);
    return &rewrite->builder;
}

Bytes rewrite_finish(Rewrite *rewrite, Arena *arena) {
    Buffer written = {0};
    rewrite->module.swapped = false;
    module_write(&rewrite->module, &written);
    module_free(&rewrite->module);
    Bytes kept = {memcpy(arena_allocate(arena, written.size), written.data, written.size),
                  written.size};
    buffer_free(&written);
    return kept;
}

Port rewrite_free_port(const Module *module) {
    Port port = {PORT_BUFFER, .index = 0};
    FOR_EACH_INSTRUCTION (each, module)
        if (each->opcode == SpvOpDecorate && instruction_operand(each, 1) == SpvDecorationBinding &&
            instruction_operand(each, 2) >= port.index)
            port.index = instruction_operand(each, 2) + 1;
    return port;
}

static Id add_variable(Builder *builder, Id pointee, Words operands) {
    Instruction *variable = build_detached(
        builder, SpvOpVariable, build_pointer_type(builder, operands.data[0], pointee), operands);
    build_place_variable(builder, variable);
    return instruction_result(variable);
}

Id rewrite_add_buffer(Builder *builder, Port port, Id element, uint32_t stride, uint32_t length) {
    Id array =
        build_new_global(builder, SpvOpTypeArray, 0, WORDS(element, build_uint(builder, length)));
    Id block = build_new_global(builder, SpvOpTypeStruct, 0, WORDS(array));
    build_decoration(builder, array, WORDS(SpvDecorationArrayStride, stride));
    build_decoration(builder, block, WORDS(SpvDecorationBlock));
    build_member_decoration(builder, block, 0, WORDS(SpvDecorationOffset, 0));
    if (module_minor_version(builder->module) < 3)
        build_extension(builder, "SPV_KHR_storage_buffer_storage_class");
    Id variable = add_variable(builder, block, WORDS(SpvStorageClassStorageBuffer));
    build_decoration(builder, variable, WORDS(SpvDecorationDescriptorSet, port.set));
    build_decoration(builder, variable, WORDS(SpvDecorationBinding, port.index));
    return variable;
}

Id rewrite_add_private(Builder *builder, Id initializer) {
    return add_variable(builder, value_type(builder->module, initializer),
                        WORDS(SpvStorageClassPrivate, initializer));
}

void rewrite_store(Builder *builder, Id buffer, Id index, Id value) {
    Id pointer = build_pointer_type(builder, SpvStorageClassStorageBuffer,
                                    value_type(builder->module, value));
    Id element = build_operation(builder, SpvOpAccessChain, pointer,
                                 WORDS(buffer, build_uint(builder, 0), index));
    build_code(builder, SpvOpStore, 0, WORDS(element, value));
}
