// The mutations that write a whole program, or grow an existing module by a piece of one.
#include "mutators/spirv/mutation.h"
#include "mutators/spirv/parts/branches.h"
#include "mutators/spirv/parts/slots.h"
#include "mutators/spirv/programs/debug_info.h"
#include "mutators/spirv/programs/program.h"

#include <stdlib.h>

enum { GROWN_INSTRUCTIONS_MAX = 1200, KERNEL_INPUT_WORDS = 16 };

static uint32_t draw_stage(Builder *builder) {
    static const uint32_t stages[] = {SpvExecutionModelGLCompute,
                                      SpvExecutionModelGLCompute,
                                      SpvExecutionModelGLCompute,
                                      SpvExecutionModelGLCompute,
                                      SpvExecutionModelGLCompute,
                                      SpvExecutionModelGLCompute,
                                      SpvExecutionModelFragment,
                                      SpvExecutionModelFragment,
                                      SpvExecutionModelVertex,
                                      SpvExecutionModelTessellationControl,
                                      SpvExecutionModelTessellationEvaluation,
                                      SpvExecutionModelGeometry};
    Flavour flavour = builder->mix->flavour;
    bool is_kernel =
        flavour == FLAVOUR_KERNEL || (flavour == FLAVOUR_ANY && random_one_in(builder->random, 4));
    return is_kernel ? SpvExecutionModelKernel : RANDOM_ITEM(builder->random, stages);
}

// kernel void main(global const int (*input)[16], global uint *results)
static void declare_kernel_parameters(Program *program, Instruction *function) {
    Builder *builder = program->builder;
    Id words = build_array_type(builder, program->int_type, KERNEL_INPUT_WORDS);
    Place places[] = {{0, words, SpvStorageClassCrossWorkgroup, false},
                      {0, program->uint_type, SpvStorageClassCrossWorkgroup, true}};
    Id signature[] = {instruction_type(function), 0, 0};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        signature[1 + i] = build_pointer_type(builder, places[i].storage, places[i].type);
        Instruction *parameter =
            build_detached(builder, SpvOpFunctionParameter, signature[1 + i], NO_WORDS);
        places[i].pointer =
            instruction_result(module_insert(program->module, function_entry(function), parameter));
    }
    instruction_set(
        function, 3,
        build_global(builder, SpvOpTypeFunction, 0, (Words){signature, COUNT_OF(signature)}));
    program_remember_place(program, places[0]);
    program->results = places[1];
}

// Values that no folding can know, for the rest to start from.
static void read_inputs(Program *program) {
    Place place;
    for (unsigned count = 2; count > 0 && program_place(program, false, true, &place); count--) {
        Id value = program_remember(program, program_load(program, place));
        program_remember(program, program_convert(program, value,
                                                  count == 1 ? program->int_type
                                                             : program_simple_type(program)));
    }
    if (program_has(program, "invariant conditions"))
        program_remember(program, program_arithmetic(program, program->bool_type, 0));
}

static bool write_program(Builder *builder) {
    Random *random = builder->random;
    uint32_t stage = draw_stage(builder);
    unsigned newest = builder_newest_minor(builder);
    module_clear(builder->module,
                 random_one_in(random, 2) && newest >= 3 ? 3 : random_below(random, newest + 1));
    builder->focus = NULL;
    Instruction *function = build_entry_point(builder, stage);
    builder->cursor = function_entry(function)->next;
    Program *program = memory_zeroed(1, sizeof *program);
    program_start(program, builder, stage);
    program->scope = (FunctionScope){.block = instruction_result(function_entry(function)),
                                     .return_type = instruction_type(function),
                                     .may_return = true};
    if (program->is_kernel)
        declare_kernel_parameters(program, function);
    program_declare_resources(program);
    program_declare_interface(program, instruction_result(function));
    program->budget = 3 + (int)random_below(random, 12);
    read_inputs(program);
    program_statements(program, (unsigned)program->budget);
    program_observe_scope(program);
    free(program);
    if (random_one_in(random, 8))
        debug_info_add(builder);
    return true;
}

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
        place.is_writable = !module_decoration(module, place.pointer, SpvDecorationNonWritable);
        break;
    case SpvStorageClassInput:
    case SpvStorageClassUniform:
    case SpvStorageClassUniformConstant:
    case SpvStorageClassPushConstant:
        break;
    default:
        return;
    }
    if (is_result_buffer(program, place)) {
        program->results = place;
        program->result_count = random_below(program->random, 16);
        build_interface(program->builder, place.pointer);
    } else if (place.type) {
        program_remember_place(program, place);
    }
}

// Its scope is what the module has at the cursor. The caller frees it.
static Program *program_at_cursor(Builder *builder) {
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

static bool add_statements(Builder *builder) {
    build_cursor(builder);
    Program *program = cursor_can_split(builder) ? program_at_cursor(builder) : NULL;
    if (!program)
        return false;
    if (random_one_in(builder->random, 4))
        program_declare_resources(program);
    Id rest = module_new_id(builder->module);
    hand_over_successors(builder, rest);
    program->budget = 1 + (int)random_below(builder->random, 4);
    program_statements(program, (unsigned)program->budget);
    Id latest = program_recall(program, 0);
    if (latest)
        program_observe(program, latest);
    program_branch(program, rest);
    program_label(program, rest);
    free(program);
    return true;
}

// The old operand is the latest value, so the new one is often computed from it.
static bool replace_operand(Builder *builder) {
    Slot slot = pick_or_build_slot(builder);
    Program *program = slot.user ? program_at_cursor(builder) : NULL;
    if (!program)
        return false;
    program_remember(program, slot.value);
    instruction_set(slot.user, slot.index,
                    program_expression(program, slot.type, 1 + random_below(builder->random, 2)));
    free(program);
    return true;
}

static const SpirvMutation mutations[] = {
    {{"program-new", "replace the module by a new program", 20, .preserving = true,
      .ignores_input = true},
     write_program},
    PRESERVING("program-statements", 20, add_statements,
               "add assignments, loops, selections or calls"),
    PRESERVING("program-expression", 20, replace_operand, "compute an operand by a new expression"),
    PRESERVING("program-debug-info", 3, debug_info_add, "describe functions, scopes and variables"),
};

const MutationGroup program_mutations = MUTATION_GROUP(mutations);
