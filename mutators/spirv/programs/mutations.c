// The mutations that write a whole program, or grow an existing module by a piece of one.
#include "mutators/spirv/mutation.h"
#include "mutators/spirv/parts/branches.h"
#include "mutators/spirv/parts/slots.h"
#include "mutators/spirv/programs/annotations.h"
#include "mutators/spirv/programs/stages.h"

#include <stdlib.h>

enum { KERNEL_INPUT_WORDS = 16 };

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

// Reads each input and writes each output from the global of that index on, as most shaders do.
static void use_interface(Program *program, size_t first) {
    for (size_t i = first, end = program->global_count; i < end; i++) {
        Place variable = program->globals[i];
        bool is_output = variable.storage == SpvStorageClassOutput;
        if ((!is_output && variable.storage != SpvStorageClassInput) ||
            random_one_in(program->random, 4))
            continue;
        Selector selector =
            program_draw_selector(program, variable, random_one_in(program->random, 2));
        Place part = program_select(program, variable, &selector);
        if (is_output)
            program_assign(program, part);
        else
            program_observe(program, program_remember(program, program_load(program, part)));
    }
}

static void use_descriptors(Program *program) {
    for (size_t i = 0, end = program->global_count; i < end; i++) {
        Id texel = program->globals[i].storage == SpvStorageClassUniformConstant &&
                           random_one_in(program->random, 2)
                       ? program_sample(program, program_simple_type(program), 1)
                       : 0;
        if (texel)
            program_observe(program, program_remember(program, texel));
    }
}

static void declare_interface(Program *program) {
    program_declare_builtins(program);
    program_declare_varyings(program);
    program_declare_payloads(program);
}

// The stages that came with extensions need SPIR-V 1.4, and a capability that the grammar leaves
// open.
static Instruction *start_module(Builder *builder, uint32_t stage) {
    unsigned newest = builder_newest_minor(builder);
    module_clear(builder->module, random_one_in(builder->random, 2) && newest >= 3
                                      ? 3
                                      : random_below(builder->random, newest + 1));
    builder->focus = NULL;
    if (stage > SpvExecutionModelKernel) {
        build_version(builder, 4);
        build_capability(builder, stage <= SpvExecutionModelCallableKHR
                                      ? SpvCapabilityRayTracingKHR
                                      : SpvCapabilityMeshShadingEXT);
    }
    return build_entry_point(builder, stage);
}

static void annotate(Builder *builder) {
    static const struct {
        bool (*add)(Builder *builder);
        unsigned odds;
    } annotations[] = {{qualifiers_add, 6}, {names_add, 4}, {lines_add, 16}, {debug_info_add, 10}};
    for (size_t i = 0; i < COUNT_OF(annotations); i++)
        if (random_one_in(builder->random, annotations[i].odds))
            annotations[i].add(builder);
}

static bool write_program(Builder *builder) {
    Random *random = builder->random;
    uint32_t stage = stage_draw(builder);
    Instruction *function = start_module(builder, stage);
    builder->cursor = function_entry(function)->next;
    Program *program = memory_zeroed(1, sizeof *program);
    program_start(program, builder, stage);
    // A tool refuses a whole module for one feature that it lacks, and then nothing can be
    // compared.
    bool is_plain =
        (program->is_kernel || stage == SpvExecutionModelGLCompute) && random_one_in(random, 3);
    if (is_plain)
        program_make_plain(program);
    else if (!program->is_kernel && random_one_in(random, 10) && build_version(builder, 3))
        build_capability(builder, SpvCapabilityVulkanMemoryModel);
    program->scope = (FunctionScope){.block = instruction_result(function_entry(function)),
                                     .return_type = instruction_type(function),
                                     .may_return = true};
    if (program->is_kernel)
        declare_kernel_parameters(program, function);
    program_declare_resources(program);
    program_declare_modes(program);
    if (!is_plain)
        declare_interface(program);
    if (program_is_in(program, MESH)) {
        Id count = build_uint(builder, OUTPUT_VERTICES);
        program_emit(program, SpvOpSetMeshOutputsEXT, 0, WORDS(count, count));
    }
    program->budget = 3 + (int)random_below(random, 12);
    read_inputs(program);
    program_statements(program, (unsigned)program->budget);
    use_descriptors(program);
    use_interface(program, 0);
    program_observe_scope(program);
    if (program_is_in(program, TASK) && program_stage_exit(program))
        module_remove(builder->module, builder->cursor);
    free(program);
    if (!is_plain)
        annotate(builder);
    return true;
}

static bool add_statements(Builder *builder) {
    build_cursor(builder);
    Program *program = cursor_can_split(builder) ? program_at_cursor(builder) : NULL;
    if (!program)
        return false;
    if (random_one_in(builder->random, 4)) {
        program_declare_resources(program);
        use_descriptors(program);
    }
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

static bool add_to_interface(Builder *builder) {
    build_cursor(builder);
    Program *program = program_at_cursor(builder);
    if (!program)
        return false;
    size_t first = program->global_count;
    (random_one_in(builder->random, 2) ? program_declare_builtins
                                       : program_declare_varyings)(program);
    bool has_grown = program->global_count > first;
    use_interface(program, first);
    free(program);
    return has_grown;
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
    PRESERVING("program-interface", 6, add_to_interface,
               "add and use inputs and outputs of the stage"),
    PRESERVING("program-names", 6, names_add, "name variables, functions, types and members"),
    PRESERVING("program-lines", 3, lines_add, "give instructions their source lines"),
    PRESERVING("program-qualifiers", 6, qualifiers_add,
               "mark many values as relaxed, precise or not uniform"),
    PRESERVING("program-debug-info", 4, debug_info_add, "describe functions, scopes and variables"),
};

const MutationGroup program_mutations = MUTATION_GROUP(mutations);
