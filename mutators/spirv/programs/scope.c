// Finds what an existing module has in scope at the cursor, so that a program can go on there.
#include "mutators/spirv/programs/stages.h"

enum { GROWN_INSTRUCTIONS_MAX = 1200 };

static uint32_t only_stage(const Module *module) {
    uint32_t stage = STAGE_UNKNOWN;
    FOR_EACH_INSTRUCTION (entry, module) {
        if (entry->opcode == SpvOpEntryPoint && stage != STAGE_UNKNOWN)
            return STAGE_UNKNOWN;
        if (entry->opcode == SpvOpEntryPoint)
            stage = instruction_operand(entry, 0);
    }
    return stage;
}

static bool is_result_buffer(const Program *program, Place place) {
    Id words = type_member(program->module, place.type, 0);
    return place.storage == SpvStorageClassStorageBuffer && place.is_writable &&
           id_is(program->module, place.type, SpvOpTypeStruct) &&
           id_is(program->module, words, SpvOpTypeRuntimeArray) &&
           type_member(program->module, words, 0) == program->uint_type;
}

static bool is_read_only(const Program *program, Place place) {
    FOR_EACH_INSTRUCTION (each, program->module)
        if (each->opcode == SpvOpMemberDecorate &&
            instruction_operand(each, 0) == program_descriptor_type(program, place.type) &&
            instruction_operand(each, 2) == SpvDecorationNonWritable)
            return true;
    return module_decoration(program->module, place.pointer, SpvDecorationNonWritable);
}

// A local variable may be a loop's counter, so only aggregates are written.
static void adopt_variable(Program *program, const Instruction *variable) {
    const Module *module = program->module;
    Place place = {instruction_result(variable), type_pointee(module, instruction_type(variable)),
                   instruction_operand(variable, 2), false};
    switch (place.storage) {
    case SpvStorageClassFunction:
        place.is_writable = !program_shape_of(program, place.type).scalar;
        break;
    case SpvStorageClassPrivate:
    case SpvStorageClassWorkgroup:
    case SpvStorageClassOutput:
    case SpvStorageClassStorageBuffer:
    case SpvStorageClassRayPayloadKHR:
    case SpvStorageClassIncomingRayPayloadKHR:
    case SpvStorageClassCallableDataKHR:
    case SpvStorageClassIncomingCallableDataKHR:
        place.is_writable = !is_read_only(program, place);
        break;
    case SpvStorageClassInput:
    case SpvStorageClassUniform:
    case SpvStorageClassUniformConstant:
    case SpvStorageClassPushConstant:
    case SpvStorageClassHitAttributeKHR:
    case SpvStorageClassTaskPayloadWorkgroupEXT:
        break;
    default:
        return;
    }
    if (program_is_in(program, CONTROL) &&
        instruction_operand(module_decoration(module, place.pointer, SpvDecorationBuiltIn), 2) ==
            SpvBuiltInInvocationId)
        program->invocation_id = place.pointer;
    if (is_result_buffer(program, place)) {
        program->results = place;
        program->result_count = random_below(program->random, 16);
        build_interface(program->builder, place.pointer);
    } else if (place.type) {
        program_remember_place(program, place);
    }
}

Program *program_at_cursor(Builder *builder) {
    Module *module = builder->module;
    Instruction *label = enclosing_label(builder->cursor), *function = enclosing_function(label);
    if (!function || module->instruction_count > GROWN_INSTRUCTIONS_MAX)
        return NULL;
    Program *program = memory_zeroed(1, sizeof *program);
    program_start(program, builder, only_stage(module));
    program->scope = (FunctionScope){.block = instruction_result(label),
                                     .return_type = instruction_type(function),
                                     .nesting = 1};
    program->scope.may_return = id_is(module, instruction_type(function), SpvOpTypeVoid) ||
                                type_is_plain_data(module, instruction_type(function));
    for (const Instruction *each = module->first; each && each->opcode != SpvOpFunction;
         each = each->next)
        if (each->opcode == SpvOpVariable)
            adopt_variable(program, each);
    for (const Instruction *each = function_entry(function)->next;
         instruction_is(each, SpvOpVariable); each = each->next)
        adopt_variable(program, each);
    for (unsigned count = 0; count < 3; count++) {
        Id value = program_remember(program, builder_pick_value(builder, type_is_plain_data));
        Shape shape = program_shape_of(program, value_type(module, value));
        if (shape.scalar && shape.lanes <= 4 && count < program->style.palette_size)
            program->style.palette[count] = shape;
    }
    return program;
}
